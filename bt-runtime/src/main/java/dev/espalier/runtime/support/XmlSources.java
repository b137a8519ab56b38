package dev.espalier.runtime.support;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * The XML files that a tree was compiled from. Not every build tool recompiles when only those
 * change, so the tree compares them with its checksums when it is first constructed. A file that is
 * not around, as on a deployed robot, cannot be out of step.
 */
public final class XmlSources {
  /** From Gradle's build/classes/java/main up to the project. */
  private static final int MAX_LEVELS = 5;

  private final Class<?> tree;
  private final String[] files;
  private volatile boolean checked;

  /**
   * For the class of a tree.
   *
   * @param files for each, its paths as a resource and in the project, either of which may be
   *     empty, and its checksum
   */
  public XmlSources(Class<?> tree, String... files) {
    this.tree = tree;
    this.files = files;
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
    for (int i = 0; i < files.length; i += 3) {
      String resource = files[i];
      String inProject = files[i + 1];
      String checksum = files[i + 2];
      if (!resource.isEmpty()) {
        for (URL copy : Collections.list(loader.getResources(resource))) {
          if (copy.toString().startsWith(home + "/")) {
            compare(copy, checksum);
          }
        }
      }
      File original = inProject.isEmpty() ? null : above(home, inProject);
      if (original != null) {
        compare(original.toURI().toURL(), checksum);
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
      File file = new File(folder, path);
      if (file.isFile()) {
        return file;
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

  private void compare(URL file, String checksum) throws IOException {
    CRC32 actual = new CRC32();
    URLConnection connection = file.openConnection();
    connection.setUseCaches(false);
    try (CheckedInputStream in = new CheckedInputStream(connection.getInputStream(), actual)) {
      in.skip(Long.MAX_VALUE);
    }
    if (!Long.toHexString(actual.getValue()).equals(checksum)) {
      throw new IllegalStateException(
          tree.getSimpleName()
              + " is stale: "
              + file
              + " has changed since it was compiled. Rebuild it. Gradle does that only after \"clean\", or if the XML is among compileJava.inputs");
    }
  }
}
