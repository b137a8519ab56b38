package dev.espalier.processor.internal.body;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import dev.espalier.compiler.internal.finding.BodyMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Overrides;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.TypeElement;

/** No tree can name a local or anonymous class, so none would know what such a class adds. */
final class LocalContracts {
  private LocalContracts() {}

  static List<Finding> check(LocalClasses.Method method) {
    Scope scope = method.body().scope();
    List<Finding> findings = new ArrayList<>();
    for (AnnotationTree annotation : method.tree().getModifiers().getAnnotations()) {
      TypeElement type = new TypeSyntax(scope).find(annotation.getAnnotationType()).orElse(null);
      for (Annotations kind : Annotations.values()) {
        if (type != null && type.getQualifiedName().contentEquals(kind.qualifiedName())) {
          Origin origin = scope.origin(annotation);
          added(kind, annotation, method)
              .map(what -> BodyMessages.LOCAL_CLASS_CONTRACT.at(origin, what, method.body().name()))
              .ifPresent(findings::add);
        }
      }
    }
    return findings;
  }

  private static Optional<String> added(
      Annotations kind, AnnotationTree annotation, LocalClasses.Method method) {
    List<AnnotationMirror> inherited = method.inherited(kind);
    Function<String, List<String>> own =
        attribute -> values(annotation, attribute, method.body().scope());
    if (!Annotations.HOOKS.contains(kind)) {
      return Overrides.added(own, inherited);
    }
    return own.apply("value").stream()
        .filter(action -> !Contracts.values(inherited, "value").contains(action))
        .findFirst()
        .map(action -> kind.written() + "(\"" + action + "\")");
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
          Optional<Typed> known = Syntax.attempt(() -> new Expressions(scope).resolve(item));
          values.add(known.map(Typed::constant).orElse(item).toString());
        }
      }
    }
    return values;
  }
}
