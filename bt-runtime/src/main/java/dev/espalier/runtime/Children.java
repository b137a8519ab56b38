package dev.espalier.runtime;

/**
 * The handles that a {@code @Control} method has to its children. It has no iterator, which would
 * allocate.
 */
public interface Children {
  /** How many children there are. */
  int size();

  /** The child at an index, counted from 0. */
  Child get(int index);
}
