package dev.espalier.runtime;

/** A key that holds a {@code boolean}. */
public class BooleanKey extends AnyKey {
  private boolean held;

  /** A key that is not set. The name is for messages. */
  public BooleanKey(String name) {
    super(name, false);
  }

  /** A key with a first value. */
  public BooleanKey(String name, boolean value) {
    super(name, true);
    held = value;
  }

  /** The value. It throws if the key is not set. */
  public final boolean get() {
    requireSet();
    return load();
  }

  /** The value, or the other one if the key is not set. */
  public final boolean orElse(boolean other) {
    return isSet() ? load() : other;
  }

  /** Writes the key. */
  public final void set(boolean value) {
    store(value);
    written();
  }

  @Override
  public final Object getValue() {
    return get();
  }

  @Override
  public final void setValue(Object value) {
    set((Boolean) value);
  }

  /** Reads the place where the value is kept. */
  protected boolean load() {
    return held;
  }

  /** Writes the place where the value is kept. */
  protected void store(boolean value) {
    held = value;
  }
}
