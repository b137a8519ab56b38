package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Node;
import java.util.List;
import java.util.stream.Stream;

/** Wraps a node in its pre- and post-conditions. */
final class Conditions {
  private final Context context;
  private final Outline node;
  private final Shapes shapes;

  Conditions(Context context, Outline node) {
    this.context = context;
    this.node = node;
    shapes = new Shapes(node);
  }

  Node around(Node plain, boolean isHeld) {
    Node built = plain;
    if (has("_onHalted")) {
      built = shapes.of(Kind.ON_HALT, new Detail.Effects(effects("_onHalted")), built);
    }
    if (has("_while")) {
      built = shapes.of(Kind.WHILE_DO_ELSE, test("_while"), built, shapes.of(Kind.SKIP));
    }
    built = unless("_skipIf", Kind.SKIP, built);
    built = unless("_successIf", Kind.SUCCEED, built);
    built = unless("_failureIf", Kind.FAIL, built);
    if (has("_onSuccess") || has("_onFailure") || has("_post")) {
      built =
          shapes.of(
              Kind.IF_THEN_ELSE,
              built,
              shapes.effects(Kind.SUCCEED, effects("_onSuccess", "_post")),
              shapes.effects(Kind.FAIL, effects("_onFailure", "_post")));
    }
    return isHeld && plain.isLongAction() && !built.isLongAction()
        ? shapes.of(Kind.SEQUENCE, new Detail.Held(), built)
        : built;
  }

  private Node unless(String attribute, Kind result, Node otherwise) {
    return has(attribute)
        ? shapes.of(Kind.IF_THEN_ELSE, test(attribute), shapes.of(result), otherwise)
        : otherwise;
  }

  private boolean has(String attribute) {
    return node.attribute(attribute).isPresent();
  }

  private Node test(String attribute) {
    return new ScriptCompiler(context, node, attribute).test();
  }

  private List<Expr> effects(String... attributes) {
    return Stream.of(attributes)
        .filter(this::has)
        .flatMap(attribute -> new ScriptCompiler(context, node, attribute).effects().stream())
        .toList();
  }
}
