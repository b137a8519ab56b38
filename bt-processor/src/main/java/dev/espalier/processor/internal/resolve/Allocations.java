package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Copies the expressions that make an object, where the user has accepted that. */
record Allocations(Scope scope, Conversions conversions) {

  /** Nothing for a lambda, an anonymous class or an array without items, which cannot be copied. */
  Optional<Typed> of(ExpressionTree tree, Expressions expressions) {
    TypeSyntax syntax = new TypeSyntax(scope);
    if (tree instanceof NewClassTree created && created.getClassBody() == null) {
      TypeMirror type = syntax.resolve(created.getIdentifier());
      return scope.destination() == null
          ? Optional.of(Typed.of(Expr.literal(null), type, false))
          : object(type, created, scope.destination(), expressions);
    } else if (tree instanceof NewArrayTree array
        && array.getType() != null
        && array.getInitializers() != null
        && scope.destination() != null) {
      TypeMirror item = syntax.resolve(array.getType());
      List<Typed> items = array.getInitializers().stream().map(expressions::resolve).toList();
      return Optional.of(array(item, items, tree));
    }
    return Optional.empty();
  }

  Typed array(TypeMirror item, List<Typed> items, Tree at) {
    TypeMirror type = scope.workspace().types().getArrayType(item);
    List<Expr> code =
        items.stream()
            .map(each -> (item.getKind().isPrimitive() ? each : conversions.boxed(each, at)).expr())
            .toList();
    return Typed.of(new Expr.New(conversions.name(type, at), code), type, false);
  }

  /**
   * The arguments keep their declared types, so javac picks the same constructor in the copy,
   * provided that it can reach them all.
   */
  private Optional<Typed> object(
      TypeMirror type, NewClassTree created, Destination destination, Expressions expressions) {
    if (!(scope.workspace().types().asElement(type) instanceof TypeElement element)
        || !element.getTypeParameters().isEmpty()
        || Mirrors.isInner(element)) {
      return Optional.empty();
    }
    Signatures signatures = new Signatures(scope.workspace());
    for (ExecutableElement constructor :
        ElementFilter.constructorsIn(element.getEnclosedElements())) {
      boolean mayBeMeant =
          Calls.hasArity(constructor, created.getArguments()) && scope.canAccess(constructor, type);
      if (mayBeMeant
          && (!destination.canAccess(constructor) || signatures.throwsChecked(constructor))) {
        return Optional.empty();
      }
    }
    List<Expr> arguments = new ArrayList<>();
    for (ExpressionTree argument : created.getArguments()) {
      Typed value = expressions.resolve(argument);
      if (value.is(Typed.Trait.ESTIMATED)) {
        return Optional.empty();
      }
      boolean isNull = value.type().getKind() == TypeKind.NULL;
      arguments.add((isNull ? value : conversions.asDeclared(value, argument)).expr());
    }
    Expr made = new Expr.New(conversions.name(type, created), arguments);
    return Optional.of(Typed.of(made, type, false));
  }
}
