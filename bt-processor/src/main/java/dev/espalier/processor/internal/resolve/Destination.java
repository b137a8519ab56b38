package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.model.Origin;
import java.util.Locale;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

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
      boolean isNeighbour = workspace.members().inSamePackage(element, tree);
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
    boolean open = workspace.members().isOpenTo(tree, element);
    return open
        && !(element instanceof TypeElement
            && element.getEnclosingElement() instanceof TypeElement outer
            && !canAccess(outer));
  }

  /** The type as the generated class can write it: erased, if parts of it mean nothing there. */
  public TypeName name(TypeMirror type) {
    return TypeName.get(isWritable(type) ? type : workspace.types().erasure(type));
  }

  private boolean isWritable(TypeMirror type) {
    boolean canBeNamed =
        switch (type.getKind()) {
          case DECLARED -> canAccess(((DeclaredType) type).asElement());
          case TYPEVAR -> Mirrors.declares(tree, (TypeVariable) type);
          case INTERSECTION -> false;
          default -> true;
        };
    return canBeNamed && Mirrors.partsOf(type).allMatch(this::isWritable);
  }
}
