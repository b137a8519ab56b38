package dev.espalier.processor.internal.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import org.jspecify.annotations.Nullable;

/**
 * What a method does with a key that it is given, as far as its own syntax shows.
 *
 * @param demands whether it may take the value before it writes one, without asking if there is one
 * @param writes whether it may write the key, or hands it to other code
 * @param omits the results other than success that it may give without having written it
 */
public record KeyAccess(boolean reads, boolean demands, boolean writes, Set<Outcome> omits) {
  private static final Set<Outcome> UNSUCCESSFUL = Set.of(Outcome.FAILURE, Outcome.RUNNING);

  /** For a method without source. */
  public static final KeyAccess UNKNOWN = new KeyAccess(false, false, true, UNSUCCESSFUL);

  public static KeyAccess of(Workspace workspace, ExecutableElement method, int parameter) {
    Tree code = Body.of(workspace, method).map(Body::code).orElse(null);
    if (code == null) {
      return UNKNOWN;
    }
    Scanner scanner = new Scanner(method.getParameters().get(parameter).getSimpleName());
    scanner.scan(code, null);
    boolean demands = scanner.getsEarly && !scanner.reads.contains("isSet");
    return new KeyAccess(!scanner.reads.isEmpty(), demands, scanner.writes, scanner.omits);
  }

  public boolean onlyReads() {
    return reads && !writes;
  }

  private static final class Scanner extends TreeScanner<Void, Void> {
    private static final Set<String> READERS = Set.of("get", "getValue", "orElse", "isSet");

    final Set<String> reads = new HashSet<>();
    final Set<Outcome> omits = EnumSet.noneOf(Outcome.class);
    boolean writes;
    boolean getsEarly;
    private final Name key;

    /** Whether it has been written on every way to this point. */
    private boolean isWritten;

    private boolean inOtherMethod;

    Scanner(Name key) {
      this.key = key;
    }

    @Override
    public Void scan(@Nullable Tree tree, @Nullable Void unused) {
      if (tree == null) {
        return null;
      }
      boolean before = isWritten;
      boolean wasInOther = inOtherMethod;
      inOtherMethod |= tree instanceof LambdaExpressionTree || tree instanceof ClassTree;
      super.scan(tree, null);
      inOtherMethod = wasInOther;
      isWritten =
          switch (tree.getKind()) {
            case CASE, TRY, WHILE_LOOP, FOR_LOOP, ENHANCED_FOR_LOOP, LAMBDA_EXPRESSION, CLASS ->
                before;
            case RETURN, THROW -> true;
            default -> isWritten;
          };
      return null;
    }

    @Override
    public Void visitIf(IfTree choice, @Nullable Void unused) {
      return branch(choice.getCondition(), choice.getThenStatement(), choice.getElseStatement());
    }

    @Override
    public Void visitConditionalExpression(
        ConditionalExpressionTree choice, @Nullable Void unused) {
      return branch(choice.getCondition(), choice.getTrueExpression(), choice.getFalseExpression());
    }

    @Override
    public Void visitBinary(BinaryTree both, @Nullable Void unused) {
      return both.getKind() == Tree.Kind.CONDITIONAL_AND
              || both.getKind() == Tree.Kind.CONDITIONAL_OR
          ? branch(both.getLeftOperand(), both.getRightOperand(), null)
          : super.visitBinary(both, null);
    }

    private Void branch(Tree test, Tree then, @Nullable Tree otherwise) {
      scan(test, null);
      boolean before = isWritten;
      scan(then, null);
      boolean afterThen = isWritten;
      isWritten = before;
      scan(otherwise, null);
      isWritten &= afterThen;
      return null;
    }

    @Override
    public Void visitTry(TryTree attempt, @Nullable Void unused) {
      boolean before = isWritten;
      scan(attempt.getResources(), null);
      scan(attempt.getBlock(), null);
      for (Tree handler : attempt.getCatches()) {
        isWritten = before;
        scan(handler, null);
      }
      return scan(attempt.getFinallyBlock(), null);
    }

    @Override
    public Void visitReturn(ReturnTree exit, @Nullable Void unused) {
      super.visitReturn(exit, null);
      if (!isWritten && !inOtherMethod) {
        omits.addAll(
            switch (String.valueOf(exit.getExpression()).replaceFirst("^(\\w+\\.)+", "")) {
              case "SUCCESS", "true", "null" -> Set.of();
              case "FAILURE", "false" -> Set.of(Outcome.FAILURE);
              case "RUNNING" -> Set.of(Outcome.RUNNING);
              default -> UNSUCCESSFUL;
            });
      }
      return null;
    }

    /** In {@code key.set(key.get() + 1)}, the write comes last. */
    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
      scan(call.getArguments(), null);
      return scan(call.getMethodSelect(), null);
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
      String member = select.getIdentifier().toString();
      if (READERS.contains(member)
          && select.getExpression() instanceof IdentifierTree target
          && key.contentEquals(target.getName())) {
        reads.add(member);
        getsEarly |= member.equals("get") && !isWritten;
        return null;
      }
      return super.visitMemberSelect(select, null);
    }

    @Override
    public Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
      if (key.contentEquals(name.getName())) {
        writes = true;
        isWritten = true;
      }
      return null;
    }
  }
}
