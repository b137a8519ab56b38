package dev.espalier.processor.resolve;

import com.sun.source.tree.Tree;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Picks among methods of one name as Java does. */
public final class Overloads {
  private final Scope scope;
  private final Members members;
  private final Types types;

  public Overloads(Scope scope) {
    this.scope = scope;
    members = scope.workspace().members();
    types = scope.workspace().types();
  }

  /** Java's three phases: without boxing, with it, and with variable arguments. */
  ExecutableElement choose(Calls.Candidates candidates, List<Typed> arguments, Tree at) {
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

  boolean accepts(List<? extends TypeMirror> parameters, List<Typed> arguments, boolean boxing) {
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

  /** Whether a static method can be called with these arguments, one for each parameter. */
  public boolean takes(ExecutableElement method, List<Typed> arguments) {
    return accepts(((ExecutableType) method.asType()).getParameterTypes(), arguments, true);
  }

  /**
   * The arguments, cast to the method's parameters if the narrower types in generated code would
   * lead the compiler to another overload.
   */
  List<Typed> pinned(ExecutableElement method, Typed receiver, List<Typed> arguments, Tree at) {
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
                    new Operators(scope)
                        .castTo(arguments.get(i), scope.workspace().known(parameters.get(i)), at))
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
}
