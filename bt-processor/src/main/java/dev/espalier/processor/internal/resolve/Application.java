package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.model.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;

/** One method applied to the arguments of a call: whether it takes them, and how sure that is. */
public final class Application {
  private final Scope scope;
  private final Workspace workspace;
  private final Types types;
  private final ExecutableElement method;
  private final TypeMirror receiver;
  private final ExecutableType signature;
  private final List<Argument> arguments;
  private final boolean spreads;
  private final List<TypeMirror> parameters = new ArrayList<>();
  private final Inference inference;

  /** The number of arguments has to fit. */
  Application(
      Scope scope,
      ExecutableElement method,
      TypeMirror receiver,
      List<TypeMirror> typeArguments,
      List<Argument> arguments,
      boolean spreads) {
    this.scope = scope;
    this.method = method;
    this.receiver = receiver;
    this.arguments = arguments;
    this.spreads = spreads;
    workspace = scope.workspace();
    types = workspace.types();
    signature = workspace.members().signatureOf(receiver, method);
    IntStream.range(0, arguments.size()).forEach(i -> parameters.add(parameter(i)));
    inference = new Inference(workspace, signature, typeArguments, parameters, arguments);
  }

  public ExecutableElement method() {
    return method;
  }

  /** Whether the last arguments are collected into an array. */
  public boolean spreads() {
    return spreads;
  }

  public Inference inference() {
    return inference;
  }

  /** The type that the argument at an index is passed as. */
  TypeMirror parameter(int index) {
    List<? extends TypeMirror> declared = signature.getParameterTypes();
    return spreads && index >= declared.size() - 1
        ? ((ArrayType) declared.get(declared.size() - 1)).getComponentType()
        : declared.get(index);
  }

  /** Whether the classes fit, whatever their type arguments. */
  boolean takesErased(boolean boxing) {
    return all(i -> takesErased(i, boxing));
  }

  private boolean takesErased(int index, boolean boxing) {
    Argument argument = arguments.get(index);
    if (argument.type() != null) {
      return fitsErased(argument.type(), parameters.get(index), boxing);
    }
    int count = argument.lambdaParameters();
    Optional<ExecutableElement> function = workspace.members().functionOf(parameters.get(index));
    return function.isPresent() && (count < 0 || count == function.get().getParameters().size());
  }

  private boolean fitsErased(TypeMirror argument, TypeMirror parameter, boolean boxing) {
    boolean wantsPrimitive = parameter.getKind().isPrimitive();
    if (argument.getKind() == TypeKind.NULL || argument.getKind() == TypeKind.VOID) {
      return argument.getKind() == TypeKind.NULL && !wantsPrimitive;
    } else if (!boxing && wantsPrimitive != argument.getKind().isPrimitive()) {
      return false;
    } else if (isUndecided(argument)) {
      return true;
    } else if (inference.variable(parameter).isPresent()) {
      return Inference.boundsOf((TypeVariable) parameter).stream()
          .allMatch(bound -> fitsErased(argument, bound, true));
    }
    TypeMirror wanted = types.erasure(workspace.lowest(parameter));
    Predicate<TypeMirror> isWanted = type -> types.isAssignable(types.erasure(type), wanted);
    return isWanted.test(argument)
        || (argument.getKind() != TypeKind.ARRAY
            && workspace.members().bounds(argument).stream().anyMatch(isWanted));
  }

  /** The result of a call such as {@code <T> T get()}, which becomes whatever is asked of it. */
  private boolean isUndecided(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
        && types.asElement(type) instanceof TypeParameterElement variable
        && variable.getGenericElement() instanceof ExecutableElement owner
        && workspace.as(owner.getReturnType(), Library.NODE).isEmpty()
        && !owner.equals(scope.owner());
  }

  /** Whether the classes fit, and their type arguments too, as far as we can tell. */
  boolean takesGeneric() {
    return takesErased(true)
        && all(i -> fits(arguments.get(i), parameters.get(i)))
        && signature.getTypeVariables().stream()
            .filter(inference::isDecided)
            .allMatch(this::isInBounds);
  }

  private boolean isInBounds(TypeVariable variable) {
    Argument inferred = Argument.of(inference.known(variable), false);
    return Inference.boundsOf(variable).stream().allMatch(bound -> fits(inferred, bound));
  }

  private boolean fits(Argument argument, TypeMirror parameter) {
    TypeMirror type = argument.type();
    if (type == null || argument.isEstimated() || type.getKind() == TypeKind.NULL) {
      return true;
    } else if (!inference.isDecided(parameter)) {
      return fitsErased(type, parameter, true);
    }
    return types.isAssignable(type, workspace.lowest(inference.substituted(parameter)));
  }

  /** Whether an argument whose type is certain rules the method out. */
  boolean isRuledOut() {
    return !all(i -> arguments.get(i).isEstimated() || takesErased(i, true));
  }

  /** Whether the answers above rest on nothing that Java might infer otherwise. */
  boolean isSure() {
    boolean hasWildcard =
        workspace.members().bounds(receiver).stream()
            .flatMap(Mirrors::partsOf)
            .anyMatch(argument -> argument.getKind() == TypeKind.WILDCARD);
    return all(i -> isSureOfArgument(i, hasWildcard))
        && signature.getTypeVariables().stream().allMatch(this::isSureOfBounds);
  }

  private boolean isSureOfArgument(int index, boolean receiverHasWildcard) {
    int position = Math.min(index, method.getParameters().size() - 1);
    TypeMirror parameter = parameters.get(index);
    return !arguments.get(index).isEstimated()
        && (!receiverHasWildcard || isErased(method.getParameters().get(position).asType()))
        && (arguments.get(index).type() == null
            || inference.variable(parameter).isPresent()
            || inference.isExact(parameter));
  }

  private boolean isSureOfBounds(TypeVariable variable) {
    return Inference.boundsOf(variable).stream()
        .allMatch(
            bound -> isErased(bound) || (inference.isExact(variable) && inference.isExact(bound)));
  }

  /** Whether erasure leaves the type as it is. */
  private boolean isErased(TypeMirror type) {
    return types.isSameType(type, types.erasure(type));
  }

  /** Whether the other takes whatever this one does. */
  boolean isAsSpecificAs(Application other) {
    int count =
        spreads ? Math.max(method.getParameters().size(), other.method.getParameters().size()) : 0;
    for (int i = 0; i < Math.max(count, arguments.size()); i++) {
      TypeMirror theirs = other.parameter(i);
      List<? extends TypeMirror> own =
          inference.variable(parameter(i)).isPresent()
              ? Inference.boundsOf((TypeVariable) parameter(i))
              : List.of(workspace.lowest(parameter(i)));
      if (own.stream().noneMatch(type -> other.fitsErased(types.erasure(type), theirs, false))) {
        return false;
      }
    }
    return true;
  }

  /** Whether each lambda implements the same interface as it would for the other. */
  boolean readsLambdasAs(Application other) {
    IntPredicate isAlike = i -> workspace.haveSameErasure(parameter(i), other.parameter(i));
    return all(i -> arguments.get(i).type() != null || isAlike.test(i));
  }

  private boolean all(IntPredicate test) {
    return IntStream.range(0, arguments.size()).allMatch(test);
  }
}
