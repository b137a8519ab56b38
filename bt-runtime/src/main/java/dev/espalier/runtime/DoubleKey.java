package dev.espalier.runtime;

/** A key that holds a {@code double}. */
public class DoubleKey extends AnyKey {
  private double held;

  /** A key that is not set. The name is for messages. */
  public DoubleKey(String name) {
    super(name, false);
  }

  /** A key with a first value. */
  public DoubleKey(String name, double value) {
    super(name, true);
    held = value;
  }

  /** The value. It throws if the key is not set. */
  public final double get() {
    requireSet();
    return load();
  }

  /** The value, or the other one if the key is not set. */
  public final double orElse(double other) {
    return isSet() ? load() : other;
  }

  /** Writes the key. */
  public final void set(double value) {
    store(value);
    written();
  }

  @Override
  public final Object getValue() {
    return get();
  }

  @Override
  public final void setValue(Object value) {
    set(((Number) value).doubleValue());
  }

  /** Reads the place where the value is kept. */
  protected double load() {
    return held;
  }

  /** Writes the place where the value is kept. */
  protected void store(double value) {
    held = value;
  }
}
