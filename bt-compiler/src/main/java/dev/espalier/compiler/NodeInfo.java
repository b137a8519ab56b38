package dev.espalier.compiler;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One place of a node in a stored tree. Nodes are numbered as in its outline, children first. */
public final class NodeInfo {
  final Occurrence at;
  private final List<NodeInfo> all;
  private final KindInfo kind;

  NodeInfo(Occurrence at, List<NodeInfo> all) {
    this.at = at;
    this.all = all;
    kind = KindInfo.of(at.traits());
  }

  public KindInfo kind() {
    return kind;
  }

  public int number() {
    return at.number();
  }

  /** Its position among its parent's children. */
  public int index() {
    return at.index();
  }

  public @Nullable NodeInfo parent() {
    return at.parent() == null ? null : all.get(at.parent().number());
  }

  public Stream<NodeInfo> ancestors() {
    return at.ancestors().map(above -> all.get(above.number()));
  }

  public NodeInfo child(int position) {
    return all.get(at.child(position).number());
  }

  public List<NodeInfo> children() {
    return at.children().stream().map(child -> all.get(child.number())).toList();
  }

  /** This one and all beneath it, in the order of their numbers. */
  public List<NodeInfo> subtree() {
    return Collections.unmodifiableList(all.subList(at.firstNumber(), number() + 1));
  }

  public boolean contains(NodeInfo other) {
    return at.contains(other.at);
  }

  public @Nullable String label() {
    return at.node().label();
  }

  /** The kind, with the name if there is one. */
  public String description() {
    return at.node().description();
  }

  /** Its file and line. */
  public String origin() {
    return at.node().origin().toString();
  }

  public Term term() {
    return Term.of(at.node());
  }

  /** Whether it is, or lies in, an option that has a weight of 0. */
  public boolean isNeverDrawn() {
    NodeInfo parent = parent();
    return parent != null
        && (parent.isNeverDrawn()
            || (parent.at.node().detail() instanceof Detail.Weights odds
                && !odds.canDraw(index())));
  }

  public boolean canRun() {
    return at.can(Outcome.RUNNING);
  }

  public boolean callsLeaf() {
    return at.node().leaf().isPresent();
  }

  public boolean isLongAction() {
    return at.node().isLongAction();
  }

  /** Whether it can be halted, and then calls the user's code. */
  public boolean cleansUp() {
    return canRun() && (kind.isEndAction() || at.node().leaf().filter(Leaf::cleansUp).isPresent());
  }

  /** Whether its parent can both tick it and halt it in one tick. */
  public boolean canBeHaltedAtOnce() {
    Occurrence parent = at.parent();
    return parent != null
        && (parent.catchesHalts()
            || (parent.traits().isConcurrent() && at.halting() != Kind.Halting.NEVER));
  }

  /** Its constant time, or else the unit of the time that it reads; zero if it has neither. */
  public long nanos() {
    return at.node().detail() instanceof Detail.Span span ? span.nanos() : 0;
  }

  /** The binary name of the class whose throws it catches. */
  public Optional<String> caught() {
    return at.node().detail() instanceof Detail.Caught type
        ? Optional.of(type.name())
        : Optional.empty();
  }

  /**
   * What is expected to halt it while it runs: its parent, or in a reactive one each earlier child
   * that can take over.
   */
  public List<NodeInfo> haltedBy() {
    NodeInfo parent = parent();
    if (parent == null || !canRun() || at.halting() != Kind.Halting.EXPECTED) {
      return List.of();
    } else if (!parent.kind.isReactive()) {
      return List.of(parent);
    }
    Outcome onward = parent.at.traits().onward();
    List<NodeInfo> earlier = parent.children().subList(0, index());
    return earlier.stream().allMatch(each -> each.at.can(onward) || each.at.can(Outcome.SKIPPED))
        ? earlier.stream().filter(each -> each.canRun() || each.at.can(onward.inverted())).toList()
        : List.of();
  }
}
