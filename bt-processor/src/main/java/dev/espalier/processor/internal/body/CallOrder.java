package dev.espalier.processor.internal.body;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.internal.body.CallSites.Site;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the flow of a body, to tell which of its calls can come before which. */
abstract class CallOrder extends TreeScanner<Void, Void> {
  /** The place of a call among those of its body. */
  static final class Order {
    private final List<Site> sites;
    private final BitSet before;

    private Order(List<Site> sites, BitSet before) {
      this.sites = sites;
      this.before = before;
    }

    /** The calls that a run of the body may have made by then. */
    Stream<Site> earlier() {
      return before.stream().mapToObj(sites::get);
    }
  }

  protected final List<Site> sites;

  /** The calls that may have been made on the way to the present point. */
  private BitSet made = new BitSet();

  CallOrder(List<Site> sites) {
    this.sites = sites;
  }

  /** Goes on where another has got to. */
  CallOrder after(CallOrder other) {
    made.or(other.made);
    return this;
  }

  /** The place of the site that is added next. Those of one call are alternatives. */
  protected Order next(Tree call) {
    BitSet before = (BitSet) made.clone();
    for (int i = sites.size() - 1; i >= 0 && sites.get(i).at().equals(call); i--) {
      before.clear(i);
    }
    made.set(sites.size());
    return new Order(sites, before);
  }

  /** Scans code after which the flow goes on, wherever it was left. */
  protected void apart(Runnable scan) {
    BitSet before = (BitSet) made.clone();
    int first = sites.size();
    scan.run();
    made = before;
    made.set(first, sites.size());
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null) {
      return null;
    }
    int first = sites.size();
    switch (tree.getKind()) {
      case FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP -> {
        apart(() -> super.scan(tree, null));
        sites
            .subList(first, sites.size())
            .forEach(site -> site.order().before.set(first, sites.size()));
      }
      case LAMBDA_EXPRESSION, CLASS, METHOD, LABELED_STATEMENT ->
          apart(() -> super.scan(tree, null));
      case RETURN, THROW -> {
        super.scan(tree, null);
        made = new BitSet();
      }
      default -> super.scan(tree, null);
    }
    return null;
  }

  @Override
  public @Nullable Void visitIf(IfTree choice, @Nullable Void unused) {
    return either(choice.getCondition(), choice.getThenStatement(), choice.getElseStatement());
  }

  @Override
  public @Nullable Void visitConditionalExpression(
      ConditionalExpressionTree choice, @Nullable Void unused) {
    return either(choice.getCondition(), choice.getTrueExpression(), choice.getFalseExpression());
  }

  private @Nullable Void either(Tree test, Tree one, @Nullable Tree other) {
    scan(test, null);
    BitSet before = (BitSet) made.clone();
    scan(one, null);
    BitSet afterOne = made;
    made = before;
    scan(other, null);
    made.or(afterOne);
    return null;
  }

  @Override
  public @Nullable Void visitSwitch(SwitchTree choice, @Nullable Void unused) {
    return cases(choice.getExpression(), choice.getCases());
  }

  @Override
  public @Nullable Void visitSwitchExpression(SwitchExpressionTree choice, @Nullable Void unused) {
    return cases(choice.getExpression(), choice.getCases());
  }

  private @Nullable Void cases(Tree subject, List<? extends CaseTree> cases) {
    scan(subject, null);
    BitSet before = (BitSet) made.clone();
    apart(
        () -> {
          for (CaseTree each : cases) {
            made.or(before);
            scan(each, null);
            if (!fallsThrough(each)) {
              made = new BitSet();
            }
          }
        });
    return null;
  }

  private static boolean fallsThrough(CaseTree branch) {
    List<? extends StatementTree> code = branch.getStatements();
    StatementTree last = code == null || code.isEmpty() ? null : code.get(code.size() - 1);
    return code != null && !(last instanceof BreakTree || last instanceof YieldTree);
  }

  @Override
  public @Nullable Void visitTry(TryTree attempt, @Nullable Void unused) {
    scan(attempt.getResources(), null);
    apart(() -> scan(attempt.getBlock(), null));
    attempt.getCatches().forEach(handler -> apart(() -> scan(handler, null)));
    return scan(attempt.getFinallyBlock(), null);
  }
}
