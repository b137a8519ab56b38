package dev.espalier.runtime.support;

import java.util.Objects;

/** The result of a converter for one port, which is made anew only when its text changes. */
public final class Converted<T> {
  private String text = "";
  private @Nullable T value;

  /** Whether the value is that of this text. */
  public boolean isOf(String wanted) {
    return value != null && text.equals(wanted);
  }

  /** The value that was kept last. */
  public T get() {
    return Objects.requireNonNull(value);
  }

  /** Keeps the value of a text, and returns it. */
  public T keep(String newText, T newValue) {
    text = newText;
    value = newValue;
    return newValue;
  }
}
