package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads Espalier's annotations. A method keeps those of the methods that it overrides. */
public enum Annotations {
  CONDITION("Condition"),
  ACTION("Action"),
  CONTROL("Control"),
  ON_START("OnStart"),
  ON_HALT("OnHalt"),
  ON_END("OnEnd"),
  BEHAVIOR_TREE("BehaviorTree");

  static final List<Annotations> LEAVES = List.of(CONDITION, ACTION, CONTROL);
  public static final List<Annotations> HOOKS = List.of(ON_START, ON_HALT, ON_END);

  private final String simpleName;
  private final String qualifiedName;

  Annotations(String simpleName) {
    qualifiedName = Library.ANNOTATIONS + "." + simpleName;
    this.simpleName = simpleName;
  }

  public String qualifiedName() {
    return qualifiedName;
  }

  /** As it is written. */
  public String written() {
    return "@" + simpleName;
  }

  /** The annotation on this very element. */
  public Optional<AnnotationMirror> on(Element element) {
    return find(element, qualifiedName());
  }

  /** The values of an attribute of the annotation on this very element. */
  public List<String> valuesOn(Element element, String attribute) {
    return on(element).map(annotation -> values(annotation, attribute)).orElse(List.of());
  }

  /** The annotation of any type on this very element. */
  public static Optional<AnnotationMirror> find(Element element, String qualifiedName) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (Mirrors.fullName(Mirrors.classOf(mirror.getAnnotationType())).equals(qualifiedName)) {
        return Optional.of(mirror);
      }
    }
    return Optional.empty();
  }

  /** The annotations on a method of a type and on those that it overrides, nearest first. */
  public List<AnnotationMirror> on(Workspace workspace, TypeMirror type, ExecutableElement method) {
    return workspace.members().withOverridden(type, method).stream()
        .flatMap(declared -> on(declared).stream())
        .toList();
  }

  public boolean isOn(Workspace workspace, TypeMirror type, ExecutableElement method) {
    return !on(workspace, type, method).isEmpty();
  }

  /** The values written for an attribute, one or an array; an enum constant gives its name. */
  public static List<String> values(AnnotationMirror annotation, String attribute) {
    return annotation.getElementValues().entrySet().stream()
        .filter(entry -> entry.getKey().getSimpleName().contentEquals(attribute))
        .flatMap(entry -> flatten(entry.getValue()))
        .toList();
  }

  private static Stream<String> flatten(AnnotationValue value) {
    if (value.getValue() instanceof List<?> several) {
      return several.stream().flatMap(one -> flatten((AnnotationValue) one));
    }
    return Stream.of(Mirrors.textOf(value.getValue()));
  }

  /** Where this annotation, or one string in it, is written on a method. */
  public Origin origin(Workspace workspace, ExecutableElement method, @Nullable String text) {
    Optional<Scope> scope = Scope.of(workspace, method, null);
    Optional<? extends AnnotationTree> annotation =
        workspace.sources().treeOf(method).stream()
            .flatMap(tree -> tree.getModifiers().getAnnotations().stream())
            .filter(tree -> ("." + tree.getAnnotationType()).endsWith("." + simpleName))
            .findFirst();
    if (scope.isEmpty() || annotation.isEmpty()) {
      return workspace.placeOf(method);
    }
    List<Tree> literals = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public @Nullable Void visitLiteral(LiteralTree literal, Void unused) {
        if (text != null && text.equals(literal.getValue())) {
          literals.add(literal);
        }
        return null;
      }
    }.scan(annotation.get(), null);
    return scope.get().origin(literals.isEmpty() ? annotation.get() : literals.get(0));
  }
}
