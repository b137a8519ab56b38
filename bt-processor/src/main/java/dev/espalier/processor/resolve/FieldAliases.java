package dev.espalier.processor.resolve;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds a final field that its class plainly gives an object which it holds elsewhere too. */
final class FieldAliases {
  /** A value that the class stores in a field, among the parameters and locals of that code. */
  private record Assignment(
      String field, ExpressionTree value, Tree member, Set<String> variables) {
    String text() {
      return value.toString().replaceFirst("^this\\.", "");
    }

    boolean readsVariable() {
      return variables.contains(value.toString().replaceFirst("\\W.*", ""));
    }
  }

  private FieldAliases() {}

  /**
   * The fields that lead from its owner to the same object. If the list is empty, the object is
   * shared in some other way.
   */
  static Optional<List<String>> of(Workspace workspace, VariableElement field) {
    TypeElement owner = Members.ownerOf(field);
    List<Assignment> all = new ArrayList<>();
    workspace
        .sources()
        .treeOf(owner)
        .ifPresent(type -> type.getMembers().forEach(member -> collect(member, all)));
    List<Assignment> own =
        all.stream().filter(each -> field.getSimpleName().contentEquals(each.field)).toList();
    for (Assignment assignment : own) {
      String text = assignment.text();
      if (!text.matches("\\w+(\\.\\w+|\\[.*])*")) {
        continue;
      }
      List<String> steps = List.of(text.split("[.\\[]", -1));
      if (!assignment.readsVariable()
          && workspace.members().field(owner.asType(), steps.get(0)).isPresent()) {
        return Optional.of(own.size() == 1 && !text.contains("[") ? steps : List.of());
      } else if (all.stream()
          .anyMatch(
              other ->
                  !other.field.equals(assignment.field)
                      && (other.member.equals(assignment.member) || !assignment.readsVariable())
                      && other.text().equals(text)
                      && !text.equals("null"))) {
        return Optional.of(List.of());
      }
    }
    return Optional.empty();
  }

  private static void collect(Tree member, List<Assignment> all) {
    if (member instanceof VariableTree field && field.getInitializer() != null) {
      all.add(
          new Assignment(
              field.getName().toString(),
              Expressions.unwrap(field.getInitializer()),
              member,
              Set.of()));
    } else if (member instanceof BlockTree
        || (member instanceof MethodTree method && method.getReturnType() == null)) {
      Set<String> variables = new HashSet<>();
      new TreeScanner<Void, Void>() {
        @Override
        public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
          if (tree instanceof VariableTree variable) {
            variables.add(variable.getName().toString());
          } else if (tree instanceof AssignmentTree store
              && !variables.contains(store.getVariable().toString())) {
            String name = store.getVariable().toString().replaceFirst("^this\\.", "");
            all.add(
                new Assignment(name, Expressions.unwrap(store.getExpression()), member, variables));
          }
          return super.scan(tree, null);
        }
      }.scan(member, null);
    }
  }
}
