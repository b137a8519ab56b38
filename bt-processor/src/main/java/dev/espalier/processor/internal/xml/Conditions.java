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
final class Conditions extends ElementCompiler {

  Conditions(Context context, XmlNode node) {
    super(context, node);
  }

  TreeNode around(TreeNode plain, @Nullable HeldSlot slot) {
    boolean isLong = plain.isLongAction();
    List<String> affected = isLong ? XmlNode.CONDITIONS : XmlNode.PRECONDITIONS;
    Cell ended = slot != null && affected.stream().anyMatch(this::has) ? slot.flag("ended") : null;
    Cell exempt = isLong ? null : ended;
    TreeNode built = plain;
    if (has("_onHalted")) {
      built = factory.of(CleanUp.ON_HALT, new Detail.Effects(effects("_onHalted")), built);
    }
    if (has("_while")) {
      TreeNode test = test("_while");
      if (exempt != null) {
        test = factory.of(Chain.FALLBACK, factory.isOn(exempt), test);
        built = factory.after(List.of(factory.set(exempt, false)), built);
      }
      built = factory.of(Branch.WHILE_DO_ELSE, test, built, factory.constant(Outcome.SKIPPED));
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
      built = factory.choice(factory.isOn(ended), factory.isOn(succeeded), built);
    }
    return onSuccess.isEmpty() && onFailure.isEmpty()
        ? built
        : factory.choice(
            built, factory.effects(true, onSuccess), factory.effects(false, onFailure));
  }

  private TreeNode unless(
      String attribute, @Nullable Cell exempt, Outcome result, TreeNode otherwise) {
    if (!has(attribute)) {
      return otherwise;
    }
    TreeNode test = test(attribute);
    if (exempt != null) {
      test = factory.inOrder(factory.of(Mapping.INVERT, factory.isOn(exempt)), test);
    }
    return factory.choice(test, factory.constant(result), otherwise);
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
