package dev.espalier.processor.front.dsl;

import com.sun.source.tree.ExpressionTree;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import java.util.function.UnaryOperator;

/** What an expression in a tree method stands for. */
sealed interface Value
    permits Value.Builder,
        Value.Built,
        Value.Decorators,
        Value.Test,
        Value.Data,
        Value.Several,
        Value.Closure,
        Value.Broken,
        Draft {

  /** The builder, for a robot or a part of one. */
  record Builder(Typed robot) implements Value {}

  /** A finished node. */
  record Built(Builder builder, Node node) implements Value {}

  /** Decorators that wait for their child, outermost first. */
  record Decorators(Builder builder, List<UnaryOperator<Node>> wrappers) implements Value {}

  /** A {@code when} that waits for its branch. */
  record Test(Builder builder, Node test, Origin origin) implements Value {}

  /** A constant, or an expression that leaves may copy. */
  record Data(Typed typed) implements Value {}

  /** The values that a for loop walks through. */
  record Several(List<Value> values, boolean isArray) implements Value {
    Several(List<Value> values) {
      this(values, true);
    }
  }

  /** A lambda or a method reference, with the variables that it sees. */
  record Closure(ExpressionTree tree, Frame frame) implements Value {}

  /** Stands for something that has had its error, and passes through everything in silence. */
  record Broken() implements Value {}
}
