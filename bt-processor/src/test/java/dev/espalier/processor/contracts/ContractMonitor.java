package dev.espalier.processor.contracts;

import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.Luck;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.util.Arrays;

/** Runs a deal on the test interpreter and judges its contract by the definition. */
final class ContractMonitor implements World, Luck {
  /** Makes a choice from 0 up to a bound, for a subject as a printed run names it. */
  interface Chooser {
    int choose(String subject, int bound);
  }

  final ManualClock clock = new ManualClock();
  final Interpreter tree;
  boolean broken;
  int mostCalls;
  private final Deal deal;
  private final Chooser chooser;

  private boolean guardHolds;
  private int calls;

  ContractMonitor(Deal deal, Chooser chooser) {
    this.deal = deal;
    this.chooser = chooser;
    tree = new Interpreter(deal.tree(), deal.order(), this, clock, this);
    if (deal.term() == Deal.Term.USES) {
      tree.shareResource(deal.actions());
    }
  }

  void step(boolean isHalt) {
    guardHolds = false;
    calls = 0;

    if (isHalt) {
      tree.halt();
    } else {
      tree.tick();
      mostCalls = Math.max(mostCalls, calls);
    }
    broken |= deal.term() != Deal.Term.USES && !guardHolds && anyRunningBut("");
  }

  private boolean anyRunningBut(String name) {
    return tree.runningActions().stream()
        .anyMatch(action -> deal.actions().contains(action.name()) && !action.name().equals(name));
  }

  private void called(String name) {
    if (deal.actions().contains(name)) {
      broken |=
          deal.term() == Deal.Term.USES
              ? anyRunningBut(name)
              : !guardHolds && !(deal.term() == Deal.Term.TREE_ONLY_IF && tree.isHalting());
    }
  }

  @Override
  public boolean test(String name) {
    calls++;
    boolean isGuard = deal.guards().contains(name);
    boolean answer = chooser.choose(isGuard ? Deal.GUARD : name, 2) == 0;
    guardHolds = isGuard ? answer == (deal.term() != Deal.Term.UNLESS) : guardHolds;
    return answer;
  }

  @Override
  public boolean act(String name) {
    calls++;
    called(name);
    return !name.startsWith("i") || chooser.choose(name, 2) == 0;
  }

  @Override
  public Status work(String name) {
    calls++;
    if (!name.startsWith("f")) {
      called(name);
    }
    return Status.values()[chooser.choose(name, 3)];
  }

  @Override
  public void signal(String name, Signal signal) {
    calls += signal == Signal.CONTROL ? 1 : 0;
    if (signal == Signal.SUBMIT) {
      called(name);
    }
  }

  @Override
  public void item(String name, int item) {}

  @Override
  public int read(String name, int bound) {
    return chooser.choose("switchOn", bound);
  }

  @Override
  public boolean chance(double probability) {
    return probability > 0 && (probability == 1 || chooser.choose("chance", 2) == 0);
  }

  @Override
  public void draw(int[] deck, int position) {
    // In order, so that a choice of the search or of a printed run names the same child.
    Arrays.sort(deck, position, deck.length);
    int choice =
        chooser.choose(
            "random " + Arrays.toString(Arrays.copyOfRange(deck, position, deck.length)),
            deck.length - position);
    int drawn = deck[position + choice];
    deck[position + choice] = deck[position];
    deck[position] = drawn;
  }
}
