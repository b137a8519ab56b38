package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Writes the body of one method. */
final class StmtWriter {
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
    writer.write(routine.body());
    return writer.out.build();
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
      branch(s);
    } else if (code instanceof Stmt.Let s) {
      let(s);
    } else if (code instanceof Stmt.Block s) {
      labelled(s.label(), "", s.body());
    } else if (code instanceof Stmt.Loop s) {
      labelled(s.label(), "while (true) ", s.body());
    } else if (code instanceof Stmt.Switch s) {
      choice(s);
    } else if (code instanceof Stmt.Break s) {
      out.add("break ").add(nameOf(s.label())).end(";");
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

  private void branch(Stmt.If branch) {
    out.add("if (");
    expressions.write(branch.test());
    out.add(") ");
    boolean hasElse = !branch.otherwise().isEmpty();
    if (!hasElse && (branch.then() instanceof Stmt.Jump || branch.then() instanceof Stmt.Run)) {
      write(branch.then());
      return;
    }
    braces(branch.then());
    if (hasElse) {
      out.add(" else ");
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

  private void choice(Stmt.Switch choice) {
    out.add("switch (");
    expressions.write(choice.subject());
    out.add(") ");
    int outerVariables = open();
    for (int i = 0; i < choice.cases().size(); i++) {
      boolean isLast = i == choice.cases().size() - 1;
      out.add(isLast ? "default" : "case " + (choice.first() + i)).end(":").indent(1);
      write(choice.cases().get(i));
      if (!isLast && Flow.of(choice.cases().get(i)).completes()) {
        out.end("// fall through");
      }
      out.indent(-1);
    }
    close(outerVariables);
    out.end("");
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
