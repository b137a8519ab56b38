package dev.espalier.processor.internal.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IntersectionTypeTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the methods of local and anonymous classes and of lambdas, which exist only as syntax. */
final class LocalClasses extends TreeScanner<Void, Scope> {
  /** Among the hidden names, it says that a class extends another local one. */
  static final String LOCAL_SUPERTYPE = "super";

  /** By their syntax: the methods and lambdas that implement a condition which returns a Status. */
  final Map<Tree, Body> conditions = new LinkedHashMap<>();

  /** The other lambdas and the method references, whose types only the compiler knows. */
  final Map<Tree, Body> functions = new LinkedHashMap<>();

  /** A method of a local or anonymous class, with those of its supertypes that have elements. */
  record Method(MethodTree tree, Body body, List<TypeElement> supertypes) {
    /** The annotations on the methods that it may override, by their name and arity. */
    List<AnnotationMirror> inherited(Annotations annotation) {
      Workspace workspace = body.scope().workspace();
      List<AnnotationMirror> inherited = new ArrayList<>();
      for (TypeElement parent : supertypes) {
        for (ExecutableElement other : workspace.members().methods(parent.asType(), body.name())) {
          if (other.getParameters().size() == body.parameters().size()) {
            inherited.addAll(annotation.on(workspace, parent.asType(), other));
          }
        }
      }
      return inherited;
    }
  }

  final List<Method> methods = new ArrayList<>();

  /** Whether a local type has a condition of its own, which no element shows. */
  boolean declaresCondition;

  private final Map<String, List<TypeElement>> localSupertypes = new HashMap<>();
  private final Set<String> localConditions = new HashSet<>();
  private Set<String> hidden = Set.of();
  private @Nullable ClassTree around;

  /** Looks inside the methods and initializers of a type. */
  LocalClasses(Workspace workspace, TypeElement type) {
    Scope scope = Scope.of(workspace, type, null).orElse(null);
    for (Tree member :
        workspace.sources().treeOf(type).map(ClassTree::getMembers).orElse(List.of())) {
      if (scope != null && !(member instanceof ClassTree)) {
        hidden = Body.namesIn(member, true);
        if (member instanceof VariableTree field) {
          hidden.remove(field.getName().toString());
        }
        localSupertypes.clear();
        localConditions.clear();
        scan(member, scope);
      }
    }
  }

  @Override
  public @Nullable Void visitLambdaExpression(LambdaExpressionTree lambda, Scope scope) {
    if (!conditions.containsKey(lambda)) {
      functions.put(lambda, bodyOf(lambda, "", scope));
    }
    return super.visitLambdaExpression(lambda, scope);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, Scope scope) {
    functions.put(reference, new Body(scope, "", List.of(), reference, around, hidden));
    return super.visitMemberReference(reference, scope);
  }

  @Override
  public @Nullable Void visitVariable(VariableTree variable, Scope scope) {
    noteFunction(variable.getInitializer(), variable.getType(), scope);
    return super.visitVariable(variable, scope);
  }

  @Override
  public @Nullable Void visitTypeCast(TypeCastTree cast, Scope scope) {
    noteFunction(Expressions.unwrap(cast.getExpression()), cast.getType(), scope);
    return super.visitTypeCast(cast, scope);
  }

  /** Only a type that is written beside it tells, without attribution, what a lambda implements. */
  private void noteFunction(@Nullable Tree value, @Nullable Tree written, Scope scope) {
    if (written instanceof IntersectionTypeTree several) {
      several.getBounds().forEach(bound -> noteFunction(value, bound, scope));
    } else if (value instanceof LambdaExpressionTree lambda && written != null) {
      new TypeSyntax(scope)
          .find(written)
          .flatMap(type -> conditionOf(scope.workspace(), type.asType()))
          .map(method -> bodyOf(lambda, method.getSimpleName().toString(), scope))
          .ifPresent(body -> conditions.put(lambda, body));
    }
  }

  private Body bodyOf(LambdaExpressionTree lambda, String name, Scope scope) {
    return new Body(scope, name, lambda.getParameters(), lambda.getBody(), around, hidden);
  }

  /** The condition that a lambda of this type implements, if it does and that returns a Status. */
  static Optional<ExecutableElement> conditionOf(Workspace workspace, TypeMirror type) {
    return workspace
        .members()
        .functionOf(type)
        .filter(method -> RunningProof.isNeededFor(workspace, type, method));
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree created, Scope scope) {
    scan(created.getEnclosingExpression(), scope);
    scan(created.getArguments(), scope);
    if (created.getClassBody() != null) {
      enter(created.getClassBody(), List.of(created.getIdentifier()), scope);
    }
    return null;
  }

  @Override
  public @Nullable Void visitClass(ClassTree local, Scope scope) {
    Stream<Tree> superclass = Stream.ofNullable(local.getExtendsClause());
    enter(local, Stream.concat(superclass, local.getImplementsClause().stream()).toList(), scope);
    return null;
  }

  private void enter(ClassTree local, List<Tree> written, Scope outer) {
    List<TypeElement> supertypes = new ArrayList<>();
    for (Tree name : written) {
      List<TypeElement> ofLocal = localSupertypes.get(name.toString());
      supertypes.addAll(
          ofLocal != null ? ofLocal : new TypeSyntax(outer).find(name).stream().toList());
    }
    Set<String> outerHidden = hidden;
    ClassTree outerClass = around;
    if (written.stream()
        .anyMatch(name -> localSupertypes.containsKey(name.toString().replaceAll("<.*", "")))) {
      hidden = new HashSet<>(hidden);
      hidden.add(LOCAL_SUPERTYPE);
    }
    around = local;
    localSupertypes.put(local.getSimpleName().toString(), supertypes);
    Scope scope = outer.inheriting(supertypes);
    for (Tree member : local.getMembers()) {
      if (member instanceof MethodTree tree) {
        Method method = new Method(tree, new Body(scope, tree, local, hidden), supertypes);
        methods.add(method);
        if (String.valueOf(tree.getReturnType()).matches("(.*\\.)?Status") && isCondition(method)) {
          conditions.put(tree, method.body);
        }
      }
      scan(member, scope);
    }
    hidden = outerHidden;
    around = outerClass;
  }

  private boolean isCondition(Method method) {
    String signature = method.body.name() + "/" + method.body.parameters().size();
    if (method.tree.getModifiers().getAnnotations().stream()
        .anyMatch(each -> each.getAnnotationType().toString().matches("(.*\\.)?Condition"))) {
      localConditions.add(signature);
      declaresCondition = true;
    }
    return localConditions.contains(signature)
        || !method.inherited(Annotations.CONDITION).isEmpty();
  }
}
