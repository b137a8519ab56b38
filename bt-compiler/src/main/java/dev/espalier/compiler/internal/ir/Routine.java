package dev.espalier.compiler.internal.ir;

import static dev.espalier.compiler.internal.model.Expr.call;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A method of the generated class.
 *
 * @param overrides whether {@code CompiledTree} calls it
 * @param onThrow the return or throw that follows anything that the body throws
 */
public record Routine(
    String name,
    TypeName returns,
    List<Local> parameters,
    Stmt body,
    boolean overrides,
    @Nullable Stmt onThrow) {

  /** A private method. */
  public static Routine of(String name, TypeName returns, Stmt body, Local... parameters) {
    return new Routine(name, returns, List.of(parameters), body, false, null);
  }

  /** A method that {@code CompiledTree} calls. */
  public static Routine overriding(String name, TypeName returns, Stmt body, Local... parameters) {
    return new Routine(name, returns, List.of(parameters), body, true, null);
  }

  public Routine withBody(Stmt newBody) {
    return new Routine(name, returns, parameters, newBody, overrides, onThrow);
  }

  /** All its statements, for a walk through them. */
  public Stmt code() {
    return onThrow == null ? body : new Stmt.Seq(List.of(body, onThrow));
  }

  /** A copy with the body, and what follows a throw, changed. */
  public Routine map(UnaryOperator<Stmt> f) {
    Stmt mapped = f.apply(body);
    Stmt handler = onThrow == null ? null : f.apply(onThrow);
    return new Routine(name, returns, parameters, mapped, overrides, handler);
  }

  public Expr invoke(Expr... arguments) {
    return call(null, name, arguments);
  }
}
