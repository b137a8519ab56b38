package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Origin;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/**
 * The generated class, as the place that the user's expressions are copied to.
 *
 * @param tree the declaration that carries the tree's annotation
 */
public record Destination(Workspace workspace, Element tree, TypeMirror robot) {

  /** Refuses a member or type that the generated class cannot name. */
  public void requireAccess(Element element, Supplier<Origin> use) {
    if (!canAccess(element)) {
      PackageElement home = workspace.elements().getPackageOf(tree);
      boolean isNeighbour = workspace.elements().getPackageOf(element).equals(home);
      Message message = isNeighbour ? JavaMessages.PRIVATE : JavaMessages.NOT_PUBLIC;
      String kind = element.getKind().toString().toLowerCase(Locale.ROOT).replace('_', ' ');
      String where =
          home.isUnnamed() ? "the default package" : "package " + home.getQualifiedName();
      throw message.reject(use.get(), kind, element.getSimpleName(), where);
    }
  }

  public void requireAccess(TypeMirror type, Supplier<Origin> use) {
    if (type.getKind() == TypeKind.ARRAY) {
      requireAccess(((ArrayType) type).getComponentType(), use);
    } else if (type.getKind() == TypeKind.DECLARED) {
      requireAccess(((DeclaredType) type).asElement(), use);
    }
  }

  public boolean canAccess(Element element) {
    Set<Modifier> modifiers = element.getModifiers();
    boolean open =
        modifiers.contains(Modifier.PUBLIC)
            || (!modifiers.contains(Modifier.PRIVATE)
                && workspace
                    .elements()
                    .getPackageOf(element)
                    .equals(workspace.elements().getPackageOf(tree)));
    return open
        && !(element instanceof TypeElement
            && element.getEnclosingElement() instanceof TypeElement outer
            && !canAccess(outer));
  }

  /**
   * The type as the generated class can write it: erased, if it has parts that mean nothing there.
   */
  public TypeName name(TypeMirror type) {
    return TypeName.get(isWritable(type) ? type : workspace.types().erasure(type));
  }

  private boolean isWritable(@Nullable TypeMirror type) {
    if (type == null) {
      return true;
    }
    return switch (type.getKind()) {
      case ARRAY -> isWritable(((ArrayType) type).getComponentType());
      case DECLARED ->
          canAccess(((DeclaredType) type).asElement())
              && ((DeclaredType) type).getTypeArguments().stream().allMatch(this::isWritable);
      case WILDCARD ->
          isWritable(((WildcardType) type).getExtendsBound())
              && isWritable(((WildcardType) type).getSuperBound());
      case TYPEVAR ->
          ((TypeVariable) type).asElement() instanceof TypeParameterElement parameter
              && tree.equals(parameter.getGenericElement());
      case INTERSECTION -> false;
      default -> true;
    };
  }
}
