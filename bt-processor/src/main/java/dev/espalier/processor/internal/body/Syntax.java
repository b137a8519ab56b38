package dev.espalier.processor.internal.body;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Takes apart source that javac has not typed. */
public final class Syntax {
  private Syntax() {}

  /** A piece of source and all that it holds, outer parts first. */
  public static List<Tree> parts(@Nullable Tree source) {
    return parts(source, tree -> false);
  }

  /** The same without the inside of some parts. */
  static List<Tree> parts(@Nullable Tree source, Predicate<Tree> isOpaque) {
    List<Tree> parts = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) {
          return null;
        }
        parts.add(tree);
        return isOpaque.test(tree) ? null : super.scan(tree, null);
      }
    }.scan(source, null);
    return parts;
  }

  /** Whether its code runs at another time than the code around it, perhaps on another thread. */
  static boolean isDeferred(@Nullable Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof ClassTree;
  }

  /** Whether the variables that it declares end with it. */
  static boolean isBlock(@Nullable Tree tree) {
    return tree instanceof BlockTree
        || tree instanceof LambdaExpressionTree
        || tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree;
  }

  /** What stands before the dot of a call. */
  public static @Nullable ExpressionTree receiverOf(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getExpression()
        : null;
  }

  /** The methods that a reference could mean. */
  public static Calls.Candidates candidates(
      Expressions expressions, MemberReferenceTree reference) {
    Typed qualifier = expressions.qualifier(reference.getQualifierExpression());
    return expressions.calls().candidates(qualifier, reference.getName().toString(), reference);
  }

  /** The signature of a lambda of this type. */
  public static Optional<ExecutableType> signatureOf(Workspace workspace, TypeMirror type) {
    Members members = workspace.members();
    return members.functionOf(type).map(method -> (ExecutableType) members.typeOf(type, method));
  }

  /** Only what can be resolved helps an analysis; the compiler reports the rest. */
  static <T> Optional<T> attempt(Supplier<T> resolution) {
    try {
      return Optional.of(resolution.get());
    } catch (Rejection unresolved) {
      return Optional.empty();
    }
  }
}
