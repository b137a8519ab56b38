package dev.espalier.processor.internal.body;

import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Audit;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Proves from its body that a condition never returns RUNNING. For actions, the same proof can rule
 * out another result, which then takes the place of RUNNING in all that this package says.
 */
public final class RunningProof {
  private final Workspace workspace;
  private final Map<Tree, Set<RunningReason>> results = new HashMap<>();
  private final Set<Tree> settled = new HashSet<>();
  private final Set<Tree> visited = new HashSet<>();
  private boolean grew;

  /** What confirms the names that the proof has resolved, if anything does. */
  final @Nullable Audit audit;

  /** The name of the Status that this proof rules out. */
  final String unwanted;

  private @Nullable ActionBodies actions;

  public RunningProof(Workspace workspace) {
    this(
        workspace, workspace.host().showsAttribution() ? workspace.audit() : null, Outcome.RUNNING);
  }

  RunningProof(Workspace workspace, @Nullable Audit audit, Outcome unwanted) {
    this.unwanted = unwanted.name();
    this.workspace = workspace;
    this.audit = audit;
  }

  /** Whether a method of this type is a condition that returns a Status. */
  static boolean isNeededFor(Workspace workspace, TypeMirror type, ExecutableElement method) {
    return workspace.is(method.getReturnType(), Library.STATUS)
        && Annotations.CONDITION.isOn(workspace, type, method);
  }

  /** What the bodies of this round's actions tell. */
  public ActionBodies actions() {
    if (actions == null) {
      actions = new ActionBodies(workspace);
    }
    return actions;
  }

  /** Has the audit confirm that this is the body of the method. */
  void relyOn(Body body, ExecutableElement method) {
    if (audit != null) {
      Tree tree = workspace.sources().treeOf(method).orElseThrow();
      audit.expectMember(body.scope(), tree, Members.ownerOf(method).asType(), List.of(method));
    }
  }

  /** What stands against a condition that returns a Status. Missing source is said at the use. */
  public List<Finding> check(ExecutableElement condition, Supplier<Origin> use) {
    Optional<Body> body = Body.of(workspace, condition);
    if (body.isEmpty() || condition.getModifiers().contains(Modifier.NATIVE)) {
      return List.of(BodyMessages.NO_SOURCE.at(use.get(), condition.getSimpleName()));
    }
    relyOn(body.get(), condition);
    return check(body.get());
  }

  List<Finding> check(Body condition) {
    return reasonsIn(condition).stream().map(reason -> reason.finding(condition.name())).toList();
  }

  Set<RunningReason> reasonsIn(Body condition) {
    if (condition.code() == null) {
      return Set.of();
    }
    // Methods that call each other see each other's results so far, until none grows.
    Set<RunningReason> reasons;
    do {
      grew = false;
      visited.clear();
      reasons = resultOf(condition);
    } while (grew);
    settled.addAll(visited);
    return reasons;
  }

  Set<RunningReason> resultOf(Body body) {
    Tree code = Objects.requireNonNull(body.code());
    if (!settled.contains(code) && visited.add(code)) {
      Set<RunningReason> found = Paths.resultOf(body, this);
      grew |= results.computeIfAbsent(code, key -> new LinkedHashSet<>()).addAll(found);
    }
    return new LinkedHashSet<>(results.getOrDefault(code, Set.of()));
  }
}
