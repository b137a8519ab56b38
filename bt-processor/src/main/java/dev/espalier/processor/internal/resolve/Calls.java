package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Resolves calls: finds the methods that one could mean, and works out what it gives. */
public final class Calls {
  /**
   * The methods of a name on a receiver, or on a class.
   *
   * @param groups a later one gets its turn if no method of an earlier one takes the arguments
   */
  public record Candidates(Typed receiver, List<List<ExecutableElement>> groups) {
    public List<ExecutableElement> methods() {
      return groups.stream().flatMap(List::stream).distinct().toList();
    }

    /** Those that take as many arguments as the call has. */
    public List<ExecutableElement> byArity(MethodInvocationTree call) {
      return methods().stream().filter(method -> hasArity(method, call.getArguments())).toList();
    }
  }

  private final Scope scope;
  private final Workspace workspace;
  private final Expressions expressions;
  private final Conversions conversions;
  private final Members members;
  private final Overloads overloads;

  Calls(Scope scope, Expressions expressions) {
    this.scope = scope;
    this.expressions = expressions;
    conversions = new Conversions(scope);
    workspace = scope.workspace();
    members = workspace.members();
    overloads = new Overloads(scope);
  }

  /** Whether a method takes this many arguments, whatever their types. */
  public static boolean hasArity(ExecutableElement method, List<?> arguments) {
    return method.isVarArgs() || method.getParameters().size() == arguments.size();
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
      List<ExecutableElement> methods =
          members.methods(home.asType(), name).stream()
              .filter(method -> scope.reaches(method, home))
              .toList();
      if (!methods.isEmpty()) {
        return new Candidates(MemberAccess.typeAsQualifier(home), List.of(methods));
      }
    }
    // Methods that are imported from several classes overload each other.
    Function<TypeElement, Stream<ExecutableElement>> imported =
        home -> members.methods(home.asType(), name).stream().filter(scope::canImport);
    List<List<TypeElement>> homes = scope.importsOf(name);
    List<List<ExecutableElement>> groups =
        homes.stream().map(group -> group.stream().flatMap(imported).distinct().toList()).toList();
    for (TypeElement home : homes.stream().flatMap(List::stream).toList()) {
      if (imported.apply(home).findAny().isPresent()) {
        return new Candidates(MemberAccess.typeAsQualifier(home), groups);
      }
    }
    throw expressions.unknownMember(scope.enclosing().get(0).asType(), "method", name, call);
  }

  public Candidates candidates(Typed receiver, String name, Tree at) {
    List<ExecutableElement> methods = members.methods(receiver.type(), name);
    if (methods.isEmpty() && receiver.is(Typed.Trait.INCOMPLETE)) {
      throw JavaMessages.INTERSECTION_RECEIVER.reject(scope.origin(at), receiver.type(), name);
    } else if (methods.isEmpty()) {
      throw expressions.unknownMember(receiver.type(), "method", name, at);
    }
    return new Candidates(receiver, List.of(methods));
  }

  public Invoked resolve(MethodInvocationTree call) {
    return resolve(candidates(call), call);
  }

  public Invoked resolve(Candidates candidates, MethodInvocationTree call) {
    List<Typed> arguments = call.getArguments().stream().map(expressions::resolve).toList();
    return resolve(candidates, arguments, call.getArguments(), call);
  }

  /** The places are those of the arguments, for messages. */
  public Invoked resolve(
      Candidates candidates, List<Typed> arguments, List<? extends Tree> places, Tree at) {
    Overloads.Choice choice =
        overloads.choose(candidates, arguments.stream().map(Argument::of).toList(), at);
    Application chosen = choice.chosen();
    ExecutableElement method = chosen.method();
    Typed receiver = candidates.receiver();
    List<Typed> passed = arguments;
    Destination destination = scope.destination();
    if (destination != null) {
      destination.requireAccess(method, () -> scope.origin(at));
      if (!Mirrors.isStatic(method) && receiver.expr() instanceof Expr.TypeRef) {
        throw JavaMessages.NOT_STATIC.reject(scope.origin(at), method.getSimpleName());
      }
      refuseAllocations(chosen, at);
      receiver = new MemberAccess(scope).receiverFor(method, receiver, at);
      IntFunction<Tree> place = i -> i < places.size() ? places.get(i) : at;
      passed = passed(chosen, receiver, packed(chosen, arguments, at), place);
    }
    List<TypeMirror> typeArguments = overloads.typeArguments(at);
    List<TypeName> names = names(typeArguments);
    List<TypeMirror> copied = names.isEmpty() ? List.of() : typeArguments;
    Application copy =
        asCopied(method, receiver, copied, passed, chosen.spreads() && destination == null);
    Inference inference = chosen.inference();
    List<Expr> operands = passed.stream().map(Typed::expr).toList();
    Expr code = new Expr.Call(receiver.expr(), Mirrors.nameOf(method), operands, names);
    boolean fixed =
        isPure(workspace, method)
            && !isCompiledAccessor(method)
            && receiver.fixed()
            && arguments.stream().allMatch(Typed::fixed);
    boolean rivalsAgree = choice.rivals().stream().allMatch(rival -> givesTheSame(rival, method));
    Typed value =
        new Typed(code, inference.result(), copy.inference().result(), null, fixed)
            .with(rivalsAgree ? inference.doubtsAboutResult() : Typed.UNSURE);
    if (!value.isPrimitive()) {
      value = value.asUnsureAs(candidates.receiver());
      if (typeArguments.isEmpty() && !inference.variablesIn(method.getReturnType()).isEmpty()) {
        for (Typed argument : arguments) {
          value = value.asUnsureAs(argument);
        }
      }
    }
    List<TypeMirror> parameters =
        IntStream.range(0, passed.size()).mapToObj(copy::parameter).toList();
    Typed result = enumProperty(receiver, method).orElse(value);
    Invoked invoked = new Invoked(method, receiver, passed, parameters, result, at);
    expressions.note(invoked);
    return invoked;
  }

  private boolean givesTheSame(ExecutableElement one, ExecutableElement other) {
    return one.getReturnType().getKind() != TypeKind.TYPEVAR
        && one.getReturnType().toString().equals(other.getReturnType().toString());
  }

  /** The call as the compiler sees it in the generated class. */
  private Application asCopied(
      ExecutableElement method,
      Typed receiver,
      List<TypeMirror> typeArguments,
      List<Typed> arguments,
      boolean spreads) {
    TypeMirror type = receiver.actualType();
    ExecutableElement reached = members.overriding(type, method).orElse(method);
    List<Argument> actual =
        arguments.stream().map(argument -> Argument.of(argument.actualType(), false)).toList();
    return new Application(scope, reached, type, typeArguments, actual, spreads);
  }

  /**
   * The arguments for the generated class. It has narrower types than the source, and sees other
   * methods; so if any of those could take the arguments, they are cast to the chosen one's
   * parameters.
   */
  private List<Typed> passed(
      Application source, Typed receiver, List<Typed> arguments, IntFunction<Tree> places) {
    List<Typed> given = new ArrayList<>();
    for (Typed argument : arguments) {
      boolean wantsObject = !source.parameter(given.size()).getKind().isPrimitive();
      Tree place = places.apply(given.size());
      if (wantsObject && argument.isPrimitive()) {
        conversions.refuseBoxing(place);
      }
      given.add(wantsObject ? conversions.boxed(argument, place) : argument);
    }
    Application intended = asCopied(source.method(), receiver, List.of(), given, false);
    boolean mayNarrow = given.stream().anyMatch(Calls::mayBeNarrower);
    boolean hasRival =
        members.methods(receiver.actualType(), Mirrors.nameOf(source.method())).stream()
            .filter(other -> !other.equals(intended.method()))
            .filter(other -> other.getParameters().size() == given.size())
            .map(other -> asCopied(other, receiver, List.of(), given, false))
            .filter(rival -> mayNarrow || rival.takesErased(true))
            .anyMatch(rival -> !intended.takesErased(false) || !intended.isAsSpecificAs(rival));
    if (!hasRival && intended.takesErased(true)) {
      return given;
    }
    return IntStream.range(0, given.size())
        .mapToObj(i -> castToParameter(given.get(i), intended.parameter(i), places.apply(i)))
        .toList();
  }

  /** Whether the compiler may find a narrower type for it than we do. */
  private static boolean mayBeNarrower(Typed value) {
    return value.is(Typed.Trait.ESTIMATED)
        || (value.expr() instanceof Expr.Conditional
            && !value.actualType().getKind().isPrimitive());
  }

  private Typed castToParameter(Typed argument, TypeMirror parameter, Tree at) {
    TypeMirror type = workspace.lowest(parameter);
    // No cast gives several bounds at once.
    if (members.bounds(type).size() > 1) {
      return conversions.asDeclared(argument, at);
    }
    TypeMirror erased = workspace.types().erasure(type);
    return mayBeNarrower(argument) && !type.getKind().isPrimitive()
        ? conversions.forceCast(argument, erased, at)
        : conversions.castTo(argument, type.getKind() == TypeKind.TYPEVAR ? erased : type, at);
  }

  /** The type arguments, unless the generated class cannot name them and has to infer them. */
  private List<TypeName> names(List<TypeMirror> typeArguments) {
    List<TypeName> names = typeArguments.stream().map(TypeName::get).toList();
    Destination destination = scope.destination();
    boolean canName =
        destination != null && typeArguments.stream().map(destination::name).toList().equals(names);
    return canName ? names : List.of();
  }

  /** With variable arguments in their array, which long actions and hooks can then keep. */
  private List<Typed> packed(Application call, List<Typed> arguments, Tree at) {
    if (!call.spreads()) {
      return arguments;
    }
    int fixed = call.method().getParameters().size() - 1;
    TypeMirror item =
        workspace.types().erasure(call.inference().substituted(call.parameter(fixed)));
    Typed array =
        new Allocations(scope, conversions)
            .array(item, arguments.subList(fixed, arguments.size()), at);
    return Stream.concat(arguments.stream().limit(fixed), Stream.of(array)).toList();
  }

  private void refuseAllocations(Application call, Tree at) {
    ExecutableElement method = call.method();
    if (call.spreads()) {
      conversions.refuseAllocation(at, JavaMessages.VARIABLE_ARGUMENTS);
    } else if (Members.ownerOf(method).getKind() == ElementKind.ENUM
        && method.getSimpleName().contentEquals("values")
        && method.getParameters().isEmpty()) {
      conversions.refuseAllocation(at, JavaMessages.ENUM_VALUES);
    }
  }

  private Optional<Typed> enumProperty(Typed receiver, ExecutableElement method) {
    if (!(receiver.constant() instanceof VariableElement constant)
        || !method.getParameters().isEmpty()) {
      return Optional.empty();
    }
    List<VariableElement> all = Expressions.constantsOf(Members.ownerOf(constant));
    return switch (Mirrors.nameOf(method)) {
      case "name" -> Optional.of(Typed.constant(workspace, Mirrors.nameOf(constant)));
      case "ordinal" -> Optional.of(Typed.constant(workspace, all.indexOf(constant)));
      default -> Optional.empty();
    };
  }

  /** A class file does not show whether a record's accessor was written by hand, say to copy. */
  private boolean isCompiledAccessor(ExecutableElement method) {
    return Members.ownerOf(method).getKind() == ElementKind.RECORD
        && workspace.sources().fileOf(method).isEmpty();
  }

  /** Whether it only computes or reads a value, as far as its source shows. */
  public static boolean isPure(Workspace workspace, ExecutableElement method) {
    TypeElement owner = Members.ownerOf(method);
    return switch (Mirrors.fullName(owner)) {
      case "java.lang.Math" -> !Mirrors.nameOf(method).equals("random");
      case "java.util.concurrent.TimeUnit" -> Mirrors.nameOf(method).startsWith("to");
      default ->
          owner.getRecordComponents().stream().anyMatch(part -> method.equals(part.getAccessor()))
              && workspace.sources().treeOf(method).isEmpty();
    };
  }
}
