package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.diagnostics.Cases;
import dev.espalier.processor.diagnostics.ProgramBatch;
import dev.espalier.processor.diagnostics.Programs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ContractsTest {
  private static final String LEAVES =
      "@Condition boolean isDocked() { return false; } @Action(onlyIf = \"isSafe\") Status go() { return RUNNING; } "
          + "@Action(unless = \"isDocked\") Status roam() { return RUNNING; } @Action(uses = \"wheels\") Status turn() { return RUNNING; } "
          + "@Action(uses = \"wheels\") Status back() { return RUNNING; } @Action(uses = \"wheels\") void stop() {} "
          + "static class Joint { @Condition boolean isHomed() { return true; } @Action(uses = \"this\", onlyIf = \"isHomed\") Status move() { return RUNNING; } "
          + "@Action(uses = \"this\") Status flex() { return RUNNING; } } final Joint left = new Joint(); final Joint right = new Joint(); Joint[] joints; "
          + "@Control Status pass(Child child) { return child.tick(); } @Control Status first(Children all) { return all.get(0).tick(); }\n";

  /** More runs than a search can try, so that only the structure can prove what lies beside it. */
  private static final String CROWD =
      "var crowd = bt.parallel(); for (int i = 0; i < 40; i++) { crowd = crowd.child(bt.retry(5).action(Rover::scan)); }\n";

  private static String large(String subtree) {
    return LEAVES + CROWD + "return bt.parallel().child(crowd).child(" + subtree + ");";
  }

  private static String small(String tree) {
    return LEAVES + "return " + tree + ";";
  }

  @TestFactory
  Stream<DynamicTest> whatPlainlyHoldsIsProvedInLargeTrees() {
    return new Cases()
        .quiet(
            large(
                "bt.reactiveSequence().condition(Rover::isSafe).child(bt.fallback().action(Rover::grab).child(bt.parallel().action(Rover::go).action(Rover::scan)))"),
            large(
                "bt.reactiveFallback().child(bt.invert().condition(Rover::isSafe)).action(Rover::go)"),
            large(
                "bt.reactiveFallback().child(bt.fallback().condition(Rover::isDocked).condition(r -> r.battery < 5)).action(Rover::roam)"),
            large(
                "bt.reactiveSequence().condition(r -> !r.isDocked() && r.isSafe()).child(bt.sequence().action(Rover::roam).action(Rover::go))"),
            large(
                "bt.reactiveSequence().child(bt.parallel().condition(Rover::isSafe).condition(Rover::isDocked)).action(Rover::go)"),
            large(
                "bt.reactiveSequence().child(bt.ifThenElse().condition(Rover::isDocked).condition(Rover::isSafe).condition(Rover::isSafe)).action(Rover::go)"),
            large(
                "bt.whileDoElse().condition(Rover::isDocked).action(Rover::scan).action(Rover::roam)"),
            large(
                "bt.until(Rover::isDocked).repeatForever().timeout(1, SECONDS).action(Rover::roam)"),
            large(
                "bt.decorator(Rover::pass).child(bt.sequence().action(Rover::turn).action(Rover::back))"),
            large(
                "bt.reactiveSequence().condition(r -> r.left.isHomed()).child(bt.parallel().action(r -> r.left.move()).action(r -> r.right.flex()))"),
            large("bt.parallel().action(r -> r.joints[0].flex()).action(r -> r.joints[1].flex())"),
            large(
                "bt.reactiveFallback().child(bt.sequence().condition(Rover::isSafe).child(bt.onEnd(Rover::stop).action(Rover::turn))).action(Rover::back)"),
            large(
                "bt.reactiveSequence().child(bt.fallback().condition(Rover::isSafe).action(Rover::turn)).action(Rover::back)"),
            LEAVES
                + "@BehaviorTree(onlyIf = \"isSafe\") static Node<Rover> safe(TreeBuilder<Rover> bt) {"
                + " return bt.reactiveSequence().condition(Rover::isSafe).child(bt.onEnd(Rover::stop).action(Rover::turn)); }")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aBrokenGuardGetsItsRunAndItsFix() {
    return new Cases()
        .gets(
            "GuardBroken",
            "Rover::go",
            small("bt.action(Rover::go)"),
            "tick 1: go starts",
            "never asks \"isSafe\"")
        .gets(
            "GuardBroken",
            "Rover::roam",
            small("bt.reactiveSequence().condition(Rover::isDocked).action(Rover::roam)"),
            "after \"isDocked\" was true")
        .gets(
            "GuardBroken",
            "Rover::go",
            small("bt.when(Rover::isSafe).then(Rover::go)"),
            "use whileDoElse")
        .gets(
            "GuardBroken",
            "Rover::go",
            small(
                "bt.reactiveSequence().condition(Rover::isSafe).child(bt.parallel().action(Rover::go).child(bt.forceSuccess().condition(Rover::isSafe)))"),
            "left running after \"isSafe\" was false")
        .gets(
            "GuardBroken",
            "Rover::go",
            small(
                "bt.reactiveSequence().condition(r -> r.isSafe() || r.battery > 5).action(Rover::go)"),
            "isSafe is false")
        .gets(
            "GuardBroken",
            "Rover::go",
            small(
                "bt.sequence().condition(Rover::isSafe).child(bt.delay(2, SECONDS).action(Rover::go))"),
            "tick 2, 2 s later: go starts")
        .gets(
            "GuardBroken",
            "Rover::go",
            small("bt.sequence().child(bt.repeat(500).action(Rover::honk)).action(Rover::go)"),
            "ticks 1 to 499: honk is called",
            "tick 500:")
        .gets(
            "GuardBroken",
            "Rover::go",
            small("bt.control(Rover::first).condition(Rover::isSafe).action(Rover::go)"),
            "first ticks child 2")
        .gets(
            "GuardBroken",
            "Rover::go",
            small(
                "bt.decorator(Rover::pass).child(bt.reactiveSequence().condition(Rover::isSafe).action(Rover::go))"),
            "left running")
        .gets(
            "GuardBroken",
            "r -> r.right.move",
            small(
                "bt.reactiveSequence().condition(r -> r.left.isHomed()).action(r -> r.right.move())"),
            "isHomed")
        .gets(
            "GuardBroken",
            "Rover::go",
            large("bt.sequence().condition(Rover::isSafe).action(Rover::go)"),
            "tick 2:",
            "use reactiveSequence")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aResourceThatIsUsedTwiceGetsItsRunAndItsFix() {
    return new Cases()
        .gets(
            "ResourceConflict",
            "Rover::back",
            large("bt.parallel().action(Rover::turn).action(Rover::back)"),
            "tick 1:")
        .gets(
            "ResourceConflict",
            ".onEnd",
            small(
                "bt.forceSuccess().child(bt.race().child(bt.onEnd(Rover::stop).sleep(1, SECONDS)).child(bt.repeatForever().action(Rover::turn)).action(Rover::honk))"),
            "turn starts and runs")
        .gets(
            "ResourceConflict",
            "Rover::turn",
            small("bt.reactiveSequence().action(Rover::turn).action(Rover::back)"),
            "again on every tick")
        .gets(
            "ResourceConflict",
            "Rover::stop",
            small("bt.reactiveSequence().action(Rover::stop).action(Rover::back)"),
            "again on every tick")
        .gets(
            "ResourceConflict",
            "r -> r.left.flex()))",
            small(
                "bt.forceSuccess().child(bt.parallel().child(bt.on(r -> r.left, j -> j.action(Joint::flex))).action(r -> r.left.flex()))"),
            "robot.left")
        .gets(
            "ResourceConflict",
            "r -> r.joints[r.battery]",
            small(
                "bt.parallel().action(r -> r.joints[0].flex()).action(r -> r.joints[r.battery].flex())"),
            "robot.joints[?]")
        .gets(
            "ResourceConflict",
            "Rover::turn",
            LEAVES
                + "@BehaviorTree(handover = Handover.START_FIRST) static Node<Rover> old(TreeBuilder<Rover> bt) {"
                + " return bt.reactiveFallback().child(bt.sequence().condition(Rover::isSafe).action(Rover::turn)).action(Rover::back); }",
            "HALT_FIRST")
        .tests();
  }

  @Test
  void anActionThatKeepsFailingHaltsALaterUserOfItsResourceEachTime()
      throws ReflectiveOperationException {
    // The padding makes the fallback wide, which lowers its handover another way.
    ProgramBatch build =
        ProgramBatch.of(
            Stream.of(0, 100)
                .map(
                    padding ->
                        """
        public class Rover {
          final List<String> log = new ArrayList<>();
          @Action(uses = "wheels") boolean nudge() { log.add("nudge"); return false; }
          @Action(uses = "wheels") Status drive() { return RUNNING; }
          @OnStart("drive") void started() { log.add("start"); }
          @OnHalt("drive") void halted() { log.add("halt"); }

          @BehaviorTree @SuppressWarnings("espalier:RestartsOnFailure")
          static Node<Rover> tree(TreeBuilder<Rover> bt) {
            var options = bt.reactiveFallback().action(Rover::nudge);
            for (int i = 0; i < %d; i++) {
              options = options.child(bt.sequence().condition(r -> r.log == null).action(Rover::drive));
            }
            return options.action(Rover::drive);
          }

          public static String run() {
            Rover rover = new Rover();
            Behavior tree = new RoverTree(rover);
            for (int i = 0; i < 3; i++) { tree.tick(); }
            return String.join(" ", rover.log);
          }
        }
        """
                            .formatted(padding))
                .toList());

    for (int program = 0; program < 2; program++) {
      assertEquals(
          "nudge start halt nudge start halt nudge start",
          build.load(program, "Rover").getMethod("run").invoke(null));
    }
  }

  @Test
  void theBoundOnCallsIsThatOfTheLongestPath() throws ReflectiveOperationException {
    Map<String, Integer> bounds = new LinkedHashMap<>();
    bounds.put(
        "bt.ifThenElse().condition(Rover::isSafe).action(Rover::drive).action(Rover::scan)", 2);
    bounds.put(
        "bt.fallback().child(bt.sequence().condition(Rover::isSafe).action(Rover::honk)).action(Rover::scan)",
        2);
    bounds.put("bt.asyncSequence().action(Rover::honk).action(Rover::honk).action(Rover::honk)", 1);
    bounds.put("bt.repeat(9).action(Rover::grab)", 1);
    bounds.put("bt.condition(r -> r.isSafe() && r.isSafe() && r.isSafe())", 3);
    bounds.put("bt.timeout(r -> r.isSafe() ? 1 : 2, SECONDS).action(Rover::drive)", 2);
    bounds.put("bt.repeat(9).retry(9).action(Rover::drive)", 3);
    bounds.put("bt.recovery(4).action(Rover::grab).action(Rover::honk)", 9);
    ProgramBatch build =
        Programs.build(bounds.keySet().stream().map(tree -> "return " + tree + ";").toList());

    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < bounds.size(); i++) {
      found.add(build.load(i, "RoverTree").getField("MAX_LEAF_CALLS_PER_TICK").getInt(null));
    }
    assertEquals(List.copyOf(bounds.values()), found);
  }

  @Test
  void theReportTellsWhatWasProved() {
    ProgramBatch build =
        ProgramBatch.of(
            Programs.rover(
"""
@Condition(maxMicros = 20) boolean isClear() { return true; }
@Action(onlyIf = "isClear", maxMicros = 300) Status go() { return RUNNING; }
@BehaviorTree(maxMicros = 500)
static Node<Rover> safe(TreeBuilder<Rover> bt) { return bt.reactiveSequence().condition(Rover::isClear).action(Rover::go); }
"""),
            "-Aespalier.report=true",
            "-proc:only");

    assertEquals(
"""
p0.RoverSafe, from Rover.safe()

Nodes: 3, in 2 levels
State: 0 bits, and 0 other fields
Most leaf calls in a tick: 2

Worst path, 320 us by the budgets:
  isClear (Rover.java:5): 20 us
  go (Rover.java:5): 300 us

Contracts proved:
  onlyIf = "isClear" for go
  maxMicros = 500: the worst tick takes 320 us
""",
        build.generated(0, "RoverSafe.report.txt"));
  }
}
