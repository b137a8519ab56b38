package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Turns a resolved call of an annotated method into a leaf of the model. */
public final class LeafBinder {
  private final Workspace workspace;
  private final Destination destination;
  private final Signatures signatures;
  private final HookFinder hooks;
  private final Contracts contracts;

  /** A leaf does not say where it is used, so equal calls share one. */
  private final Map<List<Object>, Leaf> leaves = new HashMap<>();

  public LeafBinder(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    signatures = new Signatures(workspace);
    hooks = new HookFinder(workspace);
    contracts = new Contracts(destination);
  }

  /** The role of the method that a call reaches. */
  public Optional<Annotations> role(Invoked call) {
    return signatures.role(call.receiver().actualType(), call.method());
  }

  /**
   * The leaf for a call.
   *
   * @param throwsChecked whether the call, or one among its operands, declares a checked exception
   * @param returns what its body may return
   */
  public Leaf bind(
      Annotations role,
      Invoked call,
      boolean throwsChecked,
      Set<Outcome> returns,
      Supplier<Origin> use) {
    Expr code = call.result().expr();
    List<Object> key =
        List.of(role, call.method(), call.receiver(), call.arguments(), code, throwsChecked);
    boolean mayRun = returns.contains(Outcome.RUNNING);
    return leaves.computeIfAbsent(
        key,
        absent -> leaf(role, call, throwsChecked, mayRun, use).declaredAs(ports(call), returns));
  }

  private static @Nullable String literal(@Nullable Object constant, TypeMirror type) {
    if (constant instanceof Character character
        && type.getKind().isPrimitive()
        && type.getKind() != TypeKind.CHAR) {
      return String.valueOf((int) character);
    }
    return constant == null ? null : Mirrors.textOf(constant);
  }

  private static List<Leaf.Port> ports(Invoked call) {
    List<Leaf.Port> ports = new ArrayList<>();
    for (VariableElement parameter : call.method().getParameters()) {
      String name =
          Annotations.find(parameter, Library.ANNOTATIONS + ".Port")
              .flatMap(port -> Annotations.values(port, "value").stream().findFirst())
              .orElse(Mirrors.nameOf(parameter));
      // Compilers differ in whether a type's annotations are part of its text.
      String type =
          parameter.asType().toString().replaceAll("@[\\w.]+(\\([^)]*\\))? |[\\w.]*\\.", "");
      int index = ports.size();
      Object value =
          index < call.arguments().size() ? call.arguments().get(index).constant() : null;
      ports.add(new Leaf.Port(name, type, literal(value, parameter.asType())));
    }
    return List.copyOf(ports);
  }

