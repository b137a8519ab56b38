package dev.espalier.processor.internal.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.processor.internal.resolve.Attribution;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Sees that all code in a compilation which implements a condition has been proved. What a lambda
 * or a local class implements shows for certain only once javac has typed it, and by then other
 * bodies may have been taken apart. So each lambda that could be one is proved beforehand.
 */
public final class Implementations {
  /** For each lambda, method reference and local method that the proof has seen, its result. */
  private final Map<Tree, Set<RunningReason>> proofs = new HashMap<>();

  private final Map<TypeElement, LocalClasses> locals = new HashMap<>();
  private final ActionFunctions actionFunctions = new ActionFunctions();
  private boolean hasOpenConditions;
  private boolean hasFunctionalConditions;

  /** Notes what these types declare. It comes before the first proof of a round. */
  public void survey(Workspace workspace, RunningProof proof, List<TypeElement> types) {
    locals.clear();
    actionFunctions.survey(workspace, types);
    for (TypeElement type : types) {
      LocalClasses found = new LocalClasses(workspace, type);
      locals.put(type, found);
      proof.actions().calls.addLocal(found.methods);
      if (ElementFilter.methodsIn(type.getEnclosedElements()).stream()
          .anyMatch(method -> RunningProof.isNeededFor(workspace, type.asType(), method))) {
        hasOpenConditions = true;
        hasFunctionalConditions |= type.getKind().isInterface();
      }
    }
  }

  /** What stands against a type's local classes, and the lambdas that are plainly conditions. */
  public List<Finding> prove(RunningProof proof, TypeElement type) {
    LocalClasses found = Objects.requireNonNull(locals.get(type));
    hasOpenConditions |= found.declaresCondition;
    hasFunctionalConditions |= found.declaresCondition;
    if (hasFunctionalConditions && proof.audit != null) {
      found.functions.forEach((tree, body) -> proofs.put(tree, proof.reasonsIn(body)));
    }
    found.conditions.keySet().forEach(tree -> proofs.put(tree, Set.of()));
    found.functions.forEach(
        (tree, body) -> actionFunctions.examine(proof.actions().calledActions, tree, body));
    List<Finding> findings = new ArrayList<>();
    found.conditions.values().forEach(body -> findings.addAll(proof.check(body)));
    found.methods.forEach(method -> findings.addAll(LocalContracts.check(method)));
    return findings;
  }

  /** What stands against the rest, now that javac has said what it is. */
  public List<Finding> check(Workspace workspace, Attribution javac) {
    List<Finding> findings = new ArrayList<>();
    boolean isNeeded = hasOpenConditions || actionFunctions.hasSuspects();
    Scope scope = isNeeded ? Scope.of(workspace, javac.type(), null).orElse(null) : null;
    if (scope == null) {
      return findings;
    }
    for (Tree tree : Syntax.parts(workspace.sources().treeOf(javac.type()).orElse(null))) {
      if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
        Optional<TypeMirror> type = javac.typeOf(tree);
        type.filter(any -> hasFunctionalConditions)
            .flatMap(function -> LocalClasses.conditionOf(workspace, function))
            .ifPresent(condition -> findings.addAll(against(tree, condition, scope)));
        type.flatMap(function -> actionFunctions.against(workspace, tree, function))
            .ifPresent(findings::add);
      } else if (hasOpenConditions
          && tree instanceof ClassTree local
          && javac.elementOf(local).orElse(null) instanceof TypeElement type
          && isLocal(type)) {
        findings.addAll(ofLocalClass(local, type, javac, scope));
      }
    }
    return findings;
  }

  private static boolean isLocal(Element type) {
    return type.getEnclosingElement() instanceof TypeElement outer
        ? isLocal(outer)
        : !(type.getEnclosingElement() instanceof PackageElement);
  }

  private List<Finding> ofLocalClass(
      ClassTree local, TypeElement type, Attribution javac, Scope scope) {
    Workspace workspace = scope.workspace();
    Members members = workspace.members();
    List<Finding> findings = new ArrayList<>();
    for (String name : new TreeSet<>(members.names(type.asType()))) {
      for (ExecutableElement method : members.methods(type.asType(), name)) {
        TypeElement owner = Members.ownerOf(method);
        // One that is a condition where it is declared gets its proof there.
        if (RunningProof.isNeededFor(workspace, type.asType(), method)
            && !method.getModifiers().contains(Modifier.ABSTRACT)
            && (owner.equals(type)
                || !RunningProof.isNeededFor(workspace, owner.asType(), method))) {
          findings.addAll(against(declarationOf(method, local, javac), method, scope));
        }
      }
    }
    return findings;
  }

  /** The class stands for a method that it inherits. */
  private static Tree declarationOf(ExecutableElement method, ClassTree local, Attribution javac) {
    for (Tree member : local.getMembers()) {
      if (member instanceof MethodTree && javac.elementOf(member).equals(Optional.of(method))) {
        return member;
      }
    }
    return local;
  }

  private List<Finding> against(Tree code, ExecutableElement condition, Scope scope) {
    return proofs
        .getOrDefault(code, RunningReason.of(BodyMessages.UNSEEN_BODY, scope, code))
        .stream()
        .map(reason -> reason.finding(condition.getSimpleName()))
        .toList();
  }
}
