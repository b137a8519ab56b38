package dev.espalier.processor.internal.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Operators;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a leaf's body, and the methods that it calls, for stores and for calls that make a
 * tick wait.
 */
final class SideEffects extends TreeScanner<Void, Void> {
  /** How far calls are followed. Further down, a finding would say little about the leaf. */
  private static final int MAX_DEPTH = 3;

  enum Habit {
    STORES,
    BLOCKS,
    PRINTS
  }

  /** Something that a body does, at a place in that very body. */
  record Deed(Habit habit, String what, Origin origin) {}

  private final Workspace workspace;
  private final Body body;
  private final LocalTypes locals;
  private final int depth;
  private final Set<String> ownObjects = new HashSet<>();
  private final List<Deed> deeds = new ArrayList<>();
  private final Map<ExecutableElement, List<Deed>> known;

  private SideEffects(Body body, int depth, Map<ExecutableElement, List<Deed>> known) {
    this.body = body;
    this.depth = depth;
    this.known = known;
    workspace = body.scope().workspace();
    locals = new LocalTypes(body);
  }

  static List<Deed> of(Workspace workspace, ExecutableElement method) {
    return of(workspace, method, 0, new HashMap<>());
  }

  private static List<Deed> of(
      Workspace workspace,
      ExecutableElement method,
      int depth,
      Map<ExecutableElement, List<Deed>> known) {
    if (depth <= MAX_DEPTH && known.putIfAbsent(method, List.of()) == null) {
      Body.of(workspace, method)
          .ifPresent(
              body -> {
                SideEffects effects = new SideEffects(body, depth, known);
                body.parameters().forEach(effects.locals::declare);
                effects.scan(body.code(), null);
                known.put(method, effects.deeds);
              });
    }
    return known.getOrDefault(method, List.of());
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    // Their code runs at another time, and perhaps on another thread.
    if (tree == null || tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
      return null;
    } else if (tree instanceof BlockTree
        || tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree) {
      locals.inBlock(() -> super.scan(tree, null));
      return null;
    }
    if (tree instanceof VariableTree variable) {
      locals.declare(variable);
    }
    super.scan(tree, null);
    if (tree instanceof VariableTree variable) {
      if (variable.getInitializer() instanceof NewArrayTree
          || variable.getInitializer() instanceof NewClassTree) {
        ownObjects.add(variable.getName().toString());
      }
    } else if (tree instanceof AssignmentTree assignment) {
      store(assignment.getVariable());
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      store(assignment.getVariable());
    } else if (tree instanceof UnaryTree step && Operators.symbol(step).length() == 2) {
      store(step.getExpression());
    } else if (tree instanceof MethodInvocationTree call) {
      call(call);
    } else if (tree instanceof NewClassTree created) {
      new TypeSyntax(locals.scope())
          .find(created.getIdentifier())
          .filter(Waits::opensSomething)
          .ifPresent(type -> note(Habit.BLOCKS, "does I/O with " + type.getSimpleName(), created));
    }
    return null;
  }

  private void store(ExpressionTree variable) {
    ExpressionTree target = Expressions.unwrap(variable);
    if (locals.localOf(target).isEmpty() && !isOwn(target)) {
      note(
          Habit.STORES,
          "writes "
              + (target instanceof ArrayAccessTree ? "the array element " : "the field ")
              + target,
          target);
    }
  }

  private boolean isOwn(ExpressionTree part) {
    if (part instanceof ArrayAccessTree element) {
      return isOwn(element.getExpression());
    } else if (part instanceof MemberSelectTree field) {
      return isOwn(field.getExpression());
    }
    return locals.localOf(part).filter(ownObjects::contains).isPresent();
  }

  private void call(MethodInvocationTree call) {
    Calls calls = locals.expressions().calls();
    Values.attempt(() -> calls.candidates(call))
        .ifPresent(
            candidates -> {
              List<ExecutableElement> fitting = candidates.byArity(call);
              if (fitting.isEmpty()) {
                return;
              }
              ExecutableElement method =
                  fitting.size() == 1
                      ? fitting.get(0)
                      : Values.attempt(() -> calls.resolve(call).method()).orElse(fitting.get(0));
              TypeMirror receiver = candidates.receiver().type();
              Optional<Annotations> role = new Signatures(workspace).role(receiver, method);
              if (role.isEmpty()) {
                Waits.of(workspace, receiver, method, call, body)
                    .ifPresent(wait -> note(wait.habit(), wait.what(), call));
                boolean isOnOwnObject =
                    call.getMethodSelect() instanceof MemberSelectTree select
                        && isOwn(select.getExpression());
                of(workspace, method, depth + 1, known).stream()
                    .filter(deed -> deed.habit() != Habit.STORES || !isOnOwnObject)
                    .forEach(
                        deed ->
                            note(
                                deed.habit(),
                                "calls " + method.getSimpleName() + ", which " + deed.what(),
                                call));
              } else if (role.get() != Annotations.CONDITION) {
                note(Habit.STORES, "calls the action " + method.getSimpleName(), call);
              }
            });
  }

  /** The first of each habit is enough to act on. */
  private void note(Habit habit, String what, Tree at) {
    if (deeds.stream().noneMatch(deed -> deed.habit() == habit)) {
      deeds.add(new Deed(habit, what, body.scope().origin(at)));
    }
  }
}
