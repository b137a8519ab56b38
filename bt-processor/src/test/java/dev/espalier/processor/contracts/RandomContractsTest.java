package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.contract.Proofs;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Compares the verdicts on random trees with a search of all states of the test interpreter. */
class RandomContractsTest {
  private static final int DEALS = Integer.getInteger("deals", 3000);

  private int holding;
  private int refused;
  private int broken;
  private int replayed;
  private int exactBounds;
  private int searched;

  @Test
  void verdictsRunsAndBoundsAgreeWithTheInterpreter() {
    for (long seed = 0; seed < DEALS; seed++) {
      judge(ContractCase.draw(seed, ContractCase.PLAIN), true);
    }
    System.out.printf(
        "%d hold, %d of them refused; %d broken, %d replayed; %d of %d bounds exact%n",
        holding, refused, broken, replayed, exactBounds, searched);

    assertTrue(
        holding > DEALS / 4 && broken > DEALS / 4, holding + " hold, " + broken + " are broken");
    assertTrue(refused * 100 < holding, refused + " of " + holding + " refused");
    assertTrue(replayed * 100 > broken * 95, replayed + " of " + broken + " have a run");
    assertTrue(
        exactBounds * 100 > searched * 90, exactBounds + " of " + searched + " bounds are exact");
  }

  @Test
  void usersOwnNodesAndAmountsReadAtRunTimeAreNeverPassedWrongly() {
    for (long seed = 0; seed < DEALS / 10; seed++) {
      judge(ContractCase.draw(seed, ContractCase.OPEN_ENDED), false);
    }

    assertTrue(
        holding > refused && broken > 0,
        holding + " hold, " + refused + " refused, " + broken + " broken");
  }

  private void judge(ContractCase sample, boolean replays) {
    TreeModel model = Models.of(sample);
    ExhaustiveSearch truth = ExhaustiveSearch.of(sample);
    List<Finding> findings = Proofs.of(model).findings();
    String message = findings.isEmpty() ? "" : findings.get(0).text();
    String context = sample + "\n" + message;

    long bound = WorstTick.byCalls(model).total();
    assertTrue(
        truth.mostCalls() <= bound, context + "\nbound " + bound + ", calls " + truth.mostCalls());
    searched += truth.complete() ? 1 : 0;
    exactBounds += truth.complete() && truth.mostCalls() == bound ? 1 : 0;

    boolean starves = message.contains("again on every tick");
    if (truth.shortest() > 0) {
      assertFalse(findings.isEmpty(), context);
      broken += starves ? 0 : 1;
    } else if (truth.complete() && !starves) {
      holding++;
      refused += findings.size();
    }
    if (replays && message.contains("\n  tick")) {
      int steps = assertDoesNotThrow(() -> PrintedRun.stepsToBreak(sample, message), context);
      assertTrue(steps > 0, context);
      assertTrue(
          truth.shortest() == 0
              || steps == truth.shortest()
              || sample.tree().nodes().filter(node -> node.kind().isTimed()).count() > 1,
          context + "\nshortest " + truth.shortest());
      replayed++;
    }
  }
}
