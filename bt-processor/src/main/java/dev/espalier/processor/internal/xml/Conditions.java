package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Chain;
import dev.espalier.compiler.internal.kind.CleanUp;
import dev.espalier.compiler.internal.kind.Mapping;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a node in its pre- and post-conditions. In a held slot, BehaviorTree.CPP does not reset a
 * node that has ended: it skips its pre-conditions, and runs its post-conditions on every tick.
 */
final class Conditions {
  private final Context context;
  private final XmlNode node;
  private final NodeFactory shapes;

  Conditions(Context context, XmlNode node) {
    this.context = context;
    this.node = node;
    shapes = new NodeFactory(node);
  }

  TreeNode around(TreeNode plain, @Nullable HeldSlot slot) {
    boolean isLong = plain.isLongAction();
    Cell ended =
        slot != null
                && (isLong ? XmlNode.CONDITIONS : XmlNode.PRECONDITIONS)
                    .stream().anyMatch(this::has)
            ? slot.flag("ended")
            : null;
    Cell exempt = isLong ? null : ended;
    TreeNode built = plain;
    if (has("_onHalted")) {
      built = shapes.of(CleanUp.ON_HALT, new Detail.Effects(effects("_onHalted")), built);
    }
    if (has("_while")) {
      built =
          exempt == null
              ? shapes.of(
                  Branch.WHILE_DO_ELSE, test("_while"), built, shapes.constant(Outcome.SKIPPED))
              : shapes.of(
                  Branch.WHILE_DO_ELSE,
                  shapes.of(Chain.FALLBACK, shapes.isOn(exempt), test("_while")),
                  shapes.after(
                      List.of(shapes.effects(true, List.of(exempt.write(Expr.literal(false))))),
                      built),
                  shapes.constant(Outcome.SKIPPED));
    }
    built = unless("_skipIf", exempt, Outcome.SKIPPED, built);
    built = unless("_successIf", exempt, Outcome.SUCCESS, built);
    built = unless("_failureIf", exempt, Outcome.FAILURE, built);
    List<Expr> onSuccess = effects("_onSuccess", "_post");
    List<Expr> onFailure = effects("_onFailure", "_post");
    if (ended != null) {
      onSuccess.add(ended.write(Expr.literal(true)));
      onFailure.add(ended.write(Expr.literal(true)));
    }
    if (slot != null && ended != null && isLong) {
      Cell succeeded = slot.flag("succeeded");
      onSuccess.add(succeeded.write(Expr.literal(true)));
      onFailure.add(succeeded.write(Expr.literal(false)));
      built = shapes.choice(shapes.isOn(ended), shapes.isOn(succeeded), built);
    }
    return onSuccess.isEmpty() && onFailure.isEmpty()
        ? built
        : shapes.choice(built, shapes.effects(true, onSuccess), shapes.effects(false, onFailure));
  }

  private TreeNode unless(
      String attribute, @Nullable Cell exempt, Outcome result, TreeNode otherwise) {
    if (!has(attribute)) {
      return otherwise;
    }
    TreeNode test =
        exempt == null
            ? test(attribute)
            : shapes.inOrder(shapes.of(Mapping.INVERT, shapes.isOn(exempt)), test(attribute));
    return shapes.choice(test, shapes.constant(result), otherwise);
  }

  private boolean has(String attribute) {
    return node.attribute(attribute).isPresent();
  }

  private TreeNode test(String attribute) {
    return new ScriptCompiler(context, node, attribute).test();
  }

  private List<Expr> effects(String... attributes) {
    return Stream.of(attributes)
        .filter(this::has)
        .flatMap(attribute -> new ScriptCompiler(context, node, attribute).effects().stream())
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
