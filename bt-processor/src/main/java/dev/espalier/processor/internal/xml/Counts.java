package dev.espalier.processor.internal.xml;

import static dev.espalier.compiler.internal.model.Detail.Count.FOREVER;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Detail.Count.Reading;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.TypeKind;

/**
 * Reads the counts of loops and recoveries. A RecoveryNode and the loops of format 3 do not yield,
 * so each gets a limit on its rounds in one tick.
 */
final class Counts extends ElementCompiler {
  /** The most rounds that run without a yield. A higher count is a way to write "for ever". */
  private static final int MAX_COUNTED = 10_000;

  private static final int ENDLESS_ROUNDS_PER_TICK = 100;

  /** Loops in loops get fewer rounds, so that no tick makes many more calls than this. */
  private static final double MAX_CALLS = 1e7;

  private final List<TreeNode> children;

  Counts(Context context, XmlNode node, List<TreeNode> children) {
    super(context, node);
    this.children = children;
  }

  Detail.Count loop(Builtin builtin) {
    String port = builtin.ports().get(0);
    boolean yields = !builtin.atOnce();
    Outcome onward = builtin.traits().orElseThrow().onward();
    Typed count = ports.value(port, TypeKind.INT, null);
    if (count.constant() instanceof Integer limit) {
      ports.require(limit >= FOREVER, port, XmlMessages.BAD_COUNT);
      // Where no round can end the loop or take time, the library never returns.
      boolean hangs = limit == FOREVER && Set.of(onward).containsAll(children.get(0).outcomes());
      return yields || hangs ? new Detail.Count(limit, null) : atOnce(limit);
    }
    Reading reading = yields && onward == Outcome.FAILURE ? Reading.EACH_ROUND : Reading.EACH_TICK;
    return new Detail.Count(FOREVER, count.expr(), reading, yields ? 1 : affordable(MAX_COUNTED));
  }

  Detail.Count retries(String port) {
    int limit = (Integer) ports.constant(port, TypeKind.INT, "1");
    ports.require(limit >= FOREVER, port, XmlMessages.BAD_COUNT);
    if (limit == FOREVER && !node.isFormat3()) {
      warn(XmlMessages.ENDLESS_RECOVERY, port);
    }
    return atOnce(limit);
  }

  private Detail.Count atOnce(int limit) {
    boolean isEndless = limit == FOREVER || limit > MAX_COUNTED;
    int rounds = affordable(isEndless ? ENDLESS_ROUNDS_PER_TICK : limit);
    return new Detail.Count(limit, null, Reading.AT_START, rounds);
  }

  private int affordable(int rounds) {
    return (int) Math.max(1, Math.min(rounds, MAX_CALLS / calls(children)));
  }

  private static double calls(List<TreeNode> nodes) {
    double calls = 0;
    for (TreeNode node : nodes) {
      int rounds = node.detail() instanceof Detail.Count count ? count.mostAtOnce() : 1;
      calls += Math.max(1, rounds * calls(node.children()));
    }
    return calls;
  }
}
