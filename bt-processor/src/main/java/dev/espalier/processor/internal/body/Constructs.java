package dev.espalier.processor.internal.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The syntax that the proof of conditions knows: that of Java 25. */
final class Constructs {
  /** By name, because the kinds of later releases are not in the API that we compile against. */
  private static final Set<String> KNOWN =
      Set.of(
          """
          ANNOTATED_TYPE ANNOTATION TYPE_ANNOTATION ARRAY_ACCESS ARRAY_TYPE ASSERT ASSIGNMENT BLOCK
          BREAK CASE CATCH CLASS CONDITIONAL_EXPRESSION CONTINUE DO_WHILE_LOOP ENHANCED_FOR_LOOP
          EXPRESSION_STATEMENT MEMBER_SELECT MEMBER_REFERENCE FOR_LOOP IDENTIFIER IF INSTANCE_OF
          LABELED_STATEMENT METHOD_INVOCATION MODIFIERS NEW_ARRAY NEW_CLASS LAMBDA_EXPRESSION
          PARENTHESIZED ANY_PATTERN BINDING_PATTERN DECONSTRUCTION_PATTERN DEFAULT_CASE_LABEL
          CONSTANT_CASE_LABEL PATTERN_CASE_LABEL PRIMITIVE_TYPE RETURN EMPTY_STATEMENT SWITCH
          SWITCH_EXPRESSION SYNCHRONIZED THROW TRY PARAMETERIZED_TYPE UNION_TYPE INTERSECTION_TYPE
          TYPE_CAST VARIABLE WHILE_LOOP UNBOUNDED_WILDCARD EXTENDS_WILDCARD SUPER_WILDCARD INTERFACE
          ENUM RECORD YIELD
          """
              .split("\\s+"));

  private Constructs() {}

  /** The first piece of a body that the proof does not know. Lambdas and classes run elsewhere. */
  static Optional<Tree> unknownIn(Tree code) {
    return Syntax.parts(code, Syntax::isDeferred).stream()
        .filter(part -> !isKnown(part))
        .findFirst();
  }

  private static boolean isKnown(Tree tree) {
    return tree instanceof LiteralTree
        || tree instanceof UnaryTree
        || tree instanceof BinaryTree
        || tree instanceof CompoundAssignmentTree
        || KNOWN.contains(tree.getKind().name());
  }

  /**
   * The labels of a case: constants, patterns and {@code default}. {@code getExpressions} leaves
   * out all but the first kind, and Java 17 has this method only as a preview.
   */
  static List<Tree> labelsOf(CaseTree option) {
    try {
      return ((List<?>) CaseTree.class.getMethod("getLabels").invoke(option))
          .stream().map(Tree.class::cast).toList();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("CaseTree.getLabels", e);
    }
  }

  static boolean isDefault(CaseTree option) {
    return labelsOf(option).stream()
        .anyMatch(label -> label.getKind().name().equals("DEFAULT_CASE_LABEL"));
  }
}
