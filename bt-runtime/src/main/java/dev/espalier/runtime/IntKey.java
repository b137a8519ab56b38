package dev.espalier.runtime;

/** A key that holds an {@code int}. */
public class IntKey extends AnyKey {
  private int held;

  /** A key that is not set. The name is for messages. */
  public IntKey(String name) {
    super(name, false);
  }

  /** A key with a first value. */
  public IntKey(String name, int value) {
    super(name, true);
    held = value;
  }

  /** The value. It throws if the key is not set. */
  public final int get() {
    requireSet();
    return load();
  }

  /** The value, or the other one if the key is not set. */
  public final int orElse(int other) {
    return isSet() ? load() : other;
  }

  /** Writes the key. */
  public final void set(int value) {
    store(value);
    written();
  }

  @Override
  public final Object getValue() {
    return get();
  }

  @Override
  public final void setValue(Object value) {
    set((Integer) value);
  }

  /** Reads the place where the value is kept. */
  protected int load() {
    return held;
  }

  /** Writes the place where the value is kept. */
  protected void store(int value) {
    held = value;
  }
}
