package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads from the arrays and lists that a tree method holds, which exist only at compile time. */
record Tables(Frame frame) {
  /** A table of items whose type Java infers: the nearest that they all have. */
  static Value.Several inferred(Workspace workspace, List<Value> items, List<Argument> types) {
    List<TypeMirror> known =
        types.stream()
            .flatMap(argument -> Stream.ofNullable(argument.type()))
            .filter(type -> type.getKind() != TypeKind.NULL)
            .map(workspace::boxed)
            .toList();
    TypeMirror common =
        known.stream()
            .reduce(workspace::commonSupertype)
            .orElse(workspace.type("java.lang.Object"));
    boolean isSure =
        types.stream().noneMatch(Argument::isEstimated)
            && known.stream()
                .allMatch(type -> workspace.isLeastUpperBound(common, known.get(0), type));
    Set<Typed.Trait> doubts = isSure ? Set.of() : Typed.UNSURE;
    return new Value.Several(
        items.stream()
            .map(
                item ->
                    item instanceof Value.Data data
                        ? new Value.Data(
                            data.typed()
                                .seenAs(common)
                                .without(Set.of(Typed.Trait.CONSTANT_EXPRESSION))
                                .with(doubts))
                        : item)
            .toList(),
        common,
        false);
  }

  /** The item or the length that an expression takes from a table, if that is what it does. */
  Optional<Value> part(ExpressionTree tree) {
    if (tree instanceof ArrayAccessTree access) {
      return table(access.getExpression()).map(table -> item(table, access.getIndex()));
    } else if (tree instanceof MemberSelectTree select
        && select.getIdentifier().contentEquals("length")) {
      return table(select.getExpression()).map(this::length);
    } else if (tree instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select) {
      return switch (select.getIdentifier() + "/" + call.getArguments().size()) {
        case "size/0" -> table(select.getExpression()).map(this::length);
        case "get/1" ->
            table(select.getExpression()).map(table -> item(table, call.getArguments().get(0)));
        default -> Optional.empty();
      };
    }
    return Optional.empty();
  }

  private Optional<Value.Several> table(ExpressionTree written) {
    ExpressionTree tree = Expressions.unwrap(written);
    return frame
        .local(tree)
        .or(() -> part(tree))
        .filter(Value.Several.class::isInstance)
        .map(Value.Several.class::cast);
  }

  private Value length(Value.Several table) {
    return new Value.Data(Typed.constant(frame.scope().workspace(), table.values().size()));
  }

  private Value item(Value.Several table, ExpressionTree index) {
    if (!(new Expressions(frame.scope()).resolve(index).constant() instanceof Number number)) {
      throw Problem.NOT_CONSTANT.reject(
          frame.origin(index),
          "This index",
          "to choose at run time, keep the table in a static final constant.");
    } else if (number.intValue() < 0 || number.intValue() >= table.values().size()) {
      throw Problem.BAD_COUNT.reject(
          frame.origin(index),
          "This index is outside the array.",
          "keep it below " + table.values().size() + ".");
    }
    return table.values().get(number.intValue());
  }
}
