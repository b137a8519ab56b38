package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.ExpressionTree;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What an expression in a tree method stands for. */
sealed interface Value {
  /** The builder, or something that it has made. */
  sealed interface Building extends Value permits Builder, Built, OpenDecorators, Test, Draft {
    Builder builder();

    /** The same, for code that knows the robot by another type. */
    Building with(Builder other);
  }

  /** The builder, for a robot or a part of one. */
  record Builder(Typed robot) implements Building {
    @Override
    public Builder builder() {
      return this;
    }

    @Override
    public Building with(Builder other) {
      return other;
    }
  }

  /** A finished node. */
  record Built(Builder builder, TreeNode node) implements Building {
    @Override
    public Building with(Builder other) {
      return new Built(other, node);
    }
  }

  /** Decorators that wait for their child, outermost first. */
  record OpenDecorators(Builder builder, List<UnaryOperator<TreeNode>> wrappers)
      implements Building {
    @Override
    public Building with(Builder other) {
      return new OpenDecorators(other, wrappers);
    }
  }

  /** A {@code when} that waits for its branch. */
  record Test(Builder builder, TreeNode test, Origin origin) implements Building {
    @Override
    public Building with(Builder other) {
      return new Test(other, test, origin);
    }
  }

  /** A constant, or an expression that leaves may copy. */
  record Data(Typed typed) implements Value {}

  /** An array or a list, whose items are known. */
  record Table(List<Value> values, TypeMirror itemType, boolean isArray) implements Value {}

  /**
   * A lambda or a method reference, with the variables that it sees.
   *
   * @param target the type that it was written for, which gives its parameters theirs; none if it
   *     is written as the argument of a builder call
   * @param seenAs the type of the variable that holds it now, which gives its result a type
   */
  record Closure(
      ExpressionTree tree, Frame frame, @Nullable TypeMirror target, @Nullable TypeMirror seenAs)
      implements Value {
    Origin origin() {
      return frame.origin(tree);
    }
  }

  /** Stands for something whose error has been reported. No use of it gives another. */
  record Broken() implements Value {}
}
