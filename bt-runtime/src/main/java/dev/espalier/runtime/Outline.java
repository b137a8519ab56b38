package dev.espalier.runtime;

import java.util.Arrays;

/**
 * The nodes of a tree. They are numbered from 0, children before their parent, so the root is the
 * last. It is immutable.
 */
public final class Outline {
  private static final int FIELDS = 5;

  private final String text;
  private final String[] lines;
  private final int[] parents;
  private final int[][] children;

  /**
   * Reads the form that {@link #toString} gives, which may be cut into parts anywhere.
   *
   * @throws IllegalArgumentException if the text is no tree
   */
  public Outline(String... parts) {
    StringBuilder whole = new StringBuilder();
    for (String part : parts) {
      whole.append(part);
    }
    text = whole.toString();
    lines = text.split("\n", -1);
    int size = Math.max(0, lines.length - 2);
    parents = new int[size];
    children = new int[size][];
    int[] orphans = new int[size];
    int waiting = 0;
    for (int node = 0; node < size; node++) {
      int count = Integer.parseInt(field(node, 0));
      if (count < 0 || count > waiting) {
        throw new IllegalArgumentException("node " + node + " lacks children");
      }
      children[node] = Arrays.copyOfRange(orphans, waiting - count, waiting);
      for (int child : children[node]) {
        parents[child] = node;
      }
      waiting -= count;
      orphans[waiting++] = node;
      parents[node] = -1;
    }
    if (waiting != 1) {
      throw new IllegalArgumentException("the tree has " + waiting + " roots");
    }
  }

  /** The name of the tree. */
  public String title() {
    return lines[0];
  }

  /** The number of nodes. */
  public int size() {
    return parents.length;
  }

  /** The number of the root. */
  public int root() {
    return parents.length - 1;
  }

  /** The number of a node's parent; -1 for the root. */
  public int parent(int node) {
    return parents[node];
  }

  /** The numbers of a node's children, in a new array. */
  public int[] children(int node) {
    return children[node].clone();
  }

  /** The name of the node's builder method, such as {@code sequence} or {@code action}. */
  public String kind(int node) {
    return field(node, 1);
  }

  /** The node's label, or else the name of its leaf, or else its kind. */
  public String name(int node) {
    return field(node, 2);
  }

  /** The node's arguments for a reader, such as {@code 5 s}; often empty. */
  public String detail(int node) {
    return field(node, 3);
  }

  /** Where the node is written, such as {@code Rover.java:31}. */
  public String source(int node) {
    return field(node, 4);
  }

  private String field(int node, int index) {
    String[] fields = lines[node + 1].split("\t", -1);
    if (fields.length != FIELDS) {
      throw new IllegalArgumentException("node " + node + " has " + fields.length + " fields");
    }
    return fields[index];
  }

  /**
   * A line with the title, then one for each node: its number of children, kind, name, detail and
   * source, with tabs between them.
   */
  @Override
  public String toString() {
    return text;
  }
}
