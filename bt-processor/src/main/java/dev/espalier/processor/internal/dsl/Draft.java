package dev.espalier.processor.internal.dsl;

import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Limits;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A composite that can still get children. Adding one gives a new draft that shares the others. */
final class Draft implements Value.Building {
  /**
   * What the builder call said.
   *
   * @param detail makes the node's detail once the children are known, or refuses them
   */
  record Head(Kind kind, @Nullable String label, Origin origin, Function<Draft, Detail> detail) {}

  /**
   * A child, linked to the one before it.
   *
   * @param constant its case, its weight, or whether it is a test that latches
   * @param size that of the composite so far
   */
  record Link(@Nullable Link earlier, TreeNode child, @Nullable Typed constant, long size) {}

  final Head head;
  private final Value.Builder builder;
  private final @Nullable Link last;
  private @Nullable TreeNode finished;

  Draft(Value.Builder builder, Head head, @Nullable Link last) {
    this.builder = builder;
    this.head = head;
    this.last = last;
  }

  @Override
  public Value.Builder builder() {
    return builder;
  }

  @Override
  public Draft with(Value.Builder other) {
    return new Draft(other, head, last);
  }

  Draft with(TreeNode child, @Nullable Typed constant, Origin at) {
    long size = (last == null ? 1 : last.size) + child.size();
    Limits.check(size, child.depth() + 1, at);
    return new Draft(builder, head, new Link(last, child, constant, size));
  }

  private Stream<Link> links() {
    Deque<Link> links = new ArrayDeque<>();
    for (Link link = last; link != null; link = link.earlier) {
      links.push(link);
    }
    return links.stream();
  }

  List<TreeNode> children() {
    return links().map(Link::child).toList();
  }

  List<Typed> constants() {
    return links().flatMap(link -> Stream.ofNullable(link.constant)).toList();
  }

  <T> List<T> constants(Class<T> type) {
    return constants().stream().map(Typed::constant).map(type::cast).toList();
  }

  TreeNode finish() {
    if (finished == null) {
      List<TreeNode> children = children();
      Traits traits = head.kind.traits();
      Limits.checkChildren(
          traits.word(),
          traits.shape().min,
          traits.shape().max,
          children.size(),
          head.origin,
          switch (traits.parameters()) {
            case LATCHES, CASES -> BuilderMessages.ADD_BRANCH;
            case WEIGHTS -> BuilderMessages.ADD_OPTION;
            default -> BuilderMessages.ADD_CHILD;
          },
          BuilderMessages.GROUP_CHILDREN);
      finished =
          new TreeNode(head.kind, head.detail.apply(this), head.label, children, head.origin);
    }
    return finished;
  }
}
