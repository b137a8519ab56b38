package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.model.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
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
    signature = (ExecutableType) workspace.members().typeOf(receiver, method);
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
    return workspace
        .members()
        .functionOf(parameters.get(index))
        .filter(
            function ->
                argument.lambdaParameters() < 0
                    || argument.lambdaParameters() == function.getParameters().size())
        .isPresent();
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
    return types.isAssignable(types.erasure(argument), wanted)
        || (argument.getKind() != TypeKind.ARRAY
            && workspace.members().bounds(argument).stream()
                .anyMatch(bound -> types.isAssignable(types.erasure(bound), wanted)));
  }

  /** The result of a call such as {@code <T> T get()}, which becomes whatever is asked of it. */
  private boolean isUndecided(TypeMirror type) {
    return type.getKind() == TypeKind.TYPEVAR
        && types.asElement(type) instanceof TypeParameterElement variable
        && variable.getGenericElement() instanceof ExecutableElement owner
        && workspace.as(owner.getReturnType(), Library.NODE).isEmpty()
        && !owner.equals(scope.owner());
  }

  /** Given that the classes fit: whether the type arguments do, as far as we can tell. */
  boolean takesTypeArguments() {
    return all(i -> fits(arguments.get(i), parameters.get(i)))
        && signature.getTypeVariables().stream()
            .filter(inference::isDecided)
            .allMatch(
                variable ->
                    Inference.boundsOf(variable).stream()
                        .allMatch(
                            bound ->
                                fits(
                                    Argument.of(
                                        workspace.known(inference.substituted(variable)), false),
                                    bound)));
  }

  private boolean fits(Argument argument, TypeMirror parameter) {
    TypeMirror type = argument.type();
    if (type == null || argument.isEstimated() || type.getKind() == TypeKind.NULL) {
      return true;
    } else if (!inference.isDecided(parameter)) {
      return fitsErased(type, parameter, true);
    }
    TypeMirror wanted = workspace.lowest(inference.substituted(parameter));
    return types.isAssignable(type, wanted);
  }

  /** Whether an argument whose type is certain rules the method out. */
  boolean isRuledOut() {
    return !all(i -> arguments.get(i).isEstimated() || takesErased(i, true));
  }

  /** Whether the answers above rest on nothing that Java might infer otherwise. */
  boolean isSure() {
    boolean hasWildcard =
        workspace.members().bounds(receiver).stream()
            .flatMap(bound -> bound.getTypeArguments().stream())
            .anyMatch(argument -> argument.getKind() == TypeKind.WILDCARD);
    List<? extends VariableElement> declared = method.getParameters();
    return all(
            i ->
                !arguments.get(i).isEstimated()
                    && (!hasWildcard
                        || isPlain(declared.get(Math.min(i, declared.size() - 1)).asType()))
                    && (arguments.get(i).type() == null
                        || inference.variable(parameters.get(i)).isPresent()
                        || inference.isExact(parameters.get(i))))
        && signature.getTypeVariables().stream()
            .allMatch(
                variable ->
                    Inference.boundsOf(variable).stream()
                        .allMatch(
                            bound ->
                                isPlain(bound)
                                    || (inference.isExact(variable) && inference.isExact(bound))));
  }

  /** Whether its erasure says all about it. */
  private boolean isPlain(TypeMirror type) {
    return types.isSameType(type, types.erasure(type));
  }

  /** Whether the other takes whatever this one does. */
  boolean isAsSpecificAs(Application other) {
    int count =
        spreads ? Math.max(method.getParameters().size(), other.method.getParameters().size()) : 0;
    return IntStream.range(0, Math.max(count, arguments.size()))
        .allMatch(
            i ->
                (inference.variable(parameter(i)).isPresent()
                        ? Inference.boundsOf((TypeVariable) parameter(i)).stream()
                        : Stream.of(workspace.lowest(parameter(i))))
                    .anyMatch(
                        own -> other.fitsErased(types.erasure(own), other.parameter(i), false)));
  }

  /** Whether each lambda implements the same interface as it would for the other. */
  boolean readsLambdasAs(Application other) {
    return all(
        i ->
            arguments.get(i).type() != null
                || types.isSameType(
                    types.erasure(parameters.get(i)), types.erasure(other.parameters.get(i))));
  }

  private boolean all(IntPredicate test) {
    return IntStream.range(0, arguments.size()).allMatch(test);
  }
}
