package dev.espalier.testkit;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.NanoClock;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.profile.CostListener;
import dev.espalier.testkit.internal.profile.Estimate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.opentest4j.AssertionFailedError;

/**
 * What a tree's leaves cost on the real robot class, in time and in bytes.
 *
 * <pre>{@code
 * Profile profile = Profile.of(meter -> {
 *   Behavior mission = meter.watch(new RoverMission(new Rover(world)));
 *   // Tick it, and change the world so that every leaf is called.
 * });
 * profile.assertAllocatesNothing().assertWorstTickWithin(20, MILLISECONDS);
 * }</pre>
 *
 * <p>The scenario is played once unmeasured, for the JVM to load and link, and then five times.
 * Each figure is the median of the five, so a hiccup of the machine does not fail a test.
 */
public final class Profile {
  private static final int ROUNDS = 5;

  private final List<CostListener> rounds;
  private final NodeInfo root;
  private final String title;
  private final NameIndex<NodeInfo> names;
  private final Map<NodeInfo, Long> assumed = new HashMap<>();

  private Profile(List<CostListener> rounds) {
    this.rounds = rounds;
    StoredTree tree = rounds.get(0).tree;
    root = tree.root();
    title = tree.name();
    names = NameIndex.ofNodes("node", title, root.subtree(), name -> Optional.empty());
  }

  /** Plays a scenario, which makes its robot and its tree anew each time. */
  public static Profile of(Consumer<Meter> scenario) {
    return of(NanoClock.SYSTEM, scenario);
  }

  /** The same with a stopwatch of your own, such as one that simulated hardware advances. */
  public static Profile of(NanoClock stopwatch, Consumer<Meter> scenario) {
    List<CostListener> rounds = new ArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      Meter meter = new Meter(stopwatch);
      scenario.accept(meter);
      rounds.add(meter.costs());
    }
    return new Profile(rounds.subList(1, rounds.size()));
  }

  /** A call or a halt of this leaf takes at least so long, whether or not it was measured. */
  public Profile assume(String leaf, long amount, TimeUnit unit) {
    for (NodeInfo at : names.find(leaf)) {
      if (!at.callsLeaf() || amount < 0) {
        String form = "assume(..) needs a leaf and a time of zero or more, not %s and %s.";
        throw new IllegalArgumentException(form.formatted(Phrases.placed(at, names), amount));
      }
      assumed.put(at, unit.toNanos(amount));
    }
    return this;
  }

  /** No tick or halt of the scenario allocated. A failure names each leaf that did. */
  public Profile assertAllocatesNothing() {
    if (!CostListener.countsBytes()) {
      throw new IllegalStateException("This JVM does not count what a thread allocates.");
    }
    StringBuilder culprits = new StringBuilder();
    for (NodeInfo at : root.subtree()) {
      culprits.append(allocation(at, "", round -> round.inCalls));
      culprits.append(allocation(at, "the halt of ", round -> round.inHalts));
    }
    if (!culprits.isEmpty()) {
      String ticks = Phrases.count(median(round -> round.ticks), "tick");
      throw new AssertionFailedError(
          title + " allocates, in a scenario of " + ticks + ":" + culprits);
    }
    return this;
  }

  private String allocation(
      NodeInfo at, String prefix, Function<CostListener, CostListener.Garbage> account) {
    long bytes = median(round -> account.apply(round).bytes[at.number()]);
    if (bytes == 0) {
      return "";
    }
    String around = "";
    for (NodeInfo above = at.parent(); above != null && around.isEmpty(); above = above.parent()) {
      // No event comes between such a node's code and a child that carries on.
      if (above.kind().isCustom() || above.kind().readsCase()) {
        around = at.canRun() ? ", or in " + Phrases.placed(above, names) + " above it" : "";
      }
    }
    long tick = median(round -> account.apply(round).firstTick[at.number()]);
    String place = prefix + Phrases.placed(at, names) + around;
    return "\n  %s in %s, first in tick %s".formatted(Phrases.count(bytes, "byte"), place, tick);
  }

  /**
   * The worst tick fits the deadline, even if the scenario never ran that tick. It also fails if a
   * leaf was neither measured nor assumed.
   */
  public Profile assertWorstTickWithin(long amount, TimeUnit unit) {
    Estimate estimate = estimate();
    if (estimate.nanos > unit.toNanos(amount)) {
      String deadline = ", and the deadline is " + Phrases.time(unit.toNanos(amount));
      throw new AssertionFailedError(describe(estimate, deadline));
    }
    estimate.requireComplete(title);
    return this;
  }

  /** The length of the worst tick. It fails if a leaf was neither measured nor assumed. */
  public long worstTickNanos() {
    Estimate estimate = estimate();
    estimate.requireComplete(title);
    return estimate.nanos;
  }

  /** The worst tick, leaf by leaf. */
  @Override
  public String toString() {
    return describe(estimate(), "");
  }

  private String describe(Estimate estimate, String remark) {
    String time = Phrases.time(estimate.nanos) + remark;
    return "The worst tick of %s takes %s.\n%s".formatted(title, time, estimate.table());
  }

  private Estimate estimate() {
    return new Estimate(
        rounds.get(0).tree,
        names,
        slowest(round -> round.callNanos),
        slowest(round -> round.haltNanos),
        median(round -> round.treeNanos),
        median(round -> round.slowestTickNanos));
  }

  /** The same call in two places of the tree is as slow as it was in either. */
  private ToLongFunction<NodeInfo> slowest(Function<CostListener, long[]> figures) {
    Map<String, Long> byCall = new HashMap<>();
    for (NodeInfo at : root.subtree()) {
      if (at.callsLeaf()) {
        byCall.merge(
            names.nameOf(at), median(round -> figures.apply(round)[at.number()]), Math::max);
      }
    }
    return at ->
        Math.max(
            byCall.getOrDefault(names.nameOf(at), CostListener.NEVER),
            assumed.getOrDefault(at, CostListener.NEVER));
  }

  private long median(ToLongFunction<CostListener> figure) {
    return rounds.stream().mapToLong(figure).sorted().toArray()[ROUNDS / 2];
  }
}
