package dev.espalier.processor.internal.body;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.Workspace;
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

  /**
   * The names that a piece of source declares.
   *
   * @param withLocals whether to include the variables whose scope shows in the syntax, unlike that
   *     of a pattern's
   */
  static Set<String> namesIn(@Nullable Tree source, boolean withLocals) {
    Set<String> names = new HashSet<>();
    new Names(names, withLocals).scan(source, false);
    return names;
  }

  private static final class Names extends TreeScanner<Void, Boolean> {
    private final Set<String> names;
    private final boolean withLocals;

    Names(Set<String> names, boolean withLocals) {
      this.names = names;
      this.withLocals = withLocals;
    }

    @Override
    public Void visitBindingPattern(BindingPatternTree pattern, Boolean inPattern) {
      return super.visitBindingPattern(pattern, true);
    }

    @Override
    public Void visitVariable(VariableTree variable, Boolean inPattern) {
      if (inPattern || withLocals) {
        names.add(variable.getName().toString());
      }
      return super.visitVariable(variable, inPattern);
    }

    @Override
    public Void visitTypeParameter(TypeParameterTree parameter, Boolean inPattern) {
      names.add(parameter.getName().toString());
      return super.visitTypeParameter(parameter, inPattern);
    }

    @Override
    public Void visitClass(ClassTree local, Boolean inPattern) {
      names.add(local.getSimpleName().toString());
      for (Tree member : withLocals ? local.getMembers() : List.<Tree>of()) {
        if (member instanceof MethodTree method) {
          names.add(method.getName() + "()");
        } else if (member instanceof VariableTree field && local.getKind() == Tree.Kind.RECORD) {
          names.add(field.getName() + "()");
        }
      }
      return super.visitClass(local, inPattern);
    }
  }
}
