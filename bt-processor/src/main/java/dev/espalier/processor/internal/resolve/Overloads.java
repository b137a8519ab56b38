package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * Picks among methods of one name as Java does, seen from the source of the call. Leaves, subtrees
 * and the proof of conditions all choose here.
 */
public record Overloads(Scope scope) {
  /**
   * The outcome.
   *
   * @param rivals the methods that Java might pick instead, if it infers other types than we do
   */
  public record Choice(Application chosen, List<ExecutableElement> rivals) {
    public ExecutableElement method() {
      return chosen.method();
    }
  }

  /** The choice; for code that is copied, it is also put before the audit. */
  public Choice choose(Calls.Candidates candidates, List<Argument> arguments, Tree at) {
    Choice choice =
        find(candidates, arguments, at).orElseThrow(() -> none(candidates, arguments, at));
    if (scope.destination() != null) {
      Audit audit = scope.workspace().audit();
      audit.expectMember(scope, at, candidates.receiver().type(), List.of(choice.method()));
      if (!choice.rivals().isEmpty() || candidates.receiver().is(Typed.Trait.INCOMPLETE)) {
        audit.relyOn(scope, at, choice.method());
      }
    }
    return choice;
  }

  /** The choice, if any method takes the arguments. */
  public Optional<Choice> find(Calls.Candidates candidates, List<Argument> arguments, Tree at) {
    List<TypeMirror> typeArguments = typeArguments(at);
    Typed receiver = candidates.receiver();
    for (List<ExecutableElement> methods : candidates.groups()) {
      List<Application> all = new ArrayList<>();
      for (ExecutableElement method : accessible(methods, receiver, at)) {
        int count = method.getParameters().size();
        if (arguments.size() == count) {
          all.add(new Application(scope, method, receiver.type(), typeArguments, arguments, false));
        }
        if (method.isVarArgs() && arguments.size() >= count - 1) {
          all.add(new Application(scope, method, receiver.type(), typeArguments, arguments, true));
        }
      }
      // If no type arguments fit, the compiler says so, or it knows better than we do.
      List<Application> strictly =
          all.size() < 2
              ? all
              : applicable(all.stream().filter(Application::takesGeneric).toList());
      List<Application> fitting = applicable(strictly.isEmpty() ? all : strictly);
      if (!fitting.isEmpty()) {
        boolean typesAreKnown = !strictly.isEmpty() && !receiver.is(Typed.Trait.ESTIMATED);
        return Optional.of(withRivals(mostSpecific(fitting, at), all, typesAreKnown));
      }
    }
    return Optional.empty();
  }

  private static Choice withRivals(
      Application chosen, List<Application> all, boolean typesAreKnown) {
    List<Application> possible = all.stream().filter(one -> !one.isRuledOut()).toList();
    if (possible.size() < 2
        || (typesAreKnown
            && possible.stream().allMatch(one -> one.isSure() && one.readsLambdasAs(chosen)))) {
      return new Choice(chosen, List.of());
    }
    Stream<ExecutableElement> methods = possible.stream().map(Application::method);
    return new Choice(chosen, methods.filter(method -> !method.equals(chosen.method())).toList());
  }

  /** Those that are written at a call or a method reference. */
  List<TypeMirror> typeArguments(Tree at) {
    List<? extends Tree> written =
        at instanceof MethodInvocationTree call
            ? call.getTypeArguments()
            : at instanceof MemberReferenceTree reference ? reference.getTypeArguments() : null;
    return written == null
        ? List.of()
        : written.stream().map(new TypeSyntax(scope)::resolve).toList();
  }

  /** If none is, all stay, so that the message can say what is wrong. */
  private List<ExecutableElement> accessible(
      List<ExecutableElement> methods, Typed receiver, Tree at) {
    boolean isSuper =
        at instanceof MethodInvocationTree call
            && call.getMethodSelect() instanceof MemberSelectTree select
            && select.getExpression() instanceof IdentifierTree name
            && name.getName().contentEquals("super");
    TypeMirror through = isSuper ? scope.enclosing().get(0).asType() : receiver.type();
    List<ExecutableElement> open =
        methods.stream().filter(method -> scope.canAccess(method, through)).toList();
    return open.isEmpty() ? methods : open;
  }

  /** Java's three phases: without boxing, with it, and with variable arguments. */
  private static List<Application> applicable(List<Application> all) {
    return Stream.<Predicate<Application>>of(
            one -> !one.spreads() && one.takesErased(false),
            one -> !one.spreads() && one.takesErased(true),
            one -> one.takesErased(true))
        .map(phase -> all.stream().filter(phase).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private Application mostSpecific(List<Application> fitting, Tree at) {
    for (Application one : fitting) {
      if (fitting.stream().allMatch(other -> other.equals(one) || one.isAsSpecificAs(other))) {
        return one;
      }
    }
    List<ExecutableElement> methods = fitting.stream().map(Application::method).toList();
    throw JavaMessages.AMBIGUOUS_CALL.reject(
        scope.origin(at), methods.get(0).getSimpleName(), either(methods));
  }

  private Rejection none(Calls.Candidates candidates, List<Argument> arguments, Tree at) {
    Message message =
        at instanceof MemberReferenceTree
            ? JavaMessages.NO_OVERLOAD_FOR_REFERENCE
            : JavaMessages.NO_OVERLOAD;
    List<ExecutableElement> methods = candidates.methods();
    String given = arguments.stream().map(Argument::toString).collect(Collectors.joining(", "));
    return message.reject(scope.origin(at), methods.get(0).getSimpleName(), given, either(methods));
  }

  private static String either(List<ExecutableElement> methods) {
    return methods.stream().map(Object::toString).collect(Collectors.joining(" or "));
  }
}
