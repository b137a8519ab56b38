package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.SourceFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives the uses of a subtree one method, where their code differs only in positions of a cursor,
 * literals and enum constants. Those become parameters, which the JIT folds again wherever it
 * inlines the method.
 */
final class Sharing {
  private static final int MAX_PARAMETERS = 12;
  private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");
  private static final Expr GAP = Expr.literal(null);

  /** A method, and the values in its code that may differ from those of another use. */
  private record Use(Routine method, List<Expr> values) {}

  /** By the name of each method that is gone, the call that takes its place. */
  private final Map<String, Expr> calls = new HashMap<>();

  private final List<Routine> done = new ArrayList<>();

  private final SourceFacts facts;

  private Sharing(SourceFacts facts) {
    this.facts = facts;
  }

  static Program share(Program program, SourceFacts facts) {
    List<Routine> open =
        new ArrayList<>(program.routines().stream().filter(Sharing::isUse).toList());
    if (open.isEmpty()) {
      return program;
    }
    Sharing sharing = new Sharing(facts);
    // The innermost come first, since their callers are alike only once they call the same method.
    while (!open.isEmpty()) {
      Set<String> names = open.stream().map(Routine::name).collect(Collectors.toSet());
      Map<Boolean, List<Routine>> byWaiting =
          open.stream()
              .collect(
                  Collectors.partitioningBy(
                      method ->
                          method
                              .body()
                              .all(Expr.Call.class)
                              .anyMatch(
                                  call -> call.target() == null && names.contains(call.method()))));
      sharing.merge(Objects.requireNonNull(byWaiting.get(false)));
      open = Objects.requireNonNull(byWaiting.get(true));
    }
    Stream<Routine> others =
        program.routines().stream()
            .filter(routine -> !isUse(routine))
            .map(routine -> routine.map(sharing::redirected));
    return program.withRoutines(Stream.concat(others, sharing.done.stream()).toList());
  }

  private static boolean isUse(Routine routine) {
    return routine.use() == Routine.Use.REUSED;
  }

  private void merge(List<Routine> methods) {
    Map<List<Object>, List<Use>> byShape = new LinkedHashMap<>();
    for (Routine original : methods) {
      Routine method = original.map(this::redirected);
      List<Expr> values = new ArrayList<>();
      Stmt gapped =
          replace(
              method.body(),
              value -> {
                values.add(value);
                return new Expr.TypeRef(typeOf(value));
              });
      byShape
          .computeIfAbsent(shape(gapped), shape -> new ArrayList<>())
          .add(new Use(method, values));
    }
    byShape.values().forEach(this::share);
  }

  private void share(List<Use> uses) {
    Routine first = uses.get(0).method;
    Map<List<Expr>, Local> parameters = new LinkedHashMap<>();
    List<Expr> general = new ArrayList<>();
    for (int i = 0; i < uses.get(0).values.size(); i++) {
      int index = i;
      general.add(general(uses.stream().map(use -> use.values.get(index)).toList(), parameters));
    }
    if (uses.size() == 1 || parameters.size() > MAX_PARAMETERS) {
      uses.forEach(
          use -> done.add(Routine.of(use.method.name(), first.returns(), use.method.body())));
      return;
    }
    Iterator<Expr> next = general.iterator();
    Routine shared =
        Routine.of(
            first.name(),
            first.returns(),
            replace(first.body(), value -> next.next()),
            parameters.values().toArray(Local[]::new));
    done.add(shared);
    for (int i = 0; i < uses.size(); i++) {
      int use = i;
      calls.put(
          uses.get(i).method.name(),
          shared.invoke(
              parameters.keySet().stream().map(column -> column.get(use)).toArray(Expr[]::new)));
    }
  }

