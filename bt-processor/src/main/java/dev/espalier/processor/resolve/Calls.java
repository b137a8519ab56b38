package dev.espalier.processor.resolve;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** Resolves calls: finds the methods that one could mean, and works out what it gives. */
public final class Calls {
  /** The methods of a name on a receiver, or on a class. */
  public record Candidates(Typed receiver, List<ExecutableElement> methods) {}

  private final Scope scope;
  private final Expressions expressions;
  private final Operators operators;
  private final Members members;
  private final Overloads overloads;

  Calls(Scope scope, Expressions expressions) {
    this.scope = scope;
    this.expressions = expressions;
    operators = new Operators(scope);
    members = scope.workspace().members();
    overloads = new Overloads(scope);
  }

  public static String nameOf(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getIdentifier().toString()
        : call.getMethodSelect().toString();
  }

  public Candidates candidates(MethodInvocationTree call) {
    String name = nameOf(call);
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      return candidates(expressions.qualifier(select.getExpression()), name, call);
    }
    for (TypeElement home : scope.enclosing()) {
      List<ExecutableElement> methods = members.methods(home.asType(), name);
      if (!methods.isEmpty()) {
        return new Candidates(expressions.typeAsQualifier(home), methods);
      }
    }
    List<Candidates> imported =
        scope.importsOf(name).stream().flatMap(homes -> imported(homes, name).stream()).toList();
    if (imported.isEmpty()) {
      throw unknown(scope.enclosing().get(0).asType(), name, call);
    }
    // Wildcard imports get their turn if no method that is imported by name takes the arguments.
    boolean isFirst =
        imported.size() == 1
            || imported.get(0).methods().stream()
                .anyMatch(method -> method.isVarArgs() || takes(method, call));
    return imported.get(isFirst ? 0 : 1);
  }

  /** Methods that are imported from several classes overload each other. */
  private Optional<Candidates> imported(List<TypeElement> homes, String name) {
    Function<TypeElement, Stream<ExecutableElement>> methods =
        home -> members.methods(home.asType(), name).stream().filter(scope::canImport);
    return homes.stream()
        .filter(home -> methods.apply(home).findAny().isPresent())
        .findFirst()
        .map(
            first ->
                new Candidates(
                    expressions.typeAsQualifier(first),
                    homes.stream().flatMap(methods).distinct().toList()));
  }

  private boolean takes(ExecutableElement method, MethodInvocationTree call) {
    return method.getParameters().size() == call.getArguments().size()
        && (scope.workspace().as(method.getReturnType(), Library.NODE).isPresent()
            || overloads.takes(
                method,
                call.getArguments().stream().map(new Expressions(scope)::resolve).toList()));
  }

  public Candidates candidates(Typed receiver, String name, Tree at) {
    List<ExecutableElement> methods = members.methods(receiver.type(), name);
    if (methods.isEmpty()) {
      throw unknown(receiver.type(), name, at);
    }
    return new Candidates(receiver, methods);
  }

  private Rejection unknown(TypeMirror type, String name, Tree at) {
    return expressions.unknownMember(type, "method", name, at);
  }

  public Invoked resolve(MethodInvocationTree call) {
    return resolve(
        candidates(call),
        call.getArguments().stream().map(expressions::resolve).toList(),
        call.getArguments(),
        call);
  }

  /** The places are those of the arguments, for messages. */
  public Invoked resolve(
      Candidates candidates, List<Typed> arguments, List<? extends Tree> places, Tree at) {
    ExecutableElement method = overloads.choose(candidates, arguments, at);
    Typed receiver = candidates.receiver();
    ExecutableType type = (ExecutableType) members.typeOf(receiver.type(), method);
    boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
    Destination destination = scope.destination();
    List<Typed> passed = arguments;
    if (destination != null) {
      destination.requireAccess(method, () -> scope.origin(at));
      if (!isStatic && receiver.expr() instanceof Expr.TypeRef) {
        throw Problem.UNSUPPORTED_SYNTAX.reject(
            scope.origin(at),
            '"' + method.getSimpleName().toString() + "\" is not static.",
            "call it on the robot: r -> r." + method.getSimpleName() + "(..).");
      }
      refuseAllocations(method, arguments, type.getParameterTypes(), places, at);
      receiver = expressions.receiverFor(method, receiver, at);
      passed = overloads.pinned(method, receiver, arguments, at);
    }
    List<TypeMirror> typeArguments =
        at instanceof MethodInvocationTree written
            ? written.getTypeArguments().stream().map(new TypeSyntax(scope)::resolve).toList()
            : List.of();
    ExecutableType actual =
        (ExecutableType)
            members.typeOf(
                receiver.actualType(),
                members.overriding(receiver.actualType(), method).orElse(method));
    Typed value =
        new Typed(
            new Expr.Call(
                receiver.expr(),
                method.getSimpleName().toString(),
                passed.stream().map(Typed::expr).toList(),
                names(typeArguments)),
            Inference.resultOf(
                scope.workspace(),
                type,
                typeArguments,
                arguments.stream().map(Typed::type).toList()),
            Inference.resultOf(
                scope.workspace(),
                actual,
                names(typeArguments).isEmpty() ? List.of() : typeArguments,
                passed.stream().map(Typed::actualType).toList()),
            null,
            isPure(method) && receiver.fixed() && arguments.stream().allMatch(Typed::fixed));
    Invoked invoked =
        new Invoked(
            method,
            receiver,
            passed,
            List.copyOf(actual.getParameterTypes()),
            enumProperty(receiver, method).orElse(value),
            at);
    expressions.note(invoked);
    return invoked;
  }

  /** The type arguments, unless the generated class cannot name them and has to infer them. */
  private List<TypeName> names(List<TypeMirror> typeArguments) {
    List<TypeName> names = typeArguments.stream().map(TypeName::get).toList();
    Destination destination = scope.destination();
    return destination != null
            && typeArguments.stream().map(destination::name).toList().equals(names)
        ? names
        : List.of();
  }

  private void refuseAllocations(
      ExecutableElement method,
      List<Typed> arguments,
      List<? extends TypeMirror> parameters,
      List<? extends Tree> places,
      Tree at) {
    if (!overloads.accepts(parameters, arguments, true)) {
      operators.refuseAllocation(
          at,
          "This call with variable arguments",
          "pass a static final array, or call a method with fixed parameters.");
    }
    if (Members.ownerOf(method).getKind() == ElementKind.ENUM
        && method.getSimpleName().contentEquals("values")
        && arguments.isEmpty()) {
      operators.refuseAllocation(at, "values()", "keep its array in a static final constant.");
    }
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).isPrimitive() && !parameters.get(i).getKind().isPrimitive()) {
        operators.refuseBoxing(i < places.size() ? places.get(i) : at);
      }
    }
  }

  private Optional<Typed> enumProperty(Typed receiver, ExecutableElement method) {
    if (!(receiver.constant() instanceof VariableElement constant)
        || !method.getParameters().isEmpty()) {
      return Optional.empty();
    }
    return switch (method.getSimpleName().toString()) {
      case "name" ->
          Optional.of(Typed.constant(scope.workspace(), constant.getSimpleName().toString()));
      case "ordinal" ->
          Optional.of(
              Typed.constant(
                  scope.workspace(),
                  Expressions.constantsOf(Members.ownerOf(constant)).indexOf(constant)));
      default -> Optional.empty();
    };
  }

  /** Whether it is known to give the same result for the same receiver and arguments. */
  static boolean isPure(ExecutableElement method) {
    TypeElement owner = Members.ownerOf(method);
    String name = owner.getQualifiedName().toString();
    return (name.equals("java.lang.Math") && !method.getSimpleName().contentEquals("random"))
        || (name.equals("java.util.concurrent.TimeUnit")
            && method.getSimpleName().toString().startsWith("to"))
        || owner.getRecordComponents().stream()
            .anyMatch(component -> method.equals(component.getAccessor()));
  }
}
