package dev.espalier.processor.front.xml.bind;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.front.xml.keys.Sort;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.model.Binding;
import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Outcome;
import dev.espalier.processor.resolve.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Builds the built-in nodes that work on keys. */
final class KeyNodes {
  private final Context context;
  private final PortTypes types;
  private final Outline node;
  private final Ports ports;
  private final Shapes shapes;
  private final List<Node> children;

  KeyNodes(Context context, Outline node, List<Node> children) {
    this.context = context;
    this.node = node;
    this.children = children;
    types = context.types();
    ports = new Ports(context, node);
    shapes = new Shapes(node);
  }

  /** It fails if it is to copy a key that is not set. */
  Node set() {
    Cell target = ports.requireCell("output_key");
    Optional<Cell> source = ports.cell("value");
    Typed value =
        ports.raw("value").constant() instanceof String text
            ? context
                .literals()
                .of(text, target.type, "The key \"" + target.name + '"', node.origin())
            : ports.operations("value").convert(ports.raw("value"), target.type);
    Node write =
        shapes.named(
            Kind.SUCCEED, new Detail.Effects(List.of(target.write(value.expr()))), List.of());
    return source.isEmpty()
        ? write
        : shapes.of(Kind.SEQUENCE, shapes.test(source.get().isSet()), write);
  }

  Node unset() {
    Cell cell = ports.requireCell("key");
    if (cell.type.getKind().isPrimitive()) {
      requireKeyObject(cell, "be unset");
    }
    return shapes.named(
        Kind.SUCCEED, new Detail.Effects(List.of(Expr.call(cell.key(), "clear"))), List.of());
  }

