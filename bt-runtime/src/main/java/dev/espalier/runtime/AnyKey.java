package dev.espalier.runtime;

/**
 * A key of a tree from XML, whatever its type. A parameter of a key type is a port that its method
 * can write, or read only if it is set. Keys belong to the thread that ticks.
 */
public abstract class AnyKey {
  private final String name;
  private boolean set;
  private long writes;

  AnyKey(String name, boolean set) {
    this.name = name;
    this.set = set;
    writes = set ? 1 : 0;
  }

  /** Whether it has a value. */
  public boolean isSet() {
    return set;
  }

  /** Takes its value away. */
  public void clear() {
    set = false;
  }

  /** Makes it a key that was never written. */
  public final void reset() {
    clear();
    writes = 0;
  }

  /** How often it has been written. */
  public final long writes() {
    return writes;
  }

  /** The value; a number is boxed, which allocates. It throws if the key is not set. */
  public abstract Object getValue();

  /** Writes a value, which must be of the key's type. */
  public abstract void setValue(Object value);

  @Override
  public final String toString() {
    return name + (isSet() ? " = " + getValue() : " (not set)");
  }

  /** For a key that lives in a final field. */
  protected final RuntimeException readOnly() {
    return new TickException(
        "The key \"" + name + "\" is a final field of the robot, so it cannot be written");
  }

  /** For a key that lives in a primitive field. */
  protected final RuntimeException alwaysSet() {
    return new TickException(
        "The key \"" + name + "\" is a primitive field of the robot, so it cannot be cleared");
  }

  final void requireSet() {
    if (!isSet()) {
      throw new TickException("The key \"" + name + "\" was read before anything had written it");
    }
  }

  final void written() {
    set = true;
    writes++;
  }
}
