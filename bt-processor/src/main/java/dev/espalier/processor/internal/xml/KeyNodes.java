package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
final class KeyNodes extends ElementCompiler {
  private final List<TreeNode> children;

  KeyNodes(Context context, XmlNode node, List<TreeNode> children) {
    super(context, node);
    this.children = children;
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
    TreeNode write = factory.script(List.of(target.write(value.expr())));
    if (source.isEmpty()) {
      return write;
    }
    TreeNode isSet = factory.test(source.get().isSet());
    if (!node.isFormat3()) {
      return factory.inOrder(isSet, write);
    }
    List<Expr> unset = target.isAlwaysSet() ? List.of() : List.of(Expr.call(target.key(), "clear"));
    return factory.choice(isSet, write, factory.effects(true, unset));
  }

  TreeNode unset() {
    Optional<String> key = ports.key("key");
    if (key.isPresent() && !context.usage().names.isOwn(node, key.get())) {
      warn(XmlMessages.IDLE_UNSET, key.get());
      return factory.script(List.of());
    }
    Cell cell = ports.requireCell("key");
    if (cell.type.getKind().isPrimitive()) {
      requireKeyObject(cell, XmlMessages.CANNOT_UNSET_FIELD);
    }
    // BehaviorTree.CPP removes the entry, and so its count of writes.
    return factory.script(List.of(Expr.call(cell.key(), "reset")));
  }

  TreeNode wasUpdated() {
    boolean isConstant = !ports.literal("entry").orElse("").isBlank();
    Cell cell =
        isConstant
            ? context.cells().own("entry", types.string(), Expr.literal(""))
            : ports.requireCell("entry");
    requireKeyObject(cell, XmlMessages.CANNOT_WATCH_FIELD);
    Expr key = cell.key();
    Expr seen = context.cells().own("seen", types.of(TypeKind.LONG), null).key();
    return factory.test(Expr.callStatic(PortTypes.SCRIPTS, "wasUpdated", key, seen));
  }

  private void requireKeyObject(Cell cell, Message refusal) {
    if (cell.isPlainField()) {
      throw refusal.reject(node.origin(), cell.name, PortTypes.brief(types.keyFor(cell.type)));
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

    return factory.named(
        Selection.SWITCH, Detail.Cases.byPosition(chosen, choice, cases), children);
  }

  /** Format 3's check, which halts its child as soon as the values differ. */
  TreeNode check(Sort sort) {
    Operations operations = new Operations(ports.coercions("value_B"));
    Expr same = operations.same(checked("value_A", sort), checked("value_B", sort), true);
    TreeNode test = factory.test(ifSet(same, "value_A", "value_B"));
    TreeNode mismatch = factory.constant(ports.outcome("return_on_mismatch", Outcome.FAILURE));
    return factory.named(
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
      value = coercions.real("numberOrNaN", value.expr(), Expr.literal(null));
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
    Optional<String> spelled = literal.flatMap(text -> spelling(variable.type(), text));
    if (spelled.isPresent() && !spelled.equals(literal)) {
      warn(XmlMessages.CASE_SPELLING, port, literal.orElseThrow(), spelled.get());
    }
    Operations operations = new Operations(ports.coercions(port));
    // Version 3 compares text with text, and no number that it spells.
    Typed value = ports.raw(port);
    Expr same =
        node.isFormat3()
            ? operations.same(variable, value, true)
            : operations.sameCase(variable, value);
    return ifSet(same, "variable", port);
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
