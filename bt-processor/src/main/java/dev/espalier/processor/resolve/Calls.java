package dev.espalier.processor.resolve;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.model.Expr;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Resolves calls: finds the methods that one could mean, and picks the overload as Java does. */
public final class Calls {
  /** The methods of a name on a receiver, or on a class. */
  public record Candidates(Typed receiver, List<ExecutableElement> methods) {}

  private final Scope scope;
  private final Expressions expressions;
  private final Operators operators;
  private final Members members;
  private final Types types;

  Calls(Scope scope, Expressions expressions) {
    this.scope = scope;
    this.expressions = expressions;
    operators = new Operators(scope);
    members = scope.workspace().members();
    types = scope.workspace().types();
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
    for (List<TypeElement> homes : scope.homesOf(name)) {
      for (TypeElement home : homes) {
        List<ExecutableElement> methods = members.methods(home.asType(), name);
        if (!methods.isEmpty()) {
          return new Candidates(expressions.typeAsQualifier(home), methods);
        }
      }
    }
    throw unknown(scope.enclosing().get(0).asType(), name, call);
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
    ExecutableElement method = choose(candidates, arguments, at);
    Typed receiver = candidates.receiver();
    ExecutableType type = (ExecutableType) members.typeOf(receiver.type(), method);
    List<TypeMirror> parameters = List.copyOf(type.getParameterTypes());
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
      refuseAllocations(method, arguments, parameters, places, at);
      receiver = expressions.receiverFor(method, receiver, at);
      passed =
          candidates.methods().size() == 1
              ? arguments
              : arguments.stream().map(argument -> expressions.asDeclared(argument, at)).toList();
    }
    Expr call =
        new Expr.Call(
            receiver.expr(),
            method.getSimpleName().toString(),
            passed.stream().map(Typed::expr).toList());
    Typed result =
        enumProperty(receiver, method)
            .orElse(
                Typed.of(
                    call,
                    resultType(type, arguments),
                    isPure(method)
                        && receiver.fixed()
                        && arguments.stream().allMatch(Typed::fixed)));
    Invoked invoked = new Invoked(method, receiver, passed, parameters, result, at);
    expressions.note(invoked);
    return invoked;
  }

  private void refuseAllocations(
      ExecutableElement method,
      List<Typed> arguments,
      List<TypeMirror> parameters,
      List<? extends Tree> places,
      Tree at) {
    if (!accepts(parameters, arguments, true)) {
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

  /** Java's three phases: without boxing, with it, and with variable arguments. */
  public ExecutableElement choose(Candidates candidates, List<Typed> arguments, Tree at) {
    Function<ExecutableElement, List<? extends TypeMirror>> parameters =
        method ->
            ((ExecutableType) members.typeOf(candidates.receiver().type(), method))
                .getParameterTypes();
    Destination destination = scope.destination();
    List<ExecutableElement> open =
        candidates.methods().stream()
            .filter(method -> destination == null || destination.canAccess(method))
            .toList();
    for (boolean boxing : List.of(false, true)) {
      List<ExecutableElement> fitting =
          candidates.methods().stream()
              .filter(method -> accepts(parameters.apply(method), arguments, boxing))
              .toList();
      if (!fitting.isEmpty()) {
        // A private overload is seen from inside its class, and would be the wrong one to pass over
        // in silence.
        boolean seesPrivate =
            fitting.stream().anyMatch(method -> outermost(method).equals(outermost(scope.owner())));
        List<ExecutableElement> visible =
            seesPrivate || Collections.disjoint(open, fitting)
                ? fitting
                : fitting.stream().filter(open::contains).toList();
        return mostSpecific(visible, parameters, at);
      }
    }
    List<ExecutableElement> byCount =
        candidates.methods().stream()
            .filter(
                method ->
                    method.isVarArgs() && arguments.size() >= method.getParameters().size() - 1)
            .toList();
    if (!byCount.isEmpty()) {
      return byCount.size() == 1 || destination != null
          ? byCount.get(0)
          : mostSpecific(byCount, parameters, at);
    }
    throw Problem.UNKNOWN_NAME.reject(
        scope.origin(at),
        "a method "
            + candidates.methods().get(0).getSimpleName()
            + arguments.stream()
                .map(argument -> argument.type().toString())
                .collect(Collectors.joining(", ", "(", ")")),
        "call "
            + candidates.methods().stream()
                .map(Object::toString)
                .collect(Collectors.joining(" or "))
            + ", in a lambda if it takes arguments.");
  }

  private ExecutableElement mostSpecific(
      List<ExecutableElement> methods,
      Function<ExecutableElement, List<? extends TypeMirror>> parameters,
      Tree at) {
    for (ExecutableElement method : methods) {
      List<Typed> own =
          parameters.apply(method).stream()
              .map(type -> Typed.of(Expr.robot(), type, false))
              .toList();
      if (methods.stream()
          .allMatch(
              other -> other.equals(method) || accepts(parameters.apply(other), own, false))) {
        return method;
      }
    }
    throw Problem.AMBIGUOUS_CALL.reject(
        scope.origin(at),
        methods.get(0).getSimpleName(),
        methods.stream().map(Object::toString).collect(Collectors.joining(" or ")));
  }

  private static Element outermost(Element element) {
    return element.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : element;
  }

  private boolean accepts(
      List<? extends TypeMirror> parameters, List<Typed> arguments, boolean boxing) {
    return parameters.size() == arguments.size()
        && IntStream.range(0, arguments.size())
            .allMatch(i -> accepts(parameters.get(i), arguments.get(i).type(), boxing));
  }

  /** Type arguments are left to the compiler, which checks the same call in the user's source. */
  public boolean accepts(TypeMirror parameter, TypeMirror argument, boolean boxing) {
    TypeMirror wanted = types.erasure(scope.workspace().known(parameter));
    if (argument.getKind() == TypeKind.NULL || argument.getKind() == TypeKind.VOID) {
      return argument.getKind() == TypeKind.NULL && !wanted.getKind().isPrimitive();
    } else if (!boxing && wanted.getKind().isPrimitive() != argument.getKind().isPrimitive()) {
      return false;
    }
    return types.isAssignable(types.erasure(argument), wanted)
        || members.bounds(argument).stream()
            .anyMatch(bound -> types.isAssignable(types.erasure(bound), wanted));
  }

  /** A method's own type variable is taken from an argument of that type, if there is one. */
  private TypeMirror resultType(ExecutableType type, List<Typed> arguments) {
    TypeMirror result = type.getReturnType();
    for (int i = 0; i < Math.min(arguments.size(), type.getParameterTypes().size()); i++) {
      if (result.getKind() == TypeKind.TYPEVAR
          && !type.getTypeVariables().isEmpty()
          && types.isSameType(type.getParameterTypes().get(i), result)
          && !arguments.get(i).isPrimitive()) {
        return arguments.get(i).type();
      }
    }
    return scope.workspace().known(result);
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
