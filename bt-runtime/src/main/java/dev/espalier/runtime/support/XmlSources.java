package dev.espalier.runtime.support;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The XML files that a tree was compiled from. Not every build tool recompiles when only those
 * change, so the tree compares them with its checksums when it is first constructed. A file that is
 * not around, as on a deployed robot, cannot be out of step.
 */
public final class XmlSources {
  /** From Gradle's build/classes/java/main up to the project. */
  private static final int MAX_LEVELS = 5;

  private final Class<?> tree;
  private final List<Source> sources = new ArrayList<>();
  private volatile boolean checked;

  /** For the class of a tree. */
  public XmlSources(Class<?> tree) {
    this.tree = tree;
  }

  /** Adds a file, by its paths as a resource and in the project; either may be empty. */
  public XmlSources file(String resource, String inProject, long checksum) {
    sources.add(new Source(resource, inProject, checksum));
    return this;
  }

  /** Throws if a file has changed since the tree was compiled. */
  public boolean requireCurrent() {
    if (!checked) {
      try {
        check();
      } catch (IOException e) {
        throw new IllegalStateException("Cannot compare " + tree.getName() + " with its XML", e);
      }
      checked = true;
    }
    return true;
  }

  private void check() throws IOException {
    ClassLoader loader = tree.getClassLoader();
    String classFile = tree.getName().replace('.', '/') + ".class";
    URL self = loader == null ? null : loader.getResource(classFile);
    if (loader == null || self == null) {
      return;
    }
    String home = self.toString();
    for (int steps = classFile.split("/", -1).length; steps > 0; steps--) {
      home = home.substring(0, Math.max(0, home.lastIndexOf('/')));
    }
    for (Source source : sources) {
      if (!source.resource.isEmpty()) {
        for (URL copy : Collections.list(loader.getResources(source.resource))) {
          if (copy.toString().startsWith(home + "/")) {
            compare(copy, source);
          }
        }
      }
      File original = source.inProject.isEmpty() ? null : above(home, source.inProject);
      if (original != null) {
        compare(original.toURI().toURL(), source);
      }
    }
  }

  /** The file, in the nearest folder above the classes or their jar that has it. */
  private static @Nullable File above(String home, String path) {
    String location = home.replaceFirst("^jar:([^!]*)!.*", "$1");
    if (!location.startsWith("file:")) {
      return null;
    }
    File folder = new File(decoded(location.substring("file:".length())));
    for (int level = 0; level < MAX_LEVELS && folder != null; level++) {
      if (new File(folder, path).isFile()) {
        return new File(folder, path);
      }
      folder = folder.getParentFile();
    }
    return null;
  }

  private static String decoded(String path) {
    try {
      return URI.create(path).getSchemeSpecificPart();
    } catch (IllegalArgumentException notEncoded) {
      return path;
    }
  }

  private void compare(URL file, Source source) throws IOException {
    CRC32 checksum = new CRC32();
    URLConnection connection = file.openConnection();
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      byte[] buffer = new byte[4096];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        checksum.update(buffer, 0, count);
      }
    }
    if (checksum.getValue() != source.checksum) {
      throw new IllegalStateException(
          tree.getSimpleName()
              + " is stale: "
              + file
              + " has changed since it was compiled. Rebuild it. Gradle does that only after \"clean\", or if the XML is among compileJava.inputs");
    }
  }

  private static final class Source {
    final String resource;
    final String inProject;
    final long checksum;

    Source(String resource, String inProject, long checksum) {
      this.resource = resource;
      this.inProject = inProject;
      this.checksum = checksum;
    }
  }
}
