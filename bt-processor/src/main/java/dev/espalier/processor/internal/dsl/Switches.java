package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Checks the cases of a switch over an enum. */
final class Switches implements Draft.Shape {
  private final Typed subject;
  private final TypeElement type;
  private final Binding value;
  private final Origin origin;

  Switches(Destination destination, Typed subject, Origin subjectOrigin, Origin origin) {
    this.subject = subject;
    this.origin = origin;
    if (!(destination.workspace().types().asElement(subject.type()) instanceof TypeElement found)
        || found.getKind() != ElementKind.ENUM) {
      throw Problem.BAD_LEAF.reject(
          subjectOrigin,
          "switchOn needs an enum, but this is a " + subject.type() + ".",
          "use an enum, or a reactiveFallback with a condition for each case.");
    }
    destination.requireAccess(found, () -> subjectOrigin);
    type = found;
    value = new Binding("value", ClassName.get(type));
  }

  @Override
  public Detail detail(List<Draft> children) {
    List<Typed> cases =
        children.stream().flatMap(child -> Stream.ofNullable(child.constant)).toList();
    Set<Object> covered = cases.stream().map(Typed::constant).collect(Collectors.toSet());
    List<String> missing =
        Expressions.constantsOf(type).stream()
            .filter(constant -> !covered.contains(constant))
            .map(constant -> type.getSimpleName() + "." + constant.getSimpleName())
            .toList();
    if (cases.size() == children.size() && !missing.isEmpty()) {
      throw Problem.MISSING_CASE.reject(origin, String.join(", ", missing), missing.get(0));
    }
    return new Detail.Cases(
        value,
        subject.expr(),
        cases.stream()
            .map(constant -> Expr.binary(Expr.ref(value), "==", constant.expr()))
            .toList());
  }
}