  private Leaf leaf(
      Annotations role, Invoked call, boolean throwsChecked, boolean mayRun, Supplier<Origin> use) {
    Expr code = call.result().expr();
    Leaf.Result result = signatures.require(role, call.method(), use);
    Contract contract = contracts.ofLeaf(role, call, use);
    new Overrides(workspace).refuseLostContracts(role, call, use);
    boolean isInstant = role == Annotations.CONDITION || result.isInstant();
    Leaf.Hooks found = isInstant ? Leaf.Hooks.NONE : hooks.of(call, destination, use);
    boolean isProvedInstant =
        role == Annotations.ACTION
            && result == Leaf.Result.STATUS
            && !mayRun
            && found.equals(Leaf.Hooks.NONE);
    if (isProvedInstant) {
      result = Leaf.Result.INSTANT_STATUS;
    }
    TypeMirror receiver = call.receiver().actualType();
    List<TypeElement> searched = workspace.members().lineage(receiver);
    workspace.inputs().note(destination, searched, call.method(), isProvedInstant);
    Stream<Contract.Owner> owners = contract.guards().stream().map(Contract.Guard::owner);
    if ((isInstant || isProvedInstant)
        && owners.noneMatch(Contract.Owner.MOVING_RECEIVER::equals)) {
      return Leaf.inline(call.name(), code, result, throwsChecked).withContract(contract);
    }
    List<Leaf.Operand> operands = new ArrayList<>();
    // A type variable with several bounds would be held as the first.
    boolean isErased = !destination.name(receiver).equals(TypeName.get(receiver));
    Optional<DeclaredType> bound = workspace.members().boundWith(receiver, call.method());
    operands.add(
        operand(call, call.receiver(), isErased && bound.isPresent() ? bound.get() : receiver));
    for (int i = 0; i < call.arguments().size(); i++) {
      Typed argument = call.arguments().get(i);
      TypeMirror parameter = workspace.known(call.parameters().get(i));
      if (found.takeArguments()) {
        destination.requireAccess(parameter, use);
      }
      TypeMirror held =
          parameter.getKind() == TypeKind.TYPEVAR && argument.type().getKind() != TypeKind.NULL
              ? argument.actualType()
              : parameter;
      // A constant is passed to the hooks as written, so a cast keeps it from another overload.
      if (areOverloaded(found, receiver)) {
        Expr cast = new Expr.Cast(destination.name(held), argument.expr());
        argument = Typed.of(cast, held, argument.fixed());
      }
      operands.add(operand(call, argument, held));
    }
    return new Leaf(
        call.name(), code, result, throwsChecked, List.copyOf(operands), found, contract);
  }

  /** The action, with one more resource: the object at a path from its receiver. */
  public Leaf usingPart(Leaf action, Invoked call, String part, TypeMirror type) {
    Uses uses = action.contract().uses();
    Receiver receiver = new Receivers(destination).ofPart(call.receiver(), part, type);
    List<Receiver> all =
        Stream.concat(uses.receivers().stream(), Stream.of(receiver)).distinct().toList();
    return action.withContract(action.contract().with(new Uses(uses.names(), all, uses.others())));
  }

  /** The leaf that ticks another tree, which may come from a field or a method. */
  public Leaf behavior(String name, Typed tree, @Nullable Element holder) {
    List<Leaf.Operand> operands =
        List.of(new Leaf.Operand(tree.expr(), Library.BEHAVIOR, tree.fixed(), false));
    Expr tick = Expr.call(tree.expr(), "tick");
    Contract contract = Contract.NONE.with(new NestedUses(destination).of(tree, holder));
    return new Leaf(name, tick, Leaf.Result.BEHAVIOR, false, operands, Leaf.Hooks.NONE, contract);
  }

  /** Whether a hook that takes arguments shares its name with another method of the receiver. */
  private boolean areOverloaded(Leaf.Hooks hooks, TypeMirror receiver) {
    return Stream.of(hooks.onStart(), hooks.onHalt(), hooks.onEnd())
        .flatMap(List::stream)
        .filter(Leaf.Hook::takesArguments)
        .anyMatch(hook -> workspace.members().methods(receiver, hook.method()).size() > 1);
  }

  /** The calls in an operand from XML only read keys. */
  private Leaf.Operand operand(Invoked call, Typed value, TypeMirror type) {
    boolean hasEffects = !value.fixed() && call.at() != null && value.expr().mayHaveEffects();
    return new Leaf.Operand(value.expr(), destination.name(type), value.fixed(), hasEffects);
  }

  /** Refuses a type of state that the generated class cannot make. */
  public void requireConstructible(TypeMirror state, Origin use) {
    destination.requireAccess(state, () -> use);
    boolean isConstructible =
        workspace.types().asElement(state) instanceof TypeElement type
            && !type.getModifiers().contains(Modifier.ABSTRACT)
            && !Mirrors.isInner(type)
            && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(each -> each.getParameters().isEmpty())
                .anyMatch(each -> destination.canAccess(each) && !signatures.throwsChecked(each));
    if (!isConstructible) {
      throw JavaMessages.STATE_NOT_CONSTRUCTIBLE.reject(use, state);
    }
  }
}
