package dev.espalier.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.espalier.processor.model.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes expressions, with parentheses wherever a reader would have to think about precedence. */
public final class ExprWriter {
  private static final Set<String> LOGICAL = Set.of("&&", "||");
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");

  private final CodeBlock.Builder out;

  ExprWriter(CodeBlock.Builder out) {
    this.out = out;
  }

  public static CodeBlock code(Expr expr) {
    CodeBlock.Builder out = CodeBlock.builder();
    new ExprWriter(out).write(expr);
    return out.build();
  }

  void write(Expr expr) {
    if (expr instanceof Expr.Literal e) {
      text(literal(e.value()));
    } else if (expr instanceof Expr.Ref e) {
      text(e.symbol().name());
    } else if (expr instanceof Expr.TypeRef e) {
      out.add("$T", e.type());
    } else if (expr instanceof Expr.Member e) {
      primary(e.target());
      text("." + e.name());
    } else if (expr instanceof Expr.Call e) {
      if (e.target() != null) {
        primary(e.target());
        text(".");
      }
      if (!e.typeArguments().isEmpty()) {
        out.add(
            "<$L>",
            e.typeArguments().stream()
                .map(type -> CodeBlock.of("$T", type))
                .collect(CodeBlock.joining(", ")));
      }
      text(e.method());
      arguments(e.arguments());
    } else if (expr instanceof Expr.Index e) {
      primary(e.array());
      text("[");
      write(e.index());
      text("]");
    } else if (expr instanceof Expr.Prefix e) {
      text(e.operator());
      primary(e.operand());
    } else if (expr instanceof Expr.Postfix e) {
      primary(e.operand());
      text(e.operator());
    } else if (expr instanceof Expr.Binary e) {
      operand(e.left(), e, true);
      text(" " + e.operator() + " ");
      operand(e.right(), e, false);
    } else if (expr instanceof Expr.Conditional e) {
      enclosed(e.test(), isCompound(e.test()));
      text(" ? ");
      enclosed(e.whenTrue(), isCompound(e.whenTrue()));
      text(" : ");
      enclosed(e.whenFalse(), isCompound(e.whenFalse()));
    } else if (expr instanceof Expr.Cast e) {
      out.add("($T) ", e.type());
      primary(e.operand());
    } else if (expr instanceof Expr.InstanceOf e) {
      primary(e.operand());
      out.add(" instanceof $T", e.type());
    } else if (expr instanceof Expr.New e) {
      out.add("new $T", e.type());
      arguments(e.arguments());
    }
  }

  private void arguments(List<Expr> arguments) {
    text("(");
    for (int i = 0; i < arguments.size(); i++) {
      text(i == 0 ? "" : ", ");
      write(arguments.get(i));
    }
    text(")");
  }

  private void operand(Expr operand, Expr.Binary of, boolean isLeft) {
    boolean plain =
        of.assigns()
            || (operand instanceof Expr.Binary inner
                && ((isLeft && inner.operator().equals(of.operator()))
                    || (LOGICAL.contains(of.operator()) && COMPARISONS.contains(inner.operator()))
                    || (COMPARISONS.contains(of.operator())
                        && ARITHMETIC.contains(inner.operator()))));
    enclosed(operand, !plain && isCompound(operand));
  }

  private void primary(Expr expr) {
    boolean signed = expr instanceof Expr.Literal e && literal(e.value()).matches("[-(].*");
    enclosed(
        expr,
        signed || isCompound(expr) || expr instanceof Expr.Prefix || expr instanceof Expr.Cast);
  }

  private static boolean isCompound(Expr expr) {
    return expr instanceof Expr.Binary
        || expr instanceof Expr.Conditional
        || expr instanceof Expr.InstanceOf;
  }

  private void enclosed(Expr expr, boolean inParentheses) {
    text(inParentheses ? "(" : "");
    write(expr);
    text(inParentheses ? ")" : "");
  }

  private void text(String text) {
    if (!text.isEmpty()) {
      out.add("$L", text);
    }
  }

  private static String literal(@Nullable Object value) {
    if (value instanceof String text) {
      return JavaText.quoted(text, '"');
    } else if (value instanceof Character c) {
      return JavaText.quoted(c.toString(), '\'');
    } else if (value instanceof Long number) {
      return String.format(Locale.ROOT, "%,dL", number).replace(',', '_');
    } else if (value instanceof Float number) {
      return Float.isFinite(number)
          ? number + "f"
          : "((float) " + literal(number.doubleValue()) + ")";
    } else if (value instanceof Double number && !Double.isFinite(number)) {
      return "(" + (number.isNaN() ? 0 : Math.signum(number)) + " / 0.0)";
    } else if (value instanceof Byte || value instanceof Short) {
      return (value instanceof Byte ? "(byte) " : "(short) ") + value;
    }
    return String.valueOf(value);
  }
}
