package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GrammarTest {
  @TestFactory
  Stream<DynamicTest> refusesLeavesThatItCannotCompile() {
    return new Cases()
        .gets(
            "Allocates",
            ".battery",
            "void log(Object value) {}\nreturn bt.action(r -> r.log(r.battery));",
            "Boxing")
        .gets(
            "Allocates",
            "+ r.battery",
            "void log(String text) {}\nreturn bt.action(r -> r.log(\"at \" + r.battery));",
            "Joining strings")
        .gets(
            "Allocates",
            ".log",
            "void log(int... values) {}\nreturn bt.action(r -> r.log(1, 2));",
            "variable arguments")
        .gets("Allocates", "++", "Integer count = 0;\nreturn bt.action(r -> r.count++);")
        .gets("Allocates", ".values", "return bt.action(r -> r.mode = Mode.values()[0]);")
        .gets(
            "Allocates",
            "() -> {}",
            "void run(Runnable job) {}\nreturn bt.action(r -> r.run(() -> {}));")
        .gets("ActionAsCondition", ".grab", "return bt.condition(r -> !r.grab());", "\"grab\"")
        .gets(
            "ActionAsCondition",
            ".grab",
            "void note(boolean b) {}\nreturn bt.action(r -> r.note(r.grab()));",
            "inside an expression")
        .gets(
            "ActionAsCondition",
            "Rover::drive",
            "return bt.until(Rover::drive).action(Rover::scan);")
        .gets(
            "ImpureTest",
            ".action",
            "return bt.sequence().condition(bt.invert().action(Rover::honk));",
            "action \"honk\"",
            "acts")
        .gets("BadLeaf", ".battery", "return bt.condition(r -> r.battery);", "boolean")
        .gets(
            "BadLeaf",
            "r -> {",
            "return bt.action(r -> { r.honk(); r.honk(); });",
            "one expression")
        .gets(
            "BadLeaf",
            "Rover::drive",
            "return bt.onEnd(Rover::drive).action(Rover::scan);",
            "instant")
        .gets(
            "BadLeaf",
            ".tick",
            "Behavior arm;\nreturn bt.action(r -> r.arm.tick());",
            ".behavior(..)")
        .gets(
            "BadLeaf",
            "(r, c)",
            "@Control Status twice(Child c, int n) { return c.tick(); }\nreturn bt.decorator((r, c) -> r.twice(c, 2)).action(Rover::drive);",
            "write their types")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> refusesShapesAndDeclarationsThatItCannotCompile() {
    return new Cases()
        .gets("BadCount", "-1", "return bt.repeat(-1).action(Rover::drive);", "repeatForever()")
        .gets("BadCount", "0, 1", "return bt.parallel(0, 1).action(Rover::drive);")
        .gets("BadCount", "-0.5", "return bt.sleep(-0.5, SECONDS);")
        .gets(
            "ResultDropped",
            ".action",
            "var steps = bt.sequence();\nsteps.action(Rover::drive);\nreturn steps;")
        .gets("UnsupportedSyntax", ".invert", "return bt.invert();", "its child")
        .gets("BadCount", "1.5", "return bt.chance(1.5);")
        .gets("BadCount", "-2", "return bt.weighted().option(-2, Rover::drive);", "0 or more")
        .gets(
            "BadCount",
            ".weighted",
            "return bt.weighted().option(0, Rover::drive);",
            "All weights are 0")
        .gets("BadChildren", ".weighted", "return bt.weighted();", ".option(..)")
        .gets("BadChildren", ".sequence", "return bt.sequence();", "at least one child")
        .gets(
            "NotConstant",
            ".nanoTime();",
            "var start = System.nanoTime();\nreturn bt.condition(r -> System.nanoTime() > start);",
            "never run")
        .gets(
            "NotConstant",
            "fast)",
            "static boolean fast;\nif (fast) { return bt.succeed(); }\nreturn bt.fail();",
            "bt.when(..)")
        .gets(
            "UnsupportedSyntax",
            "while",
            "var steps = bt.sequence();\nwhile (true) { steps = steps.succeed(); }")
        .gets(
            "UnsupportedSyntax",
            ".action(Rover::scan)",
            "return bt.invert().action(Rover::drive).action(Rover::scan);",
            "one child")
        .gets(
            "UnsupportedSyntax",
            ".retry",
            "return bt.sequence().retry(3).action(Rover::grab);",
            ".child(bt.retry(..))")
        .gets(
            "UnsupportedSyntax",
            ".sequense",
            "return bt.sequense().action(Rover::grab);",
            "\"sequence\"")
        .gets("UnsupportedSyntax", "null", "return bt.sequence().child(null);", "not a node")
        .gets(
            "RecursiveSubtree",
            "a(bt); }",
            "static Node<Rover> a(TreeBuilder<Rover> bt) { return bt.invert().child(b(bt)); }\nstatic Node<Rover> b(TreeBuilder<Rover> bt) { return a(bt); }\nreturn a(bt);",
            "a -> b -> a")
        .gets(
            "Inaccessible",
            "brake",
            "@OnHalt(\"drive\") private void brake() {}\nreturn bt.action(Rover::drive);",
            "private")
        .gets(
            "UnknownHookTarget",
            "\"honk\"",
            "@OnEnd({\"drive\", \"honk\"}) void brake() {}",
            "instant")
        .gets("BadSignature", "brake", "@OnEnd(\"drive\") void brake(int hard) {}", "no parameters")
        .gets(
            "BadSignature",
            "ready",
            "@Condition Boolean ready() { return true; }\nreturn bt.condition(Rover::ready);")
        .gets(
            "BadSignature",
            "mission",
            "@BehaviorTree Node<Rover> mission(TreeBuilder<Rover> bt) { return bt.succeed(); }",
            "not static")
        .gets(
            "BadTreeName",
            "clash",
            "@BehaviorTree(\"Rover\") static Node<Rover> clash(TreeBuilder<Rover> bt) { return bt.succeed(); }",
            "already")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> refusesHugeTreesWithoutExpandingThem() {
    String doubling =
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    "static Node<Rover> t"
                        + (i + 1)
                        + "(TreeBuilder<Rover> bt) { return bt.sequence().child(t"
                        + i
                        + "(bt)).child(t"
                        + i
                        + "(bt)); }\n")
            .collect(Collectors.joining());
    String forwarding =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    "static Node<Rover> t"
                        + (i + 1)
                        + "(TreeBuilder<Rover> bt) { return bt.invert().child(t"
                        + i
                        + "(bt)); }\n")
            .collect(Collectors.joining());
    String leaf =
        "static Node<Rover> t0(TreeBuilder<Rover> bt) { return bt.action(Rover::drive); }\n";
    return new Cases()
        .quiet(leaf + forwarding + "return t199(bt);")
        .gets("TreeTooLarge", "", leaf + doubling + "return t60(bt);", "20,000 nodes")
        .gets("TreeTooLarge", "", leaf + forwarding + "return t200(bt);", "200 levels")
        .gets("TreeTooLarge", "", leaf + forwarding + "return t400(bt);", "200 levels")
        .gets(
            "TreeTooLarge",
            "",
            "for (int i = 0; i >= 0; i += 0) {}\nreturn bt.succeed();",
            "does this loop end")
        .tests();
  }

  @Test
  void reportsIndependentMistakesTogetherAndNothingElse() {
    ProgramBatch build =
        Programs.build(
            List.of(
                """
        RoverTree tree = new RoverTree(this, new ManualClock());
        void loop() { var status = tree.tick(); }
        return bt.parallel(3, 1)
            .condition(Rover::drive)
            .child(bt.repeat(-2).action(Rover::scan))
            .action(r -> r.hnok());
        """));

    assertEquals(List.of("ActionAsCondition", "BadCount", "UnknownName"), build.codes(0));
  }

  @Test
  void subtreesTakeConstantsLeavesNodesAndParts() throws ReflectiveOperationException {
    ProgramBatch build =
        ProgramBatch.of(
            """
        public class Rover implements HasArm {
          enum Leg { FRONT, BACK }
          private static final int STEP = 10;
          static final TimeUnit UNIT = SECONDS;
          static final ActionLeaf<Rover> DONE = r -> r.say("done");
          final List<String> log = new ArrayList<>();
          final Arm arm = new Arm(log);

          public Arm arm() { return arm; }
          void say(String word) { log.add(word); }
          void move(int whole) { log.add("int " + whole); }
          void move(double real) { log.add("double " + real); }

          static Node<Rover> twice(TreeBuilder<Rover> bt, Node<Rover> step) { return bt.sequence().child(step).child(step); }
          static Node<Rover> guarded(TreeBuilder<Rover> bt, ConditionLeaf<Rover> test, ActionLeaf<Rover> work) { return bt.when(test).then(work); }
          static Node<Rover> glide(TreeBuilder<Rover> bt, double metres) { return bt.action(r -> r.move(metres)); }

          @BehaviorTree
          static Node<Rover> show(TreeBuilder<Rover> bt) {
            Composite<Rover> steps = bt.sequence("all " + STEP);
            for (int i = 1; i <= 2; i++) {
              int distance = i * STEP;
              steps = steps.action(r -> r.move(distance));
            }
            for (Leg leg : Leg.values()) {
              if (leg != Leg.FRONT) {
                steps = steps.action(r -> r.say(leg.name()));
              }
            }
            return steps
                .child(glide(bt, 3))
                .child(twice(bt, guarded(bt, r -> r.log.size() < 5, r -> r.say("once"))))
                .child(bt.on(r -> r.arm, ArmTrees::raise))
                .child(bt.on(r -> r, ArmTrees::stow))
                .child(ArmTrees.wave(bt))
                .sleep(0, UNIT)
                .action(DONE);
          }

          public static List<String> run() {
            Rover rover = new Rover();
            rover.say(new RoverShow(rover).tick().name());
            return rover.log;
          }
        }

        interface HasArm { Arm arm(); }

        record Arm(List<String> log) { @Action void moveTo(int degrees) { log.add("arm " + degrees); } }

        class ArmTrees {
          static Node<Arm> raise(TreeBuilder<Arm> bt) { return bt.action(arm -> arm.moveTo(90)); }
          static Node<HasArm> stow(TreeBuilder<HasArm> bt) { return bt.action(r -> r.arm().moveTo(0)); }
          static <T extends HasArm> Node<T> wave(TreeBuilder<T> bt) { return bt.on(HasArm::arm, arm -> arm.action(a -> a.moveTo(45))); }
        }
        """);

    assertEquals(
        List.of(
            "int 10",
            "int 20",
            "BACK",
            "double 3.0",
            "once",
            "arm 90",
            "arm 0",
            "arm 45",
            "done",
            "SUCCESS"),
        build.load(0, "Rover").getMethod("run").invoke(null));
  }
}
