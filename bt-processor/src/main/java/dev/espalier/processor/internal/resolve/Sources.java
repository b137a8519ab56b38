package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Finds the syntax of a declaration. */
public final class Sources {
  private final Host host;
  private final Members members;
  private final Map<TypeElement, Optional<SourceFile>> files = new HashMap<>();
  private final Map<Element, Map<String, List<Tree>>> declarations = new HashMap<>();

  Sources(Host host, Members members) {
    this.host = host;
    this.members = members;
  }

  public Optional<SourceFile> fileOf(Element element) {
    return Mirrors.outermost(element) instanceof TypeElement type
        ? files.computeIfAbsent(type, host::fileOf)
        : Optional.empty();
  }

  public Optional<ClassTree> treeOf(TypeElement type) {
    List<? extends Tree> around =
        type.getEnclosingElement() instanceof TypeElement outer
            ? declared(outer, type)
            : fileOf(type).map(file -> file.unit().getTypeDecls()).orElse(List.of());
    return only(ClassTree.class, around)
        .filter(tree -> tree.getSimpleName().toString().contentEquals(type.getSimpleName()))
        .findFirst();
  }

  /** Overloads with as many parameters are told apart by their order, which elements keep. */
  public Optional<MethodTree> treeOf(ExecutableElement method) {
    TypeElement owner = Members.ownerOf(method);
    int arity = method.getParameters().size();
    int rank =
        ElementFilter.methodsIn(members.declared(owner, Mirrors.nameOf(method))).stream()
            .filter(other -> other.getParameters().size() == arity)
            .toList()
            .indexOf(method);
    return only(MethodTree.class, declared(owner, method))
        .filter(tree -> tree.getParameters().size() == arity)
        .skip(Math.max(0, rank))
        .findFirst();
  }

  /** The initializer of a final field. */
  public Optional<ExpressionTree> initializerOf(VariableElement field) {
    return only(VariableTree.class, declared(Members.ownerOf(field), field))
        .filter(tree -> Mirrors.isFinal(field))
        .findFirst()
        .map(VariableTree::getInitializer);
  }

  private List<Tree> declared(TypeElement owner, Element member) {
    Map<String, List<Tree>> byName = declarations.get(owner);
    if (byName == null) {
      byName =
          treeOf(owner).map(ClassTree::getMembers).orElse(List.of()).stream()
              .collect(Collectors.groupingBy(Sources::nameOf));
      declarations.put(owner, byName);
    }
    return byName.getOrDefault(Mirrors.nameOf(member), List.of());
  }

  private static String nameOf(Tree member) {
    if (member instanceof MethodTree method) {
      return method.getName().toString();
    } else if (member instanceof VariableTree field) {
      return field.getName().toString();
    }
    return member instanceof ClassTree type ? type.getSimpleName().toString() : "";
  }

  private static <T extends Tree> Stream<T> only(Class<T> kind, List<? extends Tree> trees) {
    return trees.stream().filter(kind::isInstance).map(kind::cast);
  }
}
