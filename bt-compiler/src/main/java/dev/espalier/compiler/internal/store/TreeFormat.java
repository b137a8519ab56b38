package dev.espalier.compiler.internal.store;

/** What the writer and the reader of a stored tree agree on. */
public final class TreeFormat {
  /** Where the processor leaves its files, among the classes. */
  public static final String FOLDER = "META-INF/espalier/";

  /** The number changes with the parts of any record, and with the name of any constant. */
  static final String HEADER = "Espalier tree 1\n";

  /** What an entry of the table is. */
  static final int TEXT = 0;

  static final int LIST = 1;
  static final int RECORD = 2;

  private TreeFormat() {}

  /** Where the stored form of the class with this binary name is, on the class path. */
  public static String resource(String className) {
    return FOLDER + className + ".tree";
  }
}
