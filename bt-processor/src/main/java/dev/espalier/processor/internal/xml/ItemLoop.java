package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.keys.Sort;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Chain;
import dev.espalier.compiler.internal.kind.Mapping;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Builds LoopInt and its kin, which take one item per round and run the child with it, until the
 * child fails or the items run out. They walk the array that they started with; a queue is used up.
 */
final class ItemLoop {
  private final Context context;
  private final PortTypes types;
  private final XmlNode node;
  private final Ports ports;
  private final NodeFactory shapes;
  private final TypeMirror item;
  private final TypeMirror arrayType;
  private final List<Expr> begin = new ArrayList<>();
  private final List<Expr> take = new ArrayList<>();

  ItemLoop(Context context, XmlNode node, Sort sort) {
    this.context = context;
    this.node = node;
    types = context.types();
    ports = new Ports(context, node);
    shapes = new NodeFactory(node);
    item = types.item(sort);
    arrayType = types.workspace.types().getArrayType(item);
  }

  /** In a held slot it goes on where it was, until its parent ends. */
  TreeNode around(TreeNode child, @Nullable HeldSlot slot) {
    Expr hasNext =
        ports
            .cell("queue")
            .map(source -> types.same(source.type, arrayType) ? fromKey(source) : fromQueue(source))
            .orElseGet(this::fromLiteral);
    Cell ranOut = context.cells().own("ranOut", types.of(TypeKind.BOOLEAN), null);
    Outcome ifEmpty = ports.outcome("if_empty", Outcome.SUCCESS);
    TreeNode round =
        shapes.choice(
            shapes.test(hasNext),
            shapes.inOrder(shapes.effects(true, take), child),
            ifEmpty == Outcome.RUNNING
                ? shapes.constant(Outcome.SUCCESS)
                : shapes.effects(false, List.of(ranOut.write(Expr.literal(true)))));
    TreeNode rounds =
        shapes.inOrder(
            shapes.effects(true, List.of(ranOut.write(Expr.literal(false)))),
            slot == null ? shapes.effects(true, begin) : beginOnce(slot.flag("begun")),
            shapes.of(Mapping.UNTIL_FAILURE, round));
    TreeNode ending = shapes.choice(shapes.test(ranOut.read().expr()), shapes.constant(ifEmpty));
    return shapes.named(
        Branch.IF_THEN_ELSE, Detail.NONE, List.of(shapes.of(Mapping.INVERT, rounds), ending));
  }

  private TreeNode beginOnce(Cell begun) {
    begin.add(begun.write(Expr.literal(true)));
    return shapes.of(Chain.FALLBACK, shapes.isOn(begun), shapes.effects(true, begin));
  }

  // Each of these notes how to begin and how to take an item, and gives the test for a next one.

  private Expr fromLiteral() {
    String text = String.valueOf(ports.raw("queue").constant());
    return fromArray(
        context.literals().of(text, arrayType, ports.use("queue"), node.origin()).expr());
  }

  private Expr fromKey(Cell source) {
    Cell kept = context.cells().own("items", arrayType, null);
    begin.add(kept.write(Expr.call(source.key(), "orElse", Expr.literal(null))));
    return Expr.binary(kept.isSet(), "&&", fromArray(kept.read().expr()));
  }

  private Expr fromArray(Expr items) {
    Cell index = context.cells().own("index", types.of(TypeKind.INT), null);
    begin.add(index.write(Expr.literal(0)));
    deliver(new Expr.Index(items, index.read().expr())).ifPresent(take::add);
    take.add(index.write(Expr.binary(index.read().expr(), "+", Expr.literal(1))));
    return Expr.binary(index.read().expr(), "<", new Expr.Member(items, "length"));
  }

  private Expr fromQueue(Cell source) {
    requireQueue(source);
    Expr next = Expr.call(source.read().expr(), "remove");
    take.add(deliver(next).orElse(next));
    return Expr.binary(source.isSet(), "&&", Expr.not(Expr.call(source.read().expr(), "isEmpty")));
  }

  private Optional<Expr> deliver(Expr next) {
    return node.attribute("value")
        .filter(text -> !text.isBlank())
        .map(text -> ports.requireCell("value"))
        .map(
            cell ->
                cell.write(
                    ports
                        .coercions("value")
                        .convert(Typed.of(next, item, false), cell.type)
                        .expr()));
  }

  private void requireQueue(Cell source) {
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
}
