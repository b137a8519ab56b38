package dev.espalier.processor.internal.dsl;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.processor.internal.resolve.Argument;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads from the arrays and lists that a tree method holds, which exist only at compile time. */
record Tables(Frame frame) {
  /** A table of items whose type Java infers: the nearest that they all have. */
  static Value.Table inferred(Workspace workspace, List<Value> items, List<Argument> types) {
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
    List<Value> held = new ArrayList<>(items);
    for (int i = 0; i < held.size(); i++) {
      if (held.get(i) instanceof Value.Data data) {
        Typed item = data.typed().seenAs(common).without(Set.of(Typed.Trait.CONSTANT_EXPRESSION));
        held.set(i, new Value.Data(isSure ? item : item.with(Typed.UNSURE)));
      }
    }
    return new Value.Table(held, common, false);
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

  private Optional<Value.Table> table(ExpressionTree written) {
    ExpressionTree tree = Expressions.unwrap(written);
    Value value = frame.local(tree).or(() -> part(tree)).orElse(null);
    return value instanceof Value.Table table ? Optional.of(table) : Optional.empty();
  }

  private Value length(Value.Table table) {
    return new Value.Data(Typed.constant(frame.scope().workspace(), table.values().size()));
  }

  private Value item(Value.Table table, ExpressionTree index) {
    if (!(new Expressions(frame.scope()).resolve(index).constant() instanceof Number number)) {
      throw BuilderMessages.INDEX_NOT_CONSTANT.reject(frame.origin(index));
    } else if (number.intValue() < 0 || number.intValue() >= table.values().size()) {
      throw BuilderMessages.BAD_INDEX.reject(frame.origin(index), table.values().size());
    }
    return table.values().get(number.intValue());
  }
}