  /** What stands for a value that is this in each of the uses. */
  private static Expr general(List<Expr> column, Map<List<Expr>, Local> parameters) {
    if (column.stream().distinct().count() == 1) {
      return column.get(0);
    }
    boolean isPosition = column.get(0) instanceof Expr.Ref;
    for (Map.Entry<List<Expr>, Local> parameter : parameters.entrySet()) {
      List<Expr> other = parameter.getKey();
      if (isPosition && other.get(0) instanceof Expr.Ref) {
        int[] offsets =
            IntStream.range(0, column.size())
                .map(use -> number(column.get(use)) - number(other.get(use)))
                .distinct()
                .toArray();
        if (offsets.length == 1) {
          Expr position = ref(parameter.getValue());
          return offsets[0] == 0
              ? position
              : Expr.binary(
                  position, offsets[0] > 0 ? "+" : "-", Expr.literal(Math.abs(offsets[0])));
        }
      }
    }
    String stem = isPosition ? "position" : "argument";
    long taken =
        parameters.values().stream().filter(other -> other.name().startsWith(stem)).count();
    String name = taken == 0 ? stem : stem + (taken + 1);
    return ref(
        parameters.computeIfAbsent(
            column, key -> new Local(name, isPosition ? TypeName.INT : typeOf(column.get(0)))));
  }

  private static int number(Expr position) {
    return ((Constant) ((Expr.Ref) position).symbol()).value();
  }

  /** Positions have a type apart, so that none is taken for a literal. */
  private static TypeName typeOf(Expr value) {
    if (value instanceof Expr.Member member) {
      return ((Expr.TypeRef) member.target()).type();
    }
    Object constant = value instanceof Expr.Literal literal ? literal.value() : null;
    TypeName type = constant == null ? TypeName.VOID : ClassName.get(constant.getClass());
    return type.isBoxedPrimitive() ? type.unbox() : type;
  }

  /** Replaces each value that a parameter could stand for without a change of meaning. */
  private Stmt replace(Stmt code, UnaryOperator<Expr> with) {
    return code.map(inner -> replace(inner, with), expr -> replace(expr, with));
  }

  private Expr replace(Expr expr, UnaryOperator<Expr> with) {
    if (expr instanceof Expr.Ref ref && ref.symbol() instanceof Constant) {
      return with.apply(expr);
    }
    boolean takesValues =
        expr instanceof Expr.Call
            || (expr instanceof Expr.Binary test && ORDERINGS.contains(test.operator()));
    Expr replaced =
        expr.mapOperands(
            operand ->
                takesValues
                        && isConstant(operand)
                        && !(expr instanceof Expr.Call call && operand.equals(call.target()))
                    ? with.apply(operand)
                    : replace(operand, with));
    if (expr instanceof Expr.Binary store
        && store.operator().equals("=")
        && store.right() instanceof Expr.Ref value
        && value.symbol() instanceof Constant
        && store.left() instanceof Expr.Ref target
        && target.symbol() instanceof Field cursor
        && !replaced.equals(expr)) {
      return Expr.binary(
          target, "=", new Expr.Cast(cursor.type(), ((Expr.Binary) replaced).right()));
    }
    return replaced;
  }

  private boolean isConstant(Expr value) {
    return value instanceof Expr.Member member
        ? member.target() instanceof Expr.TypeRef owner
            && facts.isEnumConstant(owner.type(), member.name())
        : value instanceof Expr.Literal literal && literal.value() != null;
  }

  /** What is equal for equal code, whichever nodes its labels and variables were made for. */
  private static List<Object> shape(Stmt code) {
    List<Object> shape = new ArrayList<>();
    Map<Label, Integer> labels = new HashMap<>();
    code.walk(
        statement -> {
          shape.addAll(List.of(statement.getClass(), statement.inner().size()));
          Label label = statement.label();
          if (label != null) {
            shape.add(labels.computeIfAbsent(label, key -> labels.size()));
          } else if (statement instanceof Stmt.Dispatch dispatch) {
            shape.addAll(dispatch.cases().keySet());
          }
        },
        expr ->
            shape.add(
                expr instanceof Expr.Ref ref && ref.symbol() instanceof Local local
                    ? local.name()
                    : expr.mapOperands(operand -> GAP)));
    return shape;
  }

  private Stmt redirected(Stmt code) {
    return code.map(
        this::redirected,
        expr ->
            expr instanceof Expr.Call call && call.target() == null
                ? calls.getOrDefault(call.method(), expr)
                : expr);
  }
}
