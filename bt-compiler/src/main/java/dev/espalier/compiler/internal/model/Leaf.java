package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the user's code that a node calls.
 *
 * @param code a call, or any expression if the leaf is inline
 * @param operands of an action whose receiver may have to be kept: that, and then its arguments
 * @param ports the parameters of an annotated method; none if the leaf is inline
 * @param returns what its body may return, as far as that can be followed. Only messages rest on
 *     it.
 */
public record Leaf(
    String name,
    Expr code,
    Result result,
    boolean throwsChecked,
    List<Operand> operands,
    Hooks hooks,
    Contract contract,
    @Nullable List<Port> ports,
    Set<Outcome> returns,
    List<Recheck> rechecks)
    implements Detail {
  public static final Set<Outcome> ANY_RESULT =
      Set.of(Outcome.SUCCESS, Outcome.FAILURE, Outcome.RUNNING);

  public Leaf(
      String name,
      Expr code,
      Result result,
      boolean throwsChecked,
      List<Operand> operands,
      Hooks hooks,
      Contract contract) {
    this(name, code, result, throwsChecked, operands, hooks, contract, null, ANY_RESULT, List.of());
  }

  /**
   * A parameter as XML knows it.
   *
   * @param type its simple name
   * @param constant the argument as a literal, if it is known
   */
  public record Port(String name, String type, @Nullable String constant) {
    /** Whether the leaf can write through it. */
    public boolean isKey() {
      return type.matches("\\w*Key(<.*>)?");
    }
  }

  /** What the code gives. */
  public enum Result {
    NOTHING,
    BOOLEAN,
    /** The Status of an action that has no hooks, and whose body cannot return RUNNING. */
    INSTANT_STATUS,
    STATUS,
    FUTURE,
    STAGE,
    /** A future that is declared to give a Boolean or a Status. */
    DECIDING_FUTURE,
    DECIDING_STAGE,
    /** The status of a nested tree. */
    BEHAVIOR;

    public boolean isInstant() {
      return this == NOTHING || this == BOOLEAN || this == INSTANT_STATUS;
    }

    public boolean isJob() {
      return this == FUTURE || this == DECIDING_FUTURE || isStage();
    }

    /** Whether a job that gives null is at fault. */
    public boolean decides() {
      return this == DECIDING_FUTURE || this == DECIDING_STAGE;
    }

    public boolean isStage() {
      return this == STAGE || this == DECIDING_STAGE;
    }
  }

  /**
   * A receiver or an argument.
   *
   * @param fixed whether it reads the same throughout an activation, so that it needs no copy
   * @param mayHaveEffects whether it must not be read more often than the action is called
   */
  public record Operand(Expr value, TypeName type, boolean fixed, boolean mayHaveEffects) {
    /** One that is fixed. */
    public Operand(Expr value, TypeName type) {
      this(value, type, true, false);
    }
  }

  /** A hook; a static one names its class, and others run on the action's receiver. */
  public record Hook(
      String method,
      @Nullable TypeName staticOwner,
      boolean takesArguments,
      boolean throwsChecked) {}

  /**
   * The hooks of a long action, each kind in the order of declaration.
   *
   * @param cleanUp whether the handover counts them as clean-up, which a stand-in's may not be
   */
  public record Hooks(List<Hook> onStart, List<Hook> onHalt, List<Hook> onEnd, boolean cleanUp) {
    public static final Hooks NONE = new Hooks(List.of(), List.of(), List.of());

    public Hooks(List<Hook> onStart, List<Hook> onHalt, List<Hook> onEnd) {
      this(onStart, onHalt, onEnd, !onHalt.isEmpty() || !onEnd.isEmpty());
    }

    public boolean takeArguments() {
      return Stream.of(onStart, onHalt, onEnd).flatMap(List::stream).anyMatch(Hook::takesArguments);
    }
  }

  /** A leaf that is an expression and has no hooks. */
  public static Leaf inline(String name, Expr code, Result result, boolean throwsChecked) {
    return new Leaf(name, code, result, throwsChecked, List.of(), Hooks.NONE, Contract.NONE);
  }

  @Override
  public Detail rewrite(Rewriter with) {
    return with.leaf(this);
  }

  /** Whether its halt calls any of the user's code. */
  public boolean cleansUp() {
    return hooks.cleanUp() || result.isJob() || result == Result.BEHAVIOR;
  }

  public Leaf withContract(Contract newContract) {
    return new Leaf(
        name, code, result, throwsChecked, operands, hooks, newContract, ports, returns, rechecks);
  }

  /** With what the declaration of its method tells. */
  public Leaf declaredAs(List<Port> named, Set<Outcome> results) {
    return new Leaf(
        name, code, result, throwsChecked, operands, hooks, contract, named, results, rechecks);
  }

  public Leaf withRechecks(List<Recheck> newRechecks) {
    return new Leaf(
        name, code, result, throwsChecked, operands, hooks, contract, ports, returns, newRechecks);
  }
}
