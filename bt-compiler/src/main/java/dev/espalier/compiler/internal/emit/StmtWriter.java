package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Writes the body of one method. */
final class StmtWriter {
  private static final String STATUS = "status";
  private static final int MAX_DECLARATIONS = 5;

  private final Code out = new Code();
  private final ExprWriter expressions;
  private final Map<Label, String> labels = new HashMap<>();
  private final Set<String> labelsInScope = new HashSet<>();
  private final List<String> variablesInScope = new ArrayList<>();

  private StmtWriter(Qualifiers qualifiers) {
    expressions = new ExprWriter(out, qualifiers);
  }

  static CodeBlock code(Routine routine, Qualifiers qualifiers) {
    StmtWriter writer = new StmtWriter(qualifiers);
    routine.parameters().forEach(parameter -> writer.variablesInScope.add(parameter.name()));
    writer.declareOften(routine.body());
    writer.write(routine.body());
    return writer.out.build();
  }

  /**
   * Each declaration takes room in the class file, so a variable that many nodes use gets just one.
   */
  private void declareOften(Stmt body) {
    List<Local> results = new ArrayList<>();
    body.walk(
        code -> {
          if (code instanceof Stmt.Let let
              && let.local().type().equals(Library.STATUS)
              && let.local().name().equals(STATUS)) {
            results.add(let.local());
          }
        },
        expr -> {});
    if (results.size() > MAX_DECLARATIONS && !variablesInScope.contains(STATUS)) {
      variablesInScope.add(STATUS);
      out.add(Library.STATUS).end(" " + STATUS + " = null;");
    }
  }

  private void write(Stmt code) {
    if (code instanceof Stmt.Seq) {
      for (Stmt part : code.parts()) {
        write(part);
      }
    } else if (code instanceof Stmt.Comment s) {
      out.add("// ").end(JavaText.comment(s.text()));
    } else if (code instanceof Stmt.Run s) {
      line("", s.effect());
    } else if (code instanceof Stmt.If s) {
      branch(s, false);
    } else if (code instanceof Stmt.Let s) {
      let(s);
    } else if (code instanceof Stmt.Block s
        && s.body() instanceof Stmt.Switch choice
        && isPlainSwitch(choice)) {
      labels.put(s.label(), "");
      choice(choice);
    } else if (code instanceof Stmt.Block s) {
      labelled(s.label(), "", s.body());
    } else if (code instanceof Stmt.Loop s) {
      labelled(s.label(), "while (true) ", s.body());
    } else if (code instanceof Stmt.Switch s) {
      choice(s);
    } else if (code instanceof Stmt.Break s) {
      out.add(("break " + nameOf(s.label())).strip()).end(";");
    } else if (code instanceof Stmt.Continue s) {
      out.add("continue ").add(nameOf(s.label())).end(";");
    } else if (code instanceof Stmt.Return s) {
      line("return ", s.value());
    } else if (code instanceof Stmt.Throw s) {
      line("throw ", s.exception());
    } else {
      throw new IllegalArgumentException("Not packed: " + code);
    }
  }

  private String nameOf(Label label) {
    return Objects.requireNonNull(labels.get(label));
  }

  private void line(String lead, Expr expr) {
    out.add(lead);
    expressions.write(expr);
    out.end(";");
  }

  private void let(Stmt.Let let) {
    Local local = let.local();
    if (!variablesInScope.contains(local.name())) {
      variablesInScope.add(local.name());
      out.add(local.type()).add(" ");
    }
    out.add(local.name());
    line(" = ", let.value());
    write(let.body());
  }

  private void branch(Stmt.If branch, boolean isElse) {
    out.add("if (");
    expressions.write(branch.test());
    out.add(") ");
    boolean hasElse = !branch.otherwise().isEmpty();
    if (!hasElse
        && !isElse
        && (branch.then() instanceof Stmt.Jump || branch.then() instanceof Stmt.Run)) {
      write(branch.then());
      return;
    }
    braces(branch.then());
    if (hasElse) {
      out.add(" else ");
      if (branch.otherwise() instanceof Stmt.If next) {
        branch(next, true);
        return;
      }
      braces(branch.otherwise());
    }
    out.end("");
  }

  private void labelled(Label label, String lead, Stmt body) {
    String name = label.name();
    for (int n = 2; SourceVersion.isKeyword(name) || !labelsInScope.add(name); n++) {
      name = label.name() + n;
    }
    labels.put(label, name);
    out.add(name).add(": ").add(lead);
    braces(body);
    out.end("");
    labelsInScope.remove(name);
  }

  /**
   * Cases that are alike, and neither fall nor are fallen into, are written once. The last is the
   * default.
   */
  private void choice(Stmt.Switch choice) {
    List<List<Integer>> groups = new ArrayList<>();
    Map<Stmt, List<Integer>> alike = new HashMap<>();
    BitSet falls = new BitSet();
    int last = choice.cases().size() - 1;
    for (int i = 0; i <= last; i++) {
      Stmt code = choice.cases().get(i);
      falls.set(i, Flow.of(code).completes());
      boolean isApart = !falls.get(i) && (i == 0 || !falls.get(i - 1));
      List<Integer> group =
          isApart ? alike.computeIfAbsent(code, key -> new ArrayList<>()) : new ArrayList<>();
      if (i == last) {
        groups.removeIf(other -> other.equals(group));
      }
      if (group.isEmpty() || i == last) {
        groups.add(group);
      }
      group.add(i);
    }
    out.add("switch (");
    expressions.write(choice.subject());
    out.add(") ");
    int outerVariables = open();
    for (List<Integer> group : groups) {
      int first = group.get(0);
      if (group.contains(last)) {
        out.end("default:");
      } else {
        group.forEach(i -> caseLabel(choice, choice.first() + i));
      }
      out.indent(1);
      write(choice.cases().get(first));
      if (first < last && falls.get(first)) {
        out.end("// fall through");
      }
      out.indent(-1);
    }
    close(outerVariables);
    out.end("");
  }

  private void caseLabel(Stmt.Switch choice, int value) {
    Constant name = choice.names().get(value);
    out.add("case ");
    expressions.write(name == null ? Expr.literal(value) : Expr.ref(name));
    out.end(":");
  }

  /** A switch that holds no other, and no loop, can be left without a label. */
  private static boolean isPlainSwitch(Stmt code) {
    List<Stmt> breakable = new ArrayList<>();
    code.walk(
        statement -> {
          if (statement instanceof Stmt.Switch || statement instanceof Stmt.Loop) {
            breakable.add(statement);
          }
        },
        expr -> {});
    return breakable.size() == 1;
  }

  private void braces(Stmt body) {
    int outerVariables = open();
    write(body);
    close(outerVariables);
  }

  private int open() {
    out.end("{").indent(1);
    return variablesInScope.size();
  }

  private void close(int outerVariables) {
    variablesInScope.subList(outerVariables, variablesInScope.size()).clear();
    out.indent(-1).add("}");
  }
}
