package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
final class ItemLoop extends ElementCompiler {
  private final TypeMirror item;
  private final TypeMirror arrayType;
  private final List<Expr> begin = new ArrayList<>();
  private final List<Expr> take = new ArrayList<>();

  ItemLoop(Context context, XmlNode node, Sort sort) {
    super(context, node);
    item = types.item(sort);
    arrayType = types.workspace.types().getArrayType(item);
  }

  /** In a held slot it goes on where it was, until its parent ends. */
  TreeNode around(TreeNode child, @Nullable HeldSlot slot) {
    Cell source = ports.cell("queue").orElse(null);
    Expr hasNext =
        source == null
            ? fromLiteral()
            : types.same(source.type, arrayType) ? fromKey(source) : fromQueue(source);
    Cell ranOut = context.cells().own("ranOut", types.of(TypeKind.BOOLEAN), null);
    Outcome ifEmpty = ports.outcome("if_empty", Outcome.SUCCESS);
    TreeNode round =
        factory.choice(
            factory.test(hasNext),
            factory.inOrder(factory.effects(true, take), child),
            ifEmpty == Outcome.RUNNING
                ? factory.constant(Outcome.SUCCESS)
                : factory.effects(false, List.of(ranOut.write(Expr.literal(true)))));
    TreeNode rounds =
        factory.inOrder(
            factory.set(ranOut, false),
            slot == null ? factory.effects(true, begin) : beginOnce(slot.flag("begun")),
            factory.of(Mapping.UNTIL_FAILURE, round));
    TreeNode ending = factory.choice(factory.test(ranOut.read().expr()), factory.constant(ifEmpty));
    return factory.named(
        Branch.IF_THEN_ELSE, Detail.NONE, List.of(factory.of(Mapping.INVERT, rounds), ending));
  }

  private TreeNode beginOnce(Cell begun) {
    begin.add(begun.write(Expr.literal(true)));
    return factory.of(Chain.FALLBACK, factory.isOn(begun), factory.effects(true, begin));
  }

  // Each of these notes how to begin and how to take an item, and gives the test for a next one.

  private Expr fromLiteral() {
    String text = String.valueOf(ports.raw("queue").constant());
    return fromArray(ports.parse("queue", text, arrayType).expr());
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
    if (node.attribute("value").orElse("").isBlank()) {
      return Optional.empty();
    }
    Cell cell = ports.requireCell("value");
    Typed value = ports.coercions("value").convert(Typed.of(next, item, false), cell.type);
    return Optional.of(cell.write(value.expr()));
  }

  private void requireQueue(Cell source) {
    TypeName boxed = TypeName.get(item).box();
    boolean fits =
        types.workspace.as(source.type, ClassName.get(Queue.class)).stream()
            .flatMap(queue -> queue.getTypeArguments().stream())
            .anyMatch(held -> TypeName.get(types.workspace.known(held)).equals(boxed));
    if (!fits) {
      String given = PortTypes.brief(source.type);
      throw XmlMessages.NOT_A_QUEUE.reject(
          node.origin(), ports.use("queue"), PortTypes.brief(item), given, source.name);
    }
  }
}
