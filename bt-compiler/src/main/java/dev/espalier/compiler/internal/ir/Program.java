package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The code of one tree.
 *
 * @param root the name of the routine that a tick begins with
 */
public record Program(String root, List<Routine> routines, List<Field> fields) {

  public Program withRoutines(List<Routine> newRoutines) {
    return new Program(root, List.copyOf(newRoutines), fields);
  }

  /** Every symbol that the code names, in the order of their first use. */
  public Set<Symbol> symbols() {
    Set<Symbol> symbols = new LinkedHashSet<>();
    Consumer<Stmt> labels =
        code -> {
          if (code instanceof Stmt.Switch choice) {
            IntStream.range(choice.first(), choice.first() + choice.cases().size())
                .mapToObj(choice.names()::get)
                .filter(Objects::nonNull)
                .forEach(symbols::add);
          }
        };
    Consumer<Expr> names =
        expr -> {
          if (expr instanceof Expr.Ref ref) {
            symbols.add(ref.symbol());
          }
        };
    routines.forEach(routine -> routine.code().walk(labels, names));
    return symbols;
  }

  /** How many methods the class declares or calls, and how many fields of others it names. */
  public int members() {
    Set<String> names = new HashSet<>();

    for (Routine routine : routines) {
      names.add(routine.name());
      for (Expr part : routine.code().all(Expr.class).toList()) {
        if (part instanceof Expr.Call call) {
          names.add(call.method());
        } else if (part instanceof Expr.Member member) {
          names.add(member.name());
        }
      }
    }
    return names.size();
  }
}
