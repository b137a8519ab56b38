package dev.espalier.compiler.internal.model;

/**
 * A place in the user's files.
 *
 * @param path tells apart files of one name; it never reaches generated code
 * @param file the name without its folder
 */
public record Origin(String path, String file, int line, int column) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
