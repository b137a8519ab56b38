package dev.espalier.processor.front.body;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * A method, lambda or initializer whose source is at hand.
 *
 * @param code a block or an expression; none if the method is abstract
 * @param localClass the local or anonymous class that declares it, which has no element
 * @param hidden names that may stand for variables of the code around that class
 */
record Body(
    Scope scope,
    String name,
    List<? extends VariableTree> parameters,
    @Nullable Tree code,
    @Nullable ClassTree localClass,
    Set<String> hidden) {

  Body(Scope scope, MethodTree method, @Nullable ClassTree localClass, Set<String> hidden) {
    this(
        scope,
        method.getName().toString(),
        method.getParameters(),
        method.getBody(),
        localClass,
        hidden);
  }

  static Optional<Body> of(Workspace workspace, ExecutableElement method) {
    return workspace
        .sources()
        .treeOf(method)
        .flatMap(
            tree ->
                Scope.of(workspace, method, null)
                    .map(scope -> new Body(scope, tree, null, Set.of())));
  }

  /** The names of the variables that a piece of source declares. */
  static Set<String> variablesIn(@Nullable Tree source, boolean onlyPatterns) {
    Set<String> names = new HashSet<>();
    new VariableNames(names, onlyPatterns).scan(source, false);
    return names;
  }

  private static final class VariableNames extends TreeScanner<Void, Boolean> {
    private final Set<String> names;
    private final boolean onlyPatterns;

    VariableNames(Set<String> names, boolean onlyPatterns) {
      this.names = names;
      this.onlyPatterns = onlyPatterns;
    }

    @Override
    public Void visitBindingPattern(BindingPatternTree pattern, Boolean inPattern) {
      return super.visitBindingPattern(pattern, true);
    }

    @Override
    public Void visitVariable(VariableTree variable, Boolean inPattern) {
      if (inPattern || !onlyPatterns) {
        names.add(variable.getName().toString());
      }
      return super.visitVariable(variable, inPattern);
    }
  }
}
