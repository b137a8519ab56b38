package dev.espalier.processor.internal.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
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
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Looks through a leaf's body and its callees for stores, and for calls that make a tick wait. */
final class SideEffects extends TreeScanner<Void, Void> {
  /** How far calls are followed. Further down, a finding would say little about the leaf. */
  private static final int MAX_DEPTH = 3;

  private enum Category {
    STORES,
    BLOCKS,
    PRINTS
  }

  /** Something that a body does, at a place in that very body. */
  private record Effect(Category category, String what, Origin origin) {}

  /** What is found in a method depends on how many more calls may be followed from it. */
  private record Visit(ExecutableElement method, int depth) {}

  private final Workspace workspace;
  private final Body body;
  private final LocalTypes locals;
  private final int depth;
  private final Set<String> ownObjects = new HashSet<>();
  private final List<Effect> effects = new ArrayList<>();
  private final Map<Visit, List<Effect>> known;

  private SideEffects(Body body, int depth, Map<Visit, List<Effect>> known) {
    this.body = body;
    this.depth = depth;
    this.known = known;
    workspace = body.scope().workspace();
    locals = new LocalTypes(body);
    body.parameters().forEach(locals::declare);
  }

  /** A condition should have no effects at all; any other leaf, or a hook, should not block. */
  static List<Finding> warnings(
      Workspace workspace, ExecutableElement method, boolean isCondition) {
    List<Finding> warnings = new ArrayList<>();
    for (Effect effect : of(workspace, method, 0, new HashMap<>())) {
      if (isCondition) {
        Message message =
            effect.category == Category.STORES ? BodyMessages.SIDE_EFFECT : BodyMessages.TOO_HEAVY;
        warnings.add(message.at(effect.origin, method.getSimpleName(), effect.what));
      } else if (effect.category == Category.BLOCKS) {
        warnings.add(
            BodyMessages.ACTION_BLOCKS.at(effect.origin, method.getSimpleName(), effect.what));
      }
    }
    return warnings;
  }

  private static List<Effect> of(
      Workspace workspace, ExecutableElement method, int depth, Map<Visit, List<Effect>> known) {
    Visit visit = new Visit(method, depth);
    if (depth <= MAX_DEPTH && known.putIfAbsent(visit, List.of()) == null) {
      Body.of(workspace, method)
          .ifPresent(body -> known.put(visit, new SideEffects(body, depth, known).find()));
    }
    return known.getOrDefault(visit, List.of());
  }

  private List<Effect> find() {
    scan(body.code(), null);
    return effects;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (Syntax.isDeferred(tree)) {
      return null;
    } else if (Syntax.isBlock(tree)) {
      locals.inBlock(() -> super.scan(tree, null));
      return null;
    } else if (tree instanceof VariableTree variable) {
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
          .map(TypeElement::getSimpleName)
          .ifPresent(type -> note(Category.BLOCKS, tree, BodyMessages.IO_WITH.formatted(type)));
    }
    return null;
  }

  private void store(ExpressionTree variable) {
    ExpressionTree target = Expressions.unwrap(variable);
    if (locals.localOf(target).isEmpty() && !isOwn(target)) {
      String what =
          target instanceof ArrayAccessTree
              ? BodyMessages.WRITES_ELEMENT
              : BodyMessages.WRITES_FIELD;
      note(Category.STORES, target, what.formatted(target));
    }
  }

  /** Whether it is, or is part of, an object that this body has made. */
  private boolean isOwn(@Nullable ExpressionTree part) {
    if (part instanceof ArrayAccessTree element) {
      return isOwn(element.getExpression());
    } else if (part instanceof MemberSelectTree field) {
      return isOwn(field.getExpression());
    }
    return part != null && locals.localOf(part).filter(ownObjects::contains).isPresent();
  }

  private void call(MethodInvocationTree call) {
    Calls.Candidates candidates = locals.candidates(call);
    if (candidates == null || candidates.byArity(call).isEmpty()) {
      return;
    }
    ExecutableElement method = locals.narrow(candidates.byArity(call), call).get(0);
    TypeMirror receiver = candidates.receiver().type();
    Optional<Annotations> role = new Signatures(workspace).role(receiver, method);
    if (role.isPresent()) {
      if (role.get() != Annotations.CONDITION) {
        note(Category.STORES, call, BodyMessages.CALLS_ACTION.formatted(method.getSimpleName()));
      }
      return;
    }
    String written = call.getMethodSelect().toString();
    if (written.matches("(java\\.lang\\.)?System\\.(out|err)\\.print.*")) {
      note(Category.PRINTS, call, BodyMessages.IO_WITH.formatted(written));
    }
    Waits.of(receiver, method, body)
        .ifPresent(what -> note(Category.BLOCKS, call, what.formatted(written)));
    for (Effect effect : of(workspace, method, depth + 1, known)) {
      if (effect.category != Category.STORES || !isOwn(Syntax.receiverOf(call))) {
        String what = BodyMessages.CALLS.formatted(method.getSimpleName(), effect.what);
        note(effect.category, call, what);
      }
    }
  }

  /** The first of each category is enough to act on. */
  private void note(Category category, Tree at, String what) {
    if (effects.stream().noneMatch(effect -> effect.category == category)) {
      effects.add(new Effect(category, what, body.scope().origin(at)));
    }
  }
}
