package dev.espalier.processor.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;

/** Keeps all that javac writes in one map, by the path that it would have below {@code -d}. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private final Map<String, byte[]> written;

  MemoryFiles(JavaFileManager disk, Map<String, byte[]> written) {
    super(disk);
    this.written = written;
  }

  static JavaFileObject source(String className, String text) {
    return new SimpleJavaFileObject(URI.create(pathOf(className, Kind.SOURCE)), Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  static String pathOf(String className, Kind kind) {
    return className.replace('.', '/') + kind.extension;
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, FileObject sibling) {
    return new Output(pathOf(className, kind), kind);
  }

  @Override
  public FileObject getFileForOutput(
      Location location, String packageName, String name, FileObject sibling) {
    String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
    return new Output(folder + name, Kind.OTHER);
  }

  /** The Filer relies on this to refuse a file that is written twice. */
  @Override
  public boolean isSameFile(FileObject one, FileObject other) {
    return one.toUri().equals(other.toUri());
  }

  private final class Output extends SimpleJavaFileObject {
    private final String path;

    Output(String path, Kind kind) {
      super(URI.create("memory:/" + path), kind);
      this.path = path;
    }

    private byte[] bytes() throws FileNotFoundException {
      if (!written.containsKey(path)) {
        throw new FileNotFoundException(path);
      }
      return written.get(path);
    }

    @Override
    public InputStream openInputStream() throws IOException {
      return new ByteArrayInputStream(bytes());
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return new String(bytes(), UTF_8);
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          written.put(path, toByteArray());
        }
      };
    }

    @Override
    public Writer openWriter() {
      return new OutputStreamWriter(openOutputStream(), UTF_8);
    }
  }
}
