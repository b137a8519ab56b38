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
 * @param onThrow the return or throw that follows anything that the body throws
 */
public record Routine(
    String name,
    TypeName returns,
    List<Local> parameters,
    Stmt body,
    Use use,
    @Nullable Stmt onThrow) {

  /** When a method is called. */
  public enum Use {
    /** In any tick. */
    TICK,
    /** The same, for one of many uses of a subtree. Gone after packing. */
    REUSED,
    /** Only when something starts or ends. */
    CHANGE,
    /** To halt nodes. */
    HALT,
    /** By {@code CompiledTree}. */
    OVERRIDE
  }

  /** A private method for any tick. */
  public static Routine of(String name, TypeName returns, Stmt body, Local... parameters) {
    return of(name, Use.TICK, returns, body, parameters);
  }

  public static Routine of(String name, Use use, TypeName returns, Stmt body, Local... parameters) {
    return new Routine(name, returns, List.of(parameters), body, use, null);
  }

  public boolean overrides() {
    return use == Use.OVERRIDE;
  }

  /** Whether a tick in which nothing changes can do without it. */
  public boolean isRare() {
    return use == Use.CHANGE || use == Use.HALT;
  }

  /** A method that {@code CompiledTree} calls. */
  public static Routine overriding(String name, TypeName returns, Stmt body, Local... parameters) {
    return of(name, Use.OVERRIDE, returns, body, parameters);
  }

  public Routine withBody(Stmt newBody) {
    return new Routine(name, returns, parameters, newBody, use, onThrow);
  }

  /** All its statements, for a walk through them. */
  public Stmt code() {
    return onThrow == null ? body : new Stmt.Seq(List.of(body, onThrow));
  }

  /** A copy with the body, and what follows a throw, changed. */
  public Routine map(UnaryOperator<Stmt> f) {
    Stmt mapped = f.apply(body);
    Stmt handler = onThrow == null ? null : f.apply(onThrow);
    return new Routine(name, returns, parameters, mapped, use, handler);
  }

  public Expr invoke(Expr... arguments) {
    return call(null, name, arguments);
  }
}
