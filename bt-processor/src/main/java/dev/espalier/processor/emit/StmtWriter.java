package dev.espalier.processor.emit;

import static dev.espalier.processor.ir.Statements.NOTHING;

import com.palantir.javapoet.CodeBlock;
import dev.espalier.processor.ir.Flow;
import dev.espalier.processor.ir.Label;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Writes the body of one method. */
final class StmtWriter {
  private final CodeBlock.Builder out = CodeBlock.builder();
  private final ExprWriter expressions = new ExprWriter(out);
  private final Map<Label, String> labels = new HashMap<>();
  private final Set<String> labelsInScope = new HashSet<>();

  private StmtWriter() {}

  static CodeBlock code(Stmt body) {
    StmtWriter writer = new StmtWriter();
    writer.write(body);
    return writer.out.build();
  }

  private void write(Stmt code) {
    if (code instanceof Stmt.Seq) {
      code.parts().forEach(this::write);
    } else if (code instanceof Stmt.Comment s) {
      out.add("// $L\n", JavaText.comment(s.text()));
    } else if (code instanceof Stmt.Run s) {
      line("", s.effect());
    } else if (code instanceof Stmt.If s) {
      branch(s);
    } else if (code instanceof Stmt.Let s) {
      out.add("$T $L", s.local().type(), s.local().name());
      line(" = ", s.value());
      write(s.body());
    } else if (code instanceof Stmt.Block s) {
      labelled(s.label(), "", s.body());
    } else if (code instanceof Stmt.Loop s) {
      labelled(s.label(), "while (true) ", s.body());
    } else if (code instanceof Stmt.Switch s) {
      choice(s);
    } else if (code instanceof Stmt.Break s) {
      out.add("break $L;\n", labels.get(s.label()));
    } else if (code instanceof Stmt.Continue s) {
      out.add("continue $L;\n", labels.get(s.label()));
    } else if (code instanceof Stmt.Return s) {
      line("return ", s.value());
    } else if (code instanceof Stmt.Throw s) {
      line("throw ", s.exception());
    } else {
      throw new IllegalArgumentException("Not packed: " + code);
    }
  }

  private void line(String lead, Expr expr) {
    out.add(lead);
    expressions.write(expr);
    out.add(";\n");
  }

  private void branch(Stmt.If branch) {
    out.add("if (");
    expressions.write(branch.test());
    out.add(") ");
    boolean hasElse = !branch.otherwise().equals(NOTHING);
    if (!hasElse && (branch.then() instanceof Stmt.Jump || branch.then() instanceof Stmt.Run)) {
      write(branch.then());
      return;
    }
    braces(branch.then());
    if (hasElse) {
      out.add(" else ");
      braces(branch.otherwise());
    }
    out.add("\n");
  }

  private void labelled(Label label, String lead, Stmt body) {
    String name = label.name();
    for (int n = 2; SourceVersion.isKeyword(name) || !labelsInScope.add(name); n++) {
      name = label.name() + n;
    }
    labels.put(label, name);
    out.add("$L: $L", name, lead);
    braces(body);
    out.add("\n");
    labelsInScope.remove(name);
  }

  private void choice(Stmt.Switch choice) {
    out.add("switch (");
    expressions.write(choice.subject());
    out.add(") {\n").indent();
    for (int i = 0; i < choice.cases().size(); i++) {
      boolean isLast = i == choice.cases().size() - 1;
      out.add("$L:\n", isLast ? "default" : "case " + (choice.first() + i)).indent();
      write(choice.cases().get(i));
      if (!isLast && Flow.of(choice.cases().get(i)).completes()) {
        out.add("// fall through\n");
      }
      out.unindent();
    }
    out.unindent().add("}\n");
  }

  private void braces(Stmt body) {
    out.add("{\n").indent();
    write(body);
    out.unindent().add("}");
  }
}
