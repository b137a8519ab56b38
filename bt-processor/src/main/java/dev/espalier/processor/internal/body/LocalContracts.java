package dev.espalier.processor.internal.body;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** No tree can name a local or anonymous class, so none would know what such a class adds. */
final class LocalContracts {
  private static final String REASON = "no tree can name a local or anonymous class";

  private LocalContracts() {}

  static List<Finding> check(LocalClasses.Method method) {
    List<Finding> findings = new ArrayList<>();
    for (AnnotationTree annotation : method.tree().getModifiers().getAnnotations()) {
      Scope scope = method.body().scope();
      String name =
          new TypeSyntax(scope)
              .find(annotation.getAnnotationType())
              .map(type -> type.getQualifiedName().toString())
              .orElse("");
      for (Annotations mark : Annotations.values()) {
        if (mark.qualifiedName().equals(name)) {
          added(mark, annotation, method)
              .map(
                  what ->
                      Problem.CONTRACT_LOST.at(
                          scope.origin(annotation),
                          what,
                          method.body().name(),
                          REASON,
                          "state it in the type that the tree knows, and override the method here; or make this a named class, and give the receiver that type."))
              .ifPresent(findings::add);
        }
      }
    }
    return findings;
  }

  private static Optional<String> added(
      Annotations mark, AnnotationTree annotation, LocalClasses.Method method) {
    Workspace workspace = method.body().scope().workspace();
    List<AnnotationMirror> inherited = new ArrayList<>();
    for (TypeElement parent : method.supertypes()) {
      for (ExecutableElement other :
          workspace.members().methods(parent.asType(), method.body().name())) {
        if (other.getParameters().size() == method.tree().getParameters().size()) {
          inherited.addAll(mark.on(workspace, parent.asType(), other));
        }
      }
    }
    Function<String, List<String>> own =
        attribute -> values(annotation, attribute, method.body().scope());
    if (!Annotations.HOOKS.contains(mark)) {
      return Overrides.added(own, inherited);
    }
    return own.apply("value").stream()
        .filter(action -> !Contracts.values(inherited, "value").contains(action))
        .findFirst()
        .map(action -> mark.written() + "(\"" + action + "\")");
  }

  /** A value that cannot be worked out stands as it is written, and so counts as new. */
  private static List<String> values(AnnotationTree annotation, String attribute, Scope scope) {
    List<String> values = new ArrayList<>();
    for (ExpressionTree argument : annotation.getArguments()) {
      String name =
          argument instanceof AssignmentTree named ? named.getVariable().toString() : "value";
      ExpressionTree value =
          argument instanceof AssignmentTree named ? named.getExpression() : argument;
      if (name.equals(attribute)) {
        for (ExpressionTree item :
            value instanceof NewArrayTree array ? array.getInitializers() : List.of(value)) {
          values.add(
              Values.attempt(() -> new Expressions(scope).resolve(item))
                  .map(Typed::constant)
                  .orElse(item)
                  .toString());
        }
      }
    }
    return values;
  }
}
