package dev.espalier.processor.resolve;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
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
            || takes(
                method,
                call.getArguments().stream().map(new Expressions(scope)::resolve).toList()));
  }

  /** Whether a static method can be called with these arguments, one for each parameter. */
  public boolean takes(ExecutableElement method, List<Typed> arguments) {
    return accepts(((ExecutableType) method.asType()).getParameterTypes(), arguments, true);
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
      passed = pinned(method, receiver, arguments, at);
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

  /**
   * The arguments, cast to the method's parameters if the narrower types in generated code would
   * lead the compiler to another overload.
   */
  private List<Typed> pinned(
      ExecutableElement method, Typed receiver, List<Typed> arguments, Tree at) {
    TypeMirror owner = receiver.actualType();
    ExecutableElement meant = members.overriding(owner, method).orElse(method);
    List<? extends TypeMirror> parameters = parametersOf(meant, owner);
    List<Typed> narrow =
        arguments.stream().map(argument -> argument.seenAs(argument.actualType())).toList();
    boolean hasRival =
        members.methods(owner, method.getSimpleName().toString()).stream()
            .filter(
                other ->
                    !other.equals(meant)
                        && Objects.requireNonNull(scope.destination()).canAccess(other))
            .map(other -> parametersOf(other, owner))
            .anyMatch(
                other ->
                    accepts(other, narrow, false)
                        && !(accepts(parameters, narrow, false)
                            && accepts(other, values(parameters), false)));
    return hasRival
        ? IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    operators.castTo(
                        arguments.get(i), scope.workspace().known(parameters.get(i)), at))
            .toList()
        : arguments;
  }

  private List<? extends TypeMirror> parametersOf(ExecutableElement method, TypeMirror owner) {
    return ((ExecutableType) members.typeOf(owner, method)).getParameterTypes();
  }

  private List<Typed> values(List<? extends TypeMirror> parameters) {
    return parameters.stream()
        .map(type -> Typed.of(Expr.robot(), types.erasure(scope.workspace().known(type)), false))
        .toList();
  }

  private void refuseAllocations(
      ExecutableElement method,
      List<Typed> arguments,
      List<? extends TypeMirror> parameters,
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
        method -> parametersOf(method, candidates.receiver().type());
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
      List<Typed> own = values(parameters.apply(method));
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

  /** Whether the other of two static methods takes whatever the first does. */
  public boolean isAsSpecific(ExecutableElement method, ExecutableElement other) {
    return takes(other, values(((ExecutableType) method.asType()).getParameterTypes()));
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
    return isUndecided(argument)
        || types.isAssignable(types.erasure(argument), wanted)
        || members.bounds(argument).stream()
            .anyMatch(bound -> types.isAssignable(types.erasure(bound), wanted));
  }

  /** The result of a call such as {@code <T> T get()}, which becomes whatever is asked of it. */
  private boolean isUndecided(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
        && types.asElement(type) instanceof TypeParameterElement variable
        && variable.getGenericElement() instanceof ExecutableElement method
        && scope.workspace().as(method.getReturnType(), Library.NODE).isEmpty()
        && !method.equals(scope.owner());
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
