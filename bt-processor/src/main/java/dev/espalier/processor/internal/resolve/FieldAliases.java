package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Finds a final field that its class plainly gives an object which it holds elsewhere too. */
final class FieldAliases {
  /** A value that the class stores in a field, among the parameters and locals of that code. */
  private record Assignment(
      String field, ExpressionTree value, Tree member, Set<String> variables) {}

  /**
   * The fields that lead to the same object. If there are none, it is shared in some other way.
   *
   * @param type the class whose static field is the first; none if that is a field of the owner
   */
  record Alias(@Nullable TypeElement type, List<String> fields) {
    static final Alias SHARED = new Alias(null, List.of());
  }

  private final Workspace workspace;
  private final VariableElement field;
  private final TypeElement owner;
  private final List<Assignment> all = new ArrayList<>();
  private final List<Assignment> own;

  FieldAliases(Workspace workspace, VariableElement field) {
    this.workspace = workspace;
    this.field = field;
    owner = Members.ownerOf(field);
    if (Mirrors.isFinal(field)) {
      workspace.sources().treeOf(owner).ifPresent(type -> type.getMembers().forEach(this::collect));
    }
    own = all.stream().filter(each -> field.getSimpleName().contentEquals(each.field)).toList();
  }

  /** Where else the field's object is. */
  Optional<Alias> ofValue() {
    return own.stream()
        .flatMap(assignment -> firstAlias(assignment.value, assignment).stream())
        .findFirst()
        .map(alias -> own.size() == 1 ? alias : Alias.SHARED);
  }

  /** The {@code new} that makes the field's object, if there is just one. */
  Optional<NewClassTree> creation() {
    return own.size() == 1 && own.get(0).value instanceof NewClassTree made
        ? Optional.of(made)
        : Optional.empty();
  }

  /** Where else an argument of that {@code new} is. */
  Optional<Alias> ofArgument(int position) {
    return creation()
        .filter(made -> position < made.getArguments().size())
        .flatMap(made -> firstAlias(made.getArguments().get(position), own.get(0)));
  }

  /** Where else the object is that this field's {@code new} passes to a field of the new object. */
  Optional<Alias> passedTo(FieldAliases inner) {
    return creation().flatMap(inner::positionIn).flatMap(this::ofArgument);
  }

  /** Which argument the field gets, if this {@code new} of its class passes it one. */
  private Optional<Integer> positionIn(NewClassTree made) {
    int count = made.getArguments().size();
    if (owner.getKind() == ElementKind.RECORD && own.isEmpty()) {
      List<String> components = owner.getRecordComponents().stream().map(Mirrors::nameOf).toList();
      return Optional.of(components.indexOf(Mirrors.nameOf(field)))
          .filter(position -> position >= 0 && components.size() == count);
    }
    for (Assignment assignment : own) {
      if (assignment.member instanceof MethodTree constructor
          && constructor.getParameters().size() == count) {
        List<String> names =
            constructor.getParameters().stream().map(each -> each.getName().toString()).toList();
        if (names.contains(assignment.value.toString())) {
          return Optional.of(names.indexOf(assignment.value.toString()));
        }
      }
    }
    return Optional.empty();
  }

  /** A choice between several values is only known to be shared. */
  private Optional<Alias> firstAlias(ExpressionTree written, Assignment place) {
    List<ExpressionTree> choices = choicesOf(written);
    return choices.stream()
        .flatMap(value -> aliasOf(value, place).stream())
        .findFirst()
        .map(alias -> choices.size() == 1 ? alias : Alias.SHARED);
  }

  private static List<ExpressionTree> choicesOf(ExpressionTree written) {
    ExpressionTree value = Expressions.unwrap(written);
    if (value instanceof TypeCastTree cast) {
      return choicesOf(cast.getExpression());
    }
    return value instanceof ConditionalExpressionTree choice
        ? Stream.of(choice.getTrueExpression(), choice.getFalseExpression())
            .flatMap(each -> choicesOf(each).stream())
            .toList()
        : List.of(value);
  }

  private Optional<Alias> aliasOf(ExpressionTree value, Assignment place) {
    String written = value.toString();
    String text = written.replaceFirst("^this\\.", "");
    if (text.equals("null") || !text.matches("\\w+(\\.\\w+|\\[.*])*")) {
      return Optional.empty();
    }
    List<String> steps = new ArrayList<>(List.of(text.split("[.\\[]", -1)));
    boolean isVariable = place.variables.contains(written.replaceFirst("\\W.*", ""));
    boolean isItem = text.contains("[");
    if (!isVariable && workspace.members().field(owner.asType(), steps.get(0)).isPresent()) {
      return Optional.of(isItem ? Alias.SHARED : new Alias(null, steps));
    }
    for (Assignment other : all) {
      if (!other.field.equals(place.field) && (other.member.equals(place.member) || !isVariable)) {
        for (ExpressionTree stored : choicesOf(other.value)) {
          if (isVariable && steps.size() > 1 && stored.toString().equals(steps.get(0))) {
            // It is a part of what the other field holds.
            steps.set(0, other.field);
            return Optional.of(isItem ? Alias.SHARED : new Alias(null, steps));
          } else if (stored.toString().equals(written)) {
            boolean isShared = value.equals(place.value) || !stored.equals(other.value);
            return Optional.of(isShared ? Alias.SHARED : new Alias(null, List.of(other.field)));
          }
        }
      }
    }
    return isVariable || !(value instanceof MemberSelectTree select)
        ? Optional.empty()
        : TypeSyntax.findAt(workspace, field, select.getExpression())
            .map(type -> new Alias(type, List.of(select.getIdentifier().toString())));
  }

  private void collect(Tree member) {
    if (member instanceof VariableTree declared && declared.getInitializer() != null) {
      ExpressionTree value = Expressions.unwrap(declared.getInitializer());
      all.add(new Assignment(declared.getName().toString(), value, member, Set.of()));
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
