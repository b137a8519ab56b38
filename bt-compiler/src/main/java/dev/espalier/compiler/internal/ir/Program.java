package dev.espalier.compiler.internal.ir;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The code of one tree.
 *
 * @param root the name of the routine that a tick begins with
 */
public record Program(
    String root, List<Routine> routines, List<Field> fields, List<Constant> constants) {

  public Program withRoutines(List<Routine> newRoutines) {
    return new Program(root, List.copyOf(newRoutines), fields, constants);
  }

  /** Every symbol that the code names. */
  public Set<Symbol> symbols() {
    Set<Symbol> symbols = new HashSet<>();
    routines.forEach(routine -> symbols.addAll(routine.code().symbols()));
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
