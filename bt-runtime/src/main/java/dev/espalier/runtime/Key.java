package dev.espalier.runtime;

import dev.espalier.runtime.support.Nullable;
import java.util.Objects;

/** A key that holds an object. */
public class Key<T> extends AnyKey {
  private @Nullable T held;

  /** A key that is not set. The name is for messages. */
  public Key(String name) {
    super(name, false);
  }

  /** A key with a first value. */
  public Key(String name, T value) {
    super(name, true);
    held = Objects.requireNonNull(value, name);
  }

  /** The value. It throws if the key is not set. */
  public final T get() {
    requireSet();
    return Objects.requireNonNull(load());
  }

  /** The value, or the other one if the key is not set. */
  public final @Nullable T orElse(@Nullable T other) {
    return isSet() ? load() : other;
  }

  /** Writes the key; null clears it. */
  public final void set(@Nullable T value) {
    store(value);
    if (value == null) {
      super.clear();
    } else {
      written();
    }
  }

  @Override
  public final void clear() {
    set(null);
  }

  @Override
  public final Object getValue() {
    return get();
  }

  @Override
  @SuppressWarnings("unchecked") // A value of another type fails where it is read.
  public final void setValue(Object value) {
    set((T) value);
  }

  /** Reads the place where the value is kept. */
  protected @Nullable T load() {
    return held;
  }

  /** Writes the place where the value is kept. */
  protected void store(@Nullable T value) {
    held = value;
  }
}
