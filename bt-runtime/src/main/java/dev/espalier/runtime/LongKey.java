package dev.espalier.runtime;

/** A key that holds a {@code long}. */
public class LongKey extends AnyKey {
  private long held;

  /** A key that is not set. The name is for messages. */
  public LongKey(String name) {
    super(name, false);
  }

  /** A key with a first value. */
  public LongKey(String name, long value) {
    super(name, true);
    held = value;
  }

  /** The value. It throws if the key is not set. */
  public final long get() {
    requireSet();
    return load();
  }

  /** The value, or the other one if the key is not set. */
  public final long orElse(long other) {
    return isSet() ? load() : other;
  }

  /** Writes the key. */
  public final void set(long value) {
    store(value);
    written();
  }

  @Override
  public final Object getValue() {
    return get();
  }

  @Override
  public final void setValue(Object value) {
    set(value instanceof Integer ? ((Integer) value).longValue() : (Long) value);
  }

  /** Reads the place where the value is kept. */
  protected long load() {
    return held;
  }

  /** Writes the place where the value is kept. */
  protected void store(long value) {
    held = value;
  }
}
