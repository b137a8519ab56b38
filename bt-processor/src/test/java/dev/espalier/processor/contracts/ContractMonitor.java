package dev.espalier.processor.contracts;

import dev.espalier.processor.oracle.Interpreter;
import dev.espalier.processor.oracle.RandomChoices;
import dev.espalier.processor.oracle.Signal;
import dev.espalier.processor.oracle.World;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.Status;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Runs a sample on the test interpreter and judges its contract by the definition. */
final class ContractMonitor implements World, RandomChoices {
  /** Makes a choice from 0 up to a bound, for a subject as a printed run names it. */
  interface Chooser {
    int choose(String subject, int bound);
  }

  final ManualClock clock = new ManualClock();
  final Interpreter tree;
  boolean broken;
  int mostCalls;
  private final ContractCase sample;
  private final Chooser chooser;

  private boolean guardHolds;
  private int calls;

  ContractMonitor(ContractCase sample, Chooser chooser) {
    this.sample = sample;
    this.chooser = chooser;
    tree = new Interpreter(sample.tree(), sample.order(), this, clock, this);
    if (sample.term() == ContractCase.Term.USES) {
      tree.shareResource(sample.actions());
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
    broken |= sample.term() != ContractCase.Term.USES && !guardHolds && anyRunningBut("");
  }

  private boolean anyRunningBut(String name) {
    return tree.runningActions().stream()
        .anyMatch(
            action -> sample.actions().contains(action.name()) && !action.name().equals(name));
  }

  private void called(String name) {
    if (sample.actions().contains(name)) {
      broken |=
          sample.term() == ContractCase.Term.USES
              ? anyRunningBut(name)
              : !guardHolds
                  && !(sample.term() == ContractCase.Term.TREE_ONLY_IF && tree.isHalting());
    }
  }

  @Override
  public boolean test(String name) {
    calls++;
    boolean isGuard = sample.guards().contains(name);
    boolean answer = chooser.choose(isGuard ? ContractCase.GUARD : name, 2) == 0;
    guardHolds = isGuard ? answer == (sample.term() != ContractCase.Term.UNLESS) : guardHolds;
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
  public int pick(List<Integer> weights) {
    int[] options = IntStream.range(0, weights.size()).filter(i -> weights.get(i) > 0).toArray();
    return options[chooser.choose("weighted " + Arrays.toString(options), options.length)];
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