  Node wasUpdated() {
    Optional<String> constant = ports.literal("entry").filter(text -> !text.isBlank());
    Cell cell =
        constant.isPresent()
            ? context.cells().own("entry", types.string(), Expr.literal(""), node.origin())
            : ports.requireCell("entry");
    requireKeyObject(cell, "tell when it was written");
    return shapes.test(
        Expr.callStatic(
            PortTypes.SCRIPTS, "wasUpdated", cell.key(), own("seen", TypeKind.LONG).key()));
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

  Node switchOn() {
    int cases = children.size() - 1;
    Binding chosen = new Binding("case", TypeName.INT);
    Expr choice = Expr.literal(cases);
    for (int i = cases; i > 0; i--) {
      String port = "case_" + i;
      if (node.attribute(port).isPresent()) {
        choice = new Expr.Conditional(matches("variable", port), Expr.literal(i - 1), choice);
      }
    }
    List<Expr> tests =
        IntStream.range(0, cases)
            .mapToObj(i -> Expr.binary(Expr.ref(chosen), "==", Expr.literal(i)))
            .toList();
    return shapes.named(Kind.SWITCH, new Detail.Cases(chosen, choice, tests), children);
  }

  /** Format 3's check, which halts its child as soon as the values differ. */
  Node check(Sort sort) {
    Node test = shapes.test(matches("value_A", "value_B", sort == Sort.TEXT));
    Node mismatch = shapes.constant(ports.outcome("return_on_mismatch", Outcome.FAILURE));
    return shapes.named(Kind.WHILE_DO_ELSE, Detail.NONE, List.of(test, children.get(0), mismatch));
  }

  private Expr matches(String subject, String port) {
    // Editors write an empty value for a case that is not in use.
    boolean isUnused =
        ports.literal(port).filter(String::isBlank).isPresent()
            && !types.isText(ports.raw(subject).type());
    return isUnused ? Expr.literal(false) : matches(subject, port, false);
  }

  /** Whether both ports are set and equal. Unless they are plain text, "1" is the same as "1.0". */
  private Expr matches(String one, String other, boolean asText) {
    Typed left = ports.raw(one);
    Typed right = ports.raw(other);
    Expr test =
        !asText && types.isText(left.type()) && types.isText(right.type())
            ? Expr.callStatic(PortTypes.SCRIPTS, "sameCase", left.expr(), right.expr())
            : ports.operations(other).compare(left, "==", right);
    for (String port : List.of(other, one)) {
      Optional<Cell> cell = ports.cell(port);
      test = cell.isPresent() ? Expr.binary(cell.get().isSet(), "&&", test) : test;
    }
    return test;
  }

  /**
   * Takes one item per round and runs the child with it, until the child fails or the items run
   * out. An array is walked from its start in each activation; a queue is used up.
   */
  Node loop(Sort sort) {
    TypeMirror item = types.item(sort);
    TypeMirror arrayType = types.workspace.types().getArrayType(item);
    Optional<Cell> source = ports.cell("queue");
    Expr items =
        source.isPresent()
            ? source.get().read().expr()
            : context
                .literals()
                .of(
                    String.valueOf(ports.raw("queue").constant()),
                    arrayType,
                    ports.use("queue"),
                    node.origin())
                .expr();
    Cell ranOut = own("ranOut", TypeKind.BOOLEAN);
    List<Expr> begin = new ArrayList<>(List.of(ranOut.write(Expr.literal(false))));
    List<Expr> take = new ArrayList<>();
    Expr hasNext;
    if (source.isEmpty() || types.same(source.get().type, arrayType)) {
      Cell index = own("index", TypeKind.INT);
      begin.add(index.write(Expr.literal(0)));
      hasNext = Expr.binary(index.read().expr(), "<", new Expr.Member(items, "length"));
      deliver(new Expr.Index(items, index.read().expr()), item).ifPresent(take::add);
      take.add(index.write(Expr.binary(index.read().expr(), "+", Expr.literal(1))));
    } else {
      requireQueue(source.get(), item);
      hasNext = Expr.not(Expr.call(items, "isEmpty"));
      take.add(deliver(Expr.call(items, "remove"), item).orElse(Expr.call(items, "remove")));
    }
    Outcome ifEmpty = ports.outcome("if_empty", Outcome.SUCCESS);
    Node round =
        shapes.of(
            Kind.IF_THEN_ELSE,
            shapes.test(
                source.isEmpty() ? hasNext : Expr.binary(source.get().isSet(), "&&", hasNext)),
            shapes.of(Kind.SEQUENCE, shapes.effects(Kind.SUCCEED, take), children.get(0)),
            ifEmpty == Outcome.RUNNING
                ? shapes.of(Kind.SUCCEED)
                : shapes.effects(Kind.FAIL, List.of(ranOut.write(Expr.literal(true)))));
    Node rounds =
        shapes.of(
            Kind.SEQUENCE,
            shapes.effects(Kind.SUCCEED, begin),
            shapes.of(Kind.UNTIL_FAILURE, round));
    Node ending =
        shapes.of(Kind.IF_THEN_ELSE, shapes.test(ranOut.read().expr()), shapes.constant(ifEmpty));
    return shapes.named(
        Kind.IF_THEN_ELSE, Detail.NONE, List.of(shapes.of(Kind.INVERT, rounds), ending));
  }

  private Optional<Expr> deliver(Expr next, TypeMirror item) {
    return node.attribute("value")
        .filter(text -> !text.isBlank())
        .map(text -> ports.requireCell("value"))
        .map(
            cell ->
                cell.write(
                    ports
                        .operations("value")
                        .convert(Typed.of(next, item, false), cell.type)
                        .expr()));
  }

  private void requireQueue(Cell source, TypeMirror item) {
    boolean fits =
        types.workspace.as(source.type, ClassName.get(Queue.class)).stream()
            .flatMap(queue -> queue.getTypeArguments().stream())
            .anyMatch(
                held -> TypeName.get(types.workspace.known(held)).equals(TypeName.get(item).box()));
    if (!fits) {
      throw Problem.TYPE_CLASH.reject(
          node.origin(),
          ports.use("queue")
              + " needs an array or a Queue of "
              + PortTypes.brief(item)
              + ", but is given "
              + PortTypes.brief(source.type)
              + ".",
          "change the type of the key \"" + source.name + "\", or use the Loop for its type.");
    }
  }

  private Cell own(String name, TypeKind kind) {
    return context.cells().own(name, types.of(kind), null, node.origin());
  }
}
