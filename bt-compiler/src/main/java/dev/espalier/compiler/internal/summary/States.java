package dev.espalier.compiler.internal.summary;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** An algebra of sets of up to 32 states, as an int's bits. In state 0 nothing has happened. */
public abstract class States implements Algebra<Integer> {
  /** The state of a run that has broken the contract. */
  protected static final int BROKEN = 31;

  protected States() {}

  /** The state after a run in one state and then a run in another, neither of them broken. */
  protected abstract int followedBy(int first, int second);

  /** The state once nothing is left running. */
  protected abstract int idle(int state);

  /** The state in which nothing happens but that something of interest is running. */
  protected abstract int holding();

  protected static int only(int state) {
    return 1 << state;
  }

  protected static boolean any(int states, IntPredicate test) {
    return (map(states & ~only(BROKEN), state -> test.test(state) ? 1 : 0) & only(1)) != 0;
  }

  protected static int map(int states, IntUnaryOperator change) {
    int changed = states & only(BROKEN);
    for (int rest = states & ~only(BROKEN); rest != 0; rest &= rest - 1) {
      changed |= only(change.applyAsInt(Integer.numberOfTrailingZeros(rest)));
    }
    return changed;
  }

  public static boolean isBroken(int states) {
    return (states & only(BROKEN)) != 0;
  }

  protected final boolean holds(int state) {
    return idle(state) != state;
  }

  @Override
  public final Integer never() {
    return 0;
  }

  @Override
  public final Integer nothing() {
    return only(0);
  }

  @Override
  public final Integer or(Integer one, Integer other) {
    return one | other;
  }

  @Override
  public final Integer then(Integer first, Integer second) {
    int joined = first & only(BROKEN);
    for (int rest = first & ~only(BROKEN); rest != 0; rest &= rest - 1) {
      int before = Integer.numberOfTrailingZeros(rest);
      joined |= before == 0 ? second : map(second, after -> followedBy(before, after));
    }
    return joined;
  }

  @Override
  public final Integer ended(Integer runs) {
    return map(runs, this::idle);
  }

  @Override
  public final Integer lingering(Integer running) {
    return any(running, this::holds) ? only(holding()) | only(0) : only(0);
  }

  @Override
  public final Integer reordered(Integer runs) {
    int closure = only(0);
    for (int known = 0; known != closure; closure |= then(closure, runs)) {
      known = closure;
    }
    return closure;
  }
}
