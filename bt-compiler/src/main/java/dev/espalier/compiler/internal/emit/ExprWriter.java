package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes expressions, with parentheses wherever a reader would have to think about precedence. */
public final class ExprWriter {
  private static final Set<String> LOGICAL = Set.of("&&", "||");
  private static final Set<String> COMPARISONS = Set.of("==", "!=", "<", "<=", ">", ">=");

  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");

  private final Code out;
  private final Qualifiers qualifiers;

  ExprWriter(Code out, Qualifiers qualifiers) {
    this.qualifiers = qualifiers;
    this.out = out;
  }

  public static CodeBlock code(Expr expr) {
    return code(expr, new Qualifiers());
  }

  static CodeBlock code(Expr expr, Qualifiers qualifiers) {
    Code out = new Code();
    new ExprWriter(out, qualifiers).write(expr.spelledOut());
    return out.build();
  }

  void write(Expr expr) {
    if (expr instanceof Expr.Literal e) {
      out.add(qualifiers.placeOf(e, literal(e.value())));
    } else if (expr instanceof Expr.Ref e) {
      out.add(qualifiers.placeOf(e.symbol().name(), e.symbol().name()));
    } else if (expr instanceof Expr.TypeRef e) {
      out.add(e.type());
    } else if (expr instanceof Expr.Member e) {
      if (e.name().equals("class")) {
        write(e.target());
      } else {
        qualifier(e.target());
      }
      out.add(".").add(e.name());
    } else if (expr instanceof Expr.Call e) {
      if (e.target() != null) {
        qualifier(e.target());
        out.add(".");
      }
      typeArguments(e.typeArguments());
      out.add(e.method());
      list("(", e.arguments(), ")");
    } else if (expr instanceof Expr.Index e) {
      primary(e.array());
      out.add("[");
      write(e.index());
      out.add("]");
    } else if (expr instanceof Expr.Prefix e) {
      out.add(e.operator());
      primary(e.operand());
    } else if (expr instanceof Expr.Postfix e) {
      primary(e.operand());
      out.add(e.operator());
    } else if (expr instanceof Expr.Binary e) {
      operand(e.left(), e, true);
      out.add(" ").add(e.operator()).add(" ");
      operand(e.right(), e, false);
    } else if (expr instanceof Expr.Conditional e) {
      enclosed(e.test(), isCompound(e.test()));
      out.add(" ? ");
      enclosed(e.whenTrue(), isCompound(e.whenTrue()));
      out.add(" : ");
      enclosed(e.whenFalse(), isCompound(e.whenFalse()));
    } else if (expr instanceof Expr.Cast e) {
      out.add("(").add(e.type()).add(") ");
      primary(e.operand());
    } else if (expr instanceof Expr.InstanceOf e) {
      primary(e.operand());
      out.add(" instanceof ").add(e.type());
    } else if (expr instanceof Expr.New e) {
      out.add("new ").add(e.type());
      if (e.type() instanceof ArrayTypeName) {
        list(" {", e.arguments(), "}");
      } else {
        list("(", e.arguments(), ")");
      }
    }
  }

  private void typeArguments(List<TypeName> types) {
    for (int i = 0; i < types.size(); i++) {
      out.add(i == 0 ? "<" : ", ").add(types.get(i)).add(i == types.size() - 1 ? ">" : "");
    }
  }

  private void list(String open, List<Expr> items, String close) {
    out.add(open);
    for (int i = 0; i < items.size(); i++) {
      out.add(i == 0 ? "" : ", ");
      write(items.get(i));
    }
    out.add(close);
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

  private void qualifier(Expr target) {
    if (target instanceof Expr.TypeRef owner) {
      qualifiers.write(owner.type(), out);
    } else {
      primary(target);
    }
  }

  private void primary(Expr expr) {
    boolean signed =
        expr instanceof Expr.Literal e && "-(".indexOf(literal(e.value()).charAt(0)) >= 0;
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
    out.add(inParentheses ? "(" : "");
    write(expr);
    out.add(inParentheses ? ")" : "");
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
