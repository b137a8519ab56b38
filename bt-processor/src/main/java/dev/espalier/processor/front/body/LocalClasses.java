package dev.espalier.processor.front.body;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.resolve.Marks;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.TypeSyntax;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the conditions of local classes, anonymous classes and lambdas, which exist only as syntax.
 */
final class LocalClasses extends TreeScanner<Void, Scope> {
  private final Set<String> hidden;
  private final Map<String, List<TypeElement>> localSupertypes = new HashMap<>();
  private final Set<String> localConditions = new HashSet<>();
  private final List<Body> conditions = new ArrayList<>();

  private LocalClasses(Tree member) {
    hidden = Body.variablesIn(member, false);
    if (member instanceof VariableTree field) {
      hidden.remove(field.getName().toString());
    }
  }

  /** The conditions that return a Status, inside the methods and initializers of a type. */
  static List<Body> conditionsIn(Workspace workspace, TypeElement type) {
    List<Body> found = new ArrayList<>();
    Scope.of(workspace, type, null)
        .ifPresent(
            scope -> {
              for (Tree member :
                  workspace.sources().treeOf(type).map(ClassTree::getMembers).orElse(List.of())) {
                if (!(member instanceof ClassTree)) {
                  LocalClasses classes = new LocalClasses(member);
                  classes.scan(member, scope);
                  found.addAll(classes.conditions);
                }
              }
            });
    return found;
  }

  /** Only a variable's declared type tells, without attribution, what a lambda implements. */
  @Override
  public @Nullable Void visitVariable(VariableTree variable, Scope scope) {
    if (variable.getInitializer() instanceof LambdaExpressionTree lambda
        && variable.getType() != null) {
      Workspace workspace = scope.workspace();
      new TypeSyntax(scope)
          .find(variable.getType())
          .ifPresent(
              type ->
                  ElementFilter.methodsIn(workspace.elements().getAllMembers(type)).stream()
                      .filter(
                          method ->
                              method.getModifiers().contains(Modifier.ABSTRACT)
                                  && workspace.is(method.getReturnType(), Library.STATUS)
                                  && Marks.CONDITION.isOn(workspace, type.asType(), method))
                      .forEach(
                          method ->
                              conditions.add(
                                  new Body(
                                      scope,
                                      method.getSimpleName().toString(),
                                      lambda.getParameters(),
                                      lambda.getBody(),
                                      null,
                                      hidden))));
    }
    return super.visitVariable(variable, scope);
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree created, Scope scope) {
    scan(created.getArguments(), scope);
    if (created.getClassBody() != null) {
      enter(created.getClassBody(), List.of(created.getIdentifier()), scope);
    }
    return null;
  }

  @Override
  public @Nullable Void visitClass(ClassTree local, Scope scope) {
    enter(
        local,
        Stream.<Tree>concat(
                Stream.ofNullable(local.getExtendsClause()), local.getImplementsClause().stream())
            .toList(),
        scope);
    return null;
  }

  private void enter(ClassTree local, List<Tree> written, Scope outer) {
    List<TypeElement> supertypes =
        written.stream()
            .flatMap(
                name ->
                    localSupertypes.containsKey(name.toString())
                        ? localSupertypes.getOrDefault(name.toString(), List.of()).stream()
                        : new TypeSyntax(outer).find(name).stream())
            .toList();
    localSupertypes.put(local.getSimpleName().toString(), supertypes);
    Scope scope = outer.inheriting(supertypes);
    for (Tree member : local.getMembers()) {
      if (member instanceof MethodTree method
          && String.valueOf(method.getReturnType()).matches("(.*\\.)?Status")
          && isCondition(method, supertypes, scope.workspace())) {
        conditions.add(new Body(scope, method, local, hidden));
      }
      scan(member, scope);
    }
  }

  private boolean isCondition(
      MethodTree method, List<TypeElement> supertypes, Workspace workspace) {
    String signature = method.getName() + "/" + method.getParameters().size();
    if (method.getModifiers().getAnnotations().stream()
        .anyMatch(
            annotation -> annotation.getAnnotationType().toString().matches("(.*\\.)?Condition"))) {
      localConditions.add(signature);
    }
    return localConditions.contains(signature)
        || supertypes.stream()
            .anyMatch(
                supertype ->
                    workspace
                        .members()
                        .methods(supertype.asType(), method.getName().toString())
                        .stream()
                        .anyMatch(
                            inherited ->
                                inherited.getParameters().size() == method.getParameters().size()
                                    && Marks.CONDITION.isOn(
                                        workspace, supertype.asType(), inherited)));
  }
}
