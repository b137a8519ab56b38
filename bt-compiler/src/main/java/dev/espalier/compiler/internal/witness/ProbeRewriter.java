package dev.espalier.compiler.internal.witness;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.GuardTests;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.List;
import java.util.stream.IntStream;

/** Rewrites a tree so that all of the user's code in it is calls of probes. */
final class ProbeRewriter {

  private final Property property;

  private ProbeRewriter(Property property) {
    this.property = property;
  }

  static Occurrence of(Occurrence root, Property property) {
    return Occurrence.expand(new ProbeRewriter(property).node(root));
  }

  private static List<Leaf.Hook> hook(String verb) {
    return List.of(new Leaf.Hook(verb, null, false, false));
  }

  private TreeNode node(Occurrence at) {
    TreeNode node = at.node();
    return new TreeNode(
        node.kind(),
        detail(new Probe(at), node.detail()),
        node.label(),
        at.children().stream().map(this::node).toList(),
        node.origin());
  }

  private Detail detail(Probe probe, Detail detail) {
    Expr read = probe.call(Probe.READ);
    if (detail instanceof Leaf leaf) {
      return leaf(probe, leaf).withRechecks(rechecks(probe, leaf));
    } else if (detail instanceof Detail.Control control) {
      return new Detail.Control(
          leaf(probe, control.method()), control.handles(), control.oneChild(), null);
    } else if (detail instanceof Detail.Span span && span.amount() != null) {
      return new Detail.Span(span.nanos(), read);
    } else if (detail instanceof Detail.Count count && count.amount() != null) {
      return count.withAmount(read);
    } else if (detail instanceof Detail.Effects) {
      return new Detail.Effects(List.of());
    } else if (detail instanceof Detail.Items items) {
      return new Detail.Items(items.item(), read, null, items.withMemory());
    } else if (detail instanceof Detail.Cases cases) {
      Expr value = Expr.ref(cases.value());
      return new Detail.Cases(
          cases.value(),
          read,
          IntStream.range(0, cases.tests().size())
              .mapToObj(i -> Expr.binary(value, "==", Expr.literal(i)))
              .toList());
    }
    return detail;
  }

  private Leaf leaf(Probe probe, Leaf leaf) {
    if (probe.at().kind() == Kind.CONDITION) {
      Expr test =
          property instanceof Property.Guarded guarded && guarded.tests().contains(probe.at())
              ? test(probe, GuardTests.parse(leaf.code(), guarded.guard()), guarded.guard())
              : probe.call(Probe.TEST, Expr.literal(leaf.name()));
      return Leaf.inline(leaf.name(), test, Leaf.Result.BOOLEAN, false);
    } else if (leaf.result().isInstant()) {
      Leaf.Result result =
          leaf.result() == Leaf.Result.NOTHING ? leaf.result() : Leaf.Result.BOOLEAN;
      return Leaf.inline(leaf.name(), probe.call(Probe.CALL), result, false)
          .withContract(leaf.contract());
    }
    List<Leaf.Operand> receiver = List.of(new Leaf.Operand(Expr.ref(probe), ClassName.OBJECT));
    return new Leaf(
        leaf.name(),
        probe.call(Probe.CALL),
        Leaf.Result.STATUS,
        false,
        receiver,
        new Leaf.Hooks(hook(Probe.START), hook(Probe.HALT), hook(Probe.END), leaf.cleansUp()),
        leaf.contract());
  }

  /** A long action may fail in any call, so only the questions at its start add runs. */
  private static List<Recheck> rechecks(Probe probe, Leaf leaf) {
    return leaf.rechecks().stream()
        .filter(Recheck::atStart)
        .map(
            recheck ->
                recheck.standIn(
                    probe.call(
                        Probe.RECHECK,
                        Expr.literal(recheck.guard().name()),
                        Expr.literal(recheck.guard().wanted()))))
        .toList();
  }

  private static Expr test(Probe probe, Expr code, Contract.Guard guard) {
    if (code.equals(GuardTests.GUARD)) {
      return probe.call(Probe.GUARD, Expr.literal(guard.name()));
    } else if (code.equals(GuardTests.OTHER)) {
      return probe.call(Probe.TEST, Expr.literal("the rest of " + probe.name()));
    }
    return code.mapOperands(operand -> test(probe, operand, guard));
  }
}
