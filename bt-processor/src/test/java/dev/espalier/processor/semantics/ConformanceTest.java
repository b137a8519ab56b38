package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.oracle.ConformanceCase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Replays the traces that were recorded from BehaviorTree.CPP and Navigation2. */
class ConformanceTest {
  private static final List<ConformanceCase> CASES = ConformanceCase.all();
  private static final int CASES_PER_BUILD = 120;

  @Test
  void theInterpreterGivesEveryTrace() {
    assertEquals(698, CASES.size());
    for (ConformanceCase each : CASES) {
      for (Handover order : Handover.values()) {
        replay(each, order, Subject.interpreted(each.tree(), order));
      }
    }
  }

  @Test
  void generatedTreesGiveEveryTraceThatTheBuilderCanSay() {
    List<ConformanceCase> cases = CASES.stream().filter(each -> !each.needsXml()).toList();
    assertEquals(6, CASES.size() - cases.size(), "cases with a success count that needs XML");

    // javac compares each file that a processor writes with all the earlier ones.
    for (int from = 0; from < cases.size(); from += CASES_PER_BUILD) {
      compileAndReplay(cases.subList(from, Math.min(from + CASES_PER_BUILD, cases.size())));
    }
  }

  private static void compileAndReplay(List<ConformanceCase> cases) {
    List<Subject> subjects = Subject.compile(cases.stream().map(ConformanceCase::tree).toList());
    for (int i = 0; i < subjects.size(); i++) {
      Subject subject = subjects.get(i);
      ConformanceCase each = cases.get(i / Handover.values().length);
      int calls = replay(each, subject.order(), subject.generated()).mostCallsInATick();
      assertTrue(calls <= subject.maxCallsPerTick(), each.id() + " exceeds its bound on calls");
    }
  }

  static Run replay(ConformanceCase each, Handover order, Subject.Engine engine) {
    Script script =
        (name, mayRun, step, event) -> Script.status(each.script().get(name).charAt(step));
    Run run = new Run(engine, script, 0, 0);
    for (int step = 0; step < each.steps().length(); step++) {
      int number = step;
      assertEquals(
          each.traces().get(order).get(step),
          run.step(each.steps().charAt(step)),
          () -> "%s, %s, step %d of %s".formatted(each.id(), order, number, each.tree()));
    }
    return run;
  }
}
