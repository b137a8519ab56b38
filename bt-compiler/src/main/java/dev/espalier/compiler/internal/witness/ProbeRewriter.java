package dev.espalier.compiler.internal.witness;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.GuardTests;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.Rewriter;
import dev.espalier.compiler.internal.model.Role;
import java.util.List;

/** Replaces all of the user's code in a node by calls of its probe. */
record ProbeRewriter(Probe probe, Property property) implements Rewriter {
  @Override
  public Expr value(Need need, Expr code) {
    return switch (need) {
      case TIME, COUNT, CHOICE -> probe.call(Probe.READ);
      case EFFECT -> Expr.literal(null);
      case CHANCE, THROWABLE -> code;
    };
  }

  @Override
  public Leaf leaf(Leaf leaf) {
    return standIn(leaf).withRechecks(rechecks(leaf));
  }

  private Leaf standIn(Leaf leaf) {
    if (probe.at().is(Role.CONDITION)) {
      Expr test =
          property instanceof Property.Guarded guarded && guarded.tests().contains(probe.at())
              ? test(GuardTests.parse(leaf.code(), guarded.guard()), guarded.guard())
              : probe.call(Probe.TEST, Expr.literal(leaf.name()));
      return Leaf.inline(leaf.name(), test, Leaf.Result.BOOLEAN, false);
    } else if (leaf.result().isInstant()) {
      Leaf.Result result =
          leaf.result() == Leaf.Result.NOTHING ? leaf.result() : Leaf.Result.BOOLEAN;
      return Leaf.inline(leaf.name(), probe.call(Probe.CALL), result, false)
          .withContract(leaf.contract());
    }
    List<Leaf.Operand> receiver = List.of(new Leaf.Operand(Expr.ref(probe), ClassName.OBJECT));
    Leaf.Hooks hooks =
        new Leaf.Hooks(hook(Probe.START), hook(Probe.HALT), hook(Probe.END), leaf.cleansUp());
    Expr call = probe.call(Probe.CALL);
    return new Leaf(leaf.name(), call, Leaf.Result.STATUS, false, receiver, hooks, leaf.contract());
  }

  private static List<Leaf.Hook> hook(String verb) {
    return List.of(new Leaf.Hook(verb, null, false, false));
  }

  /** A long action may fail in any call, so only the questions at its start add runs. */
  private List<Recheck> rechecks(Leaf leaf) {
    return leaf.rechecks().stream().filter(Recheck::atStart).map(this::standIn).toList();
  }

  private Recheck standIn(Recheck recheck) {
    Expr name = Expr.literal(recheck.guard().name());
    return recheck.standIn(probe.call(Probe.RECHECK, name, Expr.literal(recheck.guard().wanted())));
  }

  private Expr test(Expr code, Contract.Guard guard) {
    if (code.equals(GuardTests.GUARD)) {
      return probe.call(Probe.GUARD, Expr.literal(guard.name()));
    } else if (code.equals(GuardTests.OTHER)) {
      return probe.call(Probe.TEST, Expr.literal("the rest of " + probe.name()));
    }
    return code.mapOperands(operand -> test(operand, guard));
  }
}
