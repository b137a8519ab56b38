package dev.espalier.processor.internal.dsl;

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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A composite that can still get children. Adding one gives a new draft that shares the earlier
 * ones.
 */
final class Draft implements Value.Building {
  /** What the builder call said. */
  record Head(Kind kind, @Nullable String label, Origin origin, Shape shape) {}

  /** Makes the node's detail once the children are known, or refuses them. */
  interface Shape {
    Detail detail(List<Draft> children);
  }

  final Head head;
  private final Value.Builder builder;
  private final @Nullable Draft earlier;
  private final @Nullable TreeNode child;

  /**
   * What is said of the last child: the constant of a case, its weight, or whether a test latches.
   */
  final @Nullable Typed constant;

  private final long size;
  private @Nullable TreeNode finished;

  Draft(Value.Builder builder, Head head) {
    this(builder, head, null, null, null);
  }

  private Draft(
      Value.Builder builder,
      Head head,
      @Nullable Draft earlier,
      @Nullable TreeNode child,
      @Nullable Typed constant) {
    this.builder = builder;
    this.head = head;
    this.earlier = earlier;
    this.child = child;
    this.constant = constant;
    size = earlier == null || child == null ? 1 : earlier.size + child.size();
  }

  @Override
  public Value.Builder builder() {
    return builder;
  }

  @Override
  public Draft with(Value.Builder other) {
    return new Draft(other, head, earlier, child, constant);
  }

  Draft with(TreeNode next, @Nullable Typed forConstant, Origin at) {
    Draft longer = new Draft(builder, head, this, next, forConstant);
    Limits.check(longer.size, next.depth() + 1, at);
    return longer;
  }

  /** The draft after each child, in order. */
  List<Draft> steps() {
    Deque<Draft> steps = new ArrayDeque<>();
    for (Draft step = this; step.earlier != null; step = step.earlier) {
      steps.push(step);
    }
    return List.copyOf(steps);
  }

  TreeNode finish() {
    if (finished == null) {
      List<Draft> steps = steps();
      Traits traits = head.kind().traits();
      Limits.checkChildren(
          traits.word(),
          traits.shape().min,
          traits.shape().max,
          steps.size(),
          head.origin(),
          switch (traits.parameters()) {
            case LATCHES, CASES -> "add a branch with .when(..).";
            case WEIGHTS -> "add one with .option(..).";
            default -> "add a child with .condition(..), .action(..) or .child(..).";
          },
          "group some of them under a sequence.");
      finished =
          new TreeNode(
              head.kind(),
              head.shape().detail(steps),
              head.label(),
              steps.stream().map(step -> Objects.requireNonNull(step.child)).toList(),
              head.origin());
    }
    return finished;
  }
}
