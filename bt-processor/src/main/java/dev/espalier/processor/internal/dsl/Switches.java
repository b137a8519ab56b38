package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Checks the cases of a switch over an enum. */
record Switches(Typed subject, TypeElement type, Binding value) {
  static Switches over(Destination destination, Typed subject, Origin at) {
    if (!(destination.workspace().types().asElement(subject.type()) instanceof TypeElement type)
        || type.getKind() != ElementKind.ENUM) {
      throw BuilderMessages.SWITCH_NEEDS_ENUM.reject(at, subject.type());
    }
    destination.requireAccess(type, () -> at);
    return new Switches(subject, type, new Binding("value", ClassName.get(type)));
  }

  Detail detail(Draft draft) {
    List<VariableElement> covered = draft.constants(VariableElement.class);
    List<String> missing =
        Expressions.constantsOf(type).stream()
            .filter(constant -> !covered.contains(constant))
            .map(constant -> type.getSimpleName() + "." + constant.getSimpleName())
            .toList();
    if (covered.size() == draft.children().size() && !missing.isEmpty()) {
      throw BuilderMessages.MISSING_CASE.reject(
          draft.head.origin(), String.join(", ", missing), missing.get(0));
    }
    List<Expr> tests =
        draft.constants().stream()
            .map(each -> Expr.binary(Expr.ref(value), "==", each.expr()))
            .toList();
    return new Detail.Cases(value, subject.expr(), tests);
  }
}
