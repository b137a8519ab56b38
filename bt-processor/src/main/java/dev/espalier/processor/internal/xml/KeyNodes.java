package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.keys.Sort;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Selection;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Builds the built-in nodes that work on keys. */
final class KeyNodes {
  private final Context context;
  private final PortTypes types;
  private final XmlNode node;
  private final Ports ports;
  private final NodeFactory shapes;
  private final List<TreeNode> children;

  KeyNodes(Context context, XmlNode node, List<TreeNode> children) {
    this.context = context;
    this.node = node;
    this.children = children;
    types = context.types();
    ports = new Ports(context, node);
    shapes = new NodeFactory(node);
  }

  /** If it is to copy a key that is not set, it fails; in format 3 it unsets the target. */
  TreeNode set() {
    Cell target = ports.requireCell("output_key");
    Optional<Cell> source = ports.cell("value");
    Typed value =
        ports.raw("value").constant() instanceof String text
            ? context
                .literals()
                .of(text, target.type, "The key \"" + target.name + '"', node.origin())
            : ports.coercions("value").convert(ports.raw("value"), target.type);
    TreeNode write = shapes.script(List.of(target.write(value.expr())));
    if (source.isEmpty()) {
      return write;
    }
    TreeNode isSet = shapes.test(source.get().isSet());
    if (!node.isFormat3()) {
      return shapes.inOrder(isSet, write);
    }
    List<Expr> unset =
        target.isPlainField() && target.type.getKind().isPrimitive()
            ? List.of()
            : List.of(Expr.call(target.key(), "clear"));
    return shapes.choice(isSet, write, shapes.effects(true, unset));
  }

  TreeNode unset() {
    Optional<String> key = context.usage().names.keyAt(node, "key");
    if (key.isPresent() && !context.usage().names.isOwn(node, key.get())) {
      context
          .warnings()
          .accept(
              Problem.NO_EFFECT.at(
                  node.origin(),
                  "UnsetBlackboard",
                  "BehaviorTree.CPP",
                  "it reaches only the keys of its own tree, not one that is remapped or has an @",
                  "move it into the tree that owns \"" + key.get() + "\", or remove it."));
      return shapes.script(List.of());
    }
    Cell cell = ports.requireCell("key");
    if (cell.type.getKind().isPrimitive()) {
      requireKeyObject(cell, "be unset");
    }
    // BehaviorTree.CPP removes the entry, and so its count of writes.
    return shapes.script(List.of(Expr.call(cell.key(), "reset")));
  }

  TreeNode wasUpdated() {
    Optional<String> constant = ports.literal("entry").filter(text -> !text.isBlank());
    Cell cell =
        constant.isPresent()
            ? context.cells().own("entry", types.string(), Expr.literal(""))
            : ports.requireCell("entry");
    requireKeyObject(cell, "tell when it was written");
    return shapes.test(
        Expr.callStatic(
            PortTypes.SCRIPTS,
            "wasUpdated",
            cell.key(),
            context.cells().own("seen", types.of(TypeKind.LONG), null).key()));
  }

  private void requireKeyObject(Cell cell, String ability) {
    if (cell.isPlainField()) {
      throw Problem.TYPE_CLASH.reject(
          node.origin(),
          "The key \""
              + cell.name
              + "\" is a plain field of the robot, which cannot "
              + ability
              + ".",
          "declare the field as "
              + types.keyFor(cell.type).toString().replaceAll("[\\w.]*\\.", "")
              + ".");
    }
  }

  TreeNode switchOn() {
    int cases = children.size() - 1;
    Binding chosen = new Binding("case", TypeName.INT);
    Expr choice = Expr.literal(cases);
    for (int i = cases; i > 0; i--) {
      String port = "case_" + i;
      if (node.attribute(port).isPresent()) {
        choice = new Expr.Conditional(matches(port), Expr.literal(i - 1), choice);
      }
    }

    return shapes.named(Selection.SWITCH, Detail.Cases.byPosition(chosen, choice, cases), children);
  }

  /** Format 3's check, which halts its child as soon as the values differ. */
  TreeNode check(Sort sort) {
    Operations operations = new Operations(ports.coercions("value_B"));
    TreeNode test =
        shapes.test(
            ifSet(
                operations.same(checked("value_A", sort), checked("value_B", sort), true),
                "value_A",
                "value_B"));
    TreeNode mismatch = shapes.constant(ports.outcome("return_on_mismatch", Outcome.FAILURE));
    return shapes.named(
        Branch.WHILE_DO_ELSE, Detail.NONE, List.of(test, children.get(0), mismatch));
  }

  /** A value of a check. Where that is for numbers, no word is one, not even "true". */
  private Typed checked(String port, Sort sort) {
    if (sort == Sort.TEXT) {
      return ports.text(port);
    }
    Coercions coercions = ports.coercions(port);
    Typed value = ports.raw(port);
    if (sort != Sort.BOOLEAN && ports.cell(port).isPresent() && coercions.isText(value)) {
      value =
          coercions.computed(
              Expr.callStatic(PortTypes.TEXTS, "numberOrNaN", value.expr(), Expr.literal(null)),
              TypeKind.DOUBLE);
    }
    return coercions.convert(value, types.item(sort == Sort.BOOLEAN ? Sort.INT : sort));
  }

  private Expr matches(String port) {
    Typed variable = ports.raw("variable");
    Optional<String> literal = ports.literal(port);
    if (literal.filter(String::isBlank).isPresent() && !types.isText(variable.type())) {
      // Editors write an empty value for a case that is not in use.
      return Expr.literal(false);
    }
    literal
        .flatMap(text -> spelling(variable.type(), text).filter(spelled -> !spelled.equals(text)))
        .map(
            spelled ->
                Problem.DIFFERS_FROM_LIBRARY.at(
                    node.origin(),
                    port + "=\"" + literal.orElseThrow() + "\" can match",
                    "to a Switch of BehaviorTree.CPP that value is \""
                        + spelled
                        + "\", so it never does",
                    "write " + port + "=\"" + spelled + "\"."))
        .ifPresent(context.warnings());
    Operations operations = new Operations(ports.coercions(port));
    // Version 3 compares text with text, and no number that it spells.
    return ifSet(
        node.isFormat3()
            ? operations.same(variable, ports.raw(port), true)
            : operations.sameCase(variable, ports.raw(port)),
        "variable",
        port);
  }

  /** How the library spells a case's value in a key of this type, where the spelling matters. */
  private Optional<String> spelling(TypeMirror type, String text) {
    Optional<Double> number = PortText.real(text);
    if (PortTypes.isBoolean(type) && number.isEmpty()) {
      return PortText.truth(text).map(truth -> truth ? "1" : "0");
    }
    return number
        .filter(value -> node.isFormat3() && type.getKind().isPrimitive())
        .filter(value -> PortTypes.isReal(type) || value % 1 == 0)
        .map(value -> String.format(Locale.ROOT, PortTypes.isReal(type) ? "%f" : "%.0f", value));
  }

  /** The test, if both ports are set. */
  private Expr ifSet(Expr comparison, String one, String other) {
    Expr test = comparison;
    for (String port : List.of(other, one)) {
      Optional<Cell> cell = ports.cell(port);
      test = cell.isPresent() ? Expr.binary(cell.get().isSet(), "&&", test) : test;
    }
    return test;
  }
}
