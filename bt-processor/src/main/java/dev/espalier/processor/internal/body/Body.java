package dev.espalier.processor.internal.body;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * A method, lambda or initializer whose source is at hand.
 *
 * @param code a block or an expression; none if the method is abstract
 * @param localClass the local or anonymous class that declares it, which has no element
 * @param hidden names that may stand for something without an element in the code around that
 *     class: a variable, a class, or a method, which is written {@code name()}
 */
record Body(
    Scope scope,
    String name,
    List<? extends VariableTree> parameters,
    @Nullable Tree code,
    @Nullable ClassTree localClass,
    Set<String> hidden) {

  Body(Scope scope, MethodTree tree, @Nullable ClassTree local, Set<String> hidden) {
    this(scope, tree.getName().toString(), tree.getParameters(), tree.getBody(), local, hidden);
  }

  static Optional<Body> of(Workspace workspace, ExecutableElement method) {
    Optional<Scope> scope = Scope.of(workspace, method, null);
    return workspace
        .sources()
        .treeOf(method)
        .map(tree -> new Body(scope.orElseThrow(), tree, null, Set.of()));
  }

  /** The initializer of a final field. */
  static Optional<Body> of(Workspace workspace, VariableElement field) {
    Optional<Scope> scope = Scope.of(workspace, field, null);
    return workspace
        .sources()
        .initializerOf(field)
        .map(code -> new Body(scope.orElseThrow(), "", List.of(), code, null, Set.of()));
  }

  /**
   * The names that a piece of source declares.
   *
   * @param withLocals whether to include the variables whose scope shows in the syntax, unlike that
   *     of a pattern's, and the methods of local classes
   */
  static Set<String> namesIn(@Nullable Tree source, boolean withLocals) {
    Set<String> names = new HashSet<>();
    for (Tree part : Syntax.parts(source)) {
      if (part instanceof BindingPatternTree pattern) {
        names.add(pattern.getVariable().getName().toString());
      } else if (part instanceof VariableTree variable && withLocals) {
        names.add(variable.getName().toString());
      } else if (part instanceof TypeParameterTree parameter) {
        names.add(parameter.getName().toString());
      } else if (part instanceof ClassTree local) {
        names.add(local.getSimpleName().toString());
        for (Tree member : withLocals ? local.getMembers() : List.<Tree>of()) {
          if (member instanceof MethodTree method) {
            names.add(method.getName() + "()");
          } else if (member instanceof VariableTree field && local.getKind() == Tree.Kind.RECORD) {
            names.add(field.getName() + "()");
          }
        }
      }
    }
    return names;
  }
}
