package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;

/**
 * What the code of a tree does that later stages need to recognize: it calls a leaf, reads a timer
 * or draws a random number. As a symbol it is done anew at each use. Gone after packing.
 */
public sealed interface Operation extends Symbol {
  /** The Java that does it. */
  Expr java();

  @Override
  default String name() {
    return getClass().getSimpleName();
  }

  /** The code of the leaf of the occurrence with this number. */
  record LeafCall(int owner, Expr java) implements Operation {}

  record Restart(Timer timer) implements Operation {
    @Override
    public Expr java() {
      return Expr.binary(Expr.ref(timer.since()), "=", Inherited.NOW);
    }
  }

  /** Whether a timer has run out, or whether it has not. */
  record TimerTest(Timer timer, boolean runOut) implements Operation {
    // Elapsed time is compared, not a deadline: the clock may be negative or wrap around.
    @Override
    public Expr java() {
      Expr elapsed = Expr.binary(Inherited.NOW, "-", Expr.ref(timer.since()));
      return Expr.binary(elapsed, runOut ? ">=" : "<", timer.nanos());
    }
  }

  /** True with this probability. */
  record Chance(double probability) implements Operation {
    @Override
    public Expr java() {
      return Expr.call(Inherited.DICE, "chance", Expr.literal(probability));
    }
  }

  /** A number from 0 up to 1. */
  record Roll() implements Operation {
    @Override
    public Expr java() {
      return Expr.call(Inherited.DICE, "roll");
    }
  }

  /** One of the children of the deck's owner that have not been drawn since position 0. */
  record Draw(Field deck, Slot position) implements Operation {
    @Override
    public Expr java() {
      return Expr.call(Inherited.DICE, "draw", Expr.ref(deck), Expr.ref(position));
    }
  }
}
