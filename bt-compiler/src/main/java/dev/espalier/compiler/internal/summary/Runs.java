package dev.espalier.compiler.internal.summary;

/**
 * A set of runs of one tick, seen in two ways.
 *
 * @param open as they are
 * @param closed followed by a halt of whatever they leave running
 */
public record Runs<V>(Algebra<V> algebra, V open, V closed) {

  public static <V> Runs<V> of(Algebra<V> algebra, V value) {
    return new Runs<>(algebra, value, value);
  }

  public boolean exist() {
    return !closed.equals(algebra.never());
  }

  public Runs<V> or(Runs<V> other) {
    return !other.exist()
        ? this
        : !exist()
            ? other
            : new Runs<>(algebra, algebra.or(open, other.open), algebra.or(closed, other.closed));
  }

  public Runs<V> then(Runs<V> next) {
    return !exist()
        ? this
        : !next.exist()
            ? next
            : new Runs<>(algebra, algebra.then(open, next.open), algebra.then(closed, next.closed));
  }

  public Runs<V> onlyIf(boolean possible) {
    return possible ? this : of(algebra, algebra.never());
  }

  public Runs<V> optional() {
    return or(of(algebra, algebra.nothing()));
  }

  /** From none to this many of them in a row. */
  public Runs<V> upTo(int times) {
    if (times <= 1) {
      return onlyIf(times == 1).optional();
    }
    Runs<V> half = upTo(times / 2);
    return half.then(half).then(upTo(times % 2));
  }

  /** A contract that the runs break while something is left running stays broken. */
  public Runs<V> ended() {
    return exist() ? of(algebra, algebra.ended(algebra.or(closed, open))) : this;
  }

  public Runs<V> cutShort() {
    return exist() ? of(algebra, algebra.cutShort(ended().closed)) : this;
  }

  public Runs<V> inHalt() {
    return exist() ? of(algebra, algebra.inHalt(ended().closed)) : this;
  }

  /** Nothing happens now, but these runs are due if a halt follows. */
  public Runs<V> due() {
    return new Runs<>(algebra, algebra.nothing(), inHalt().optional().closed);
  }

  public Runs<V> beside(Runs<V> running, boolean handsOver) {
    if (!exist() || !running.exist()) {
      return this;
    }
    V openBeside = algebra.beside(open, running.open, handsOver);
    return new Runs<>(algebra, openBeside, algebra.beside(closed, running.open, handsOver));
  }

  public Runs<V> reordered() {
    return of(algebra, algebra.reordered(ended().closed));
  }
}
