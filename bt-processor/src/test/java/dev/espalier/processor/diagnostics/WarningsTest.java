package dev.espalier.processor.diagnostics;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class WarningsTest {
  @TestFactory
  Stream<DynamicTest> idiomsCompileInSilence() {
    return new Cases()
        .quiet(
            "return bt.reactiveSequence().waitUntil(Rover::isSafe).action(Rover::drive);",
            "return bt.reactiveSequence().child(bt.runOnce().action(Rover::scan)).action(Rover::drive);",
            "return bt.reactiveSequence().child(bt.throttle(2).action(Rover::scan)).action(Rover::drive);",
            "return bt.reactiveSequence().action(Rover::honk).action(Rover::drive);",
            "return bt.fallback().action(Rover::grab).action(Rover::honk);",
            "return bt.parallel().child(bt.repeatForever().action(Rover::scan)).child(bt.untilFailure().action(Rover::drive));",
            "return bt.race().action(Rover::drive).waitUntil(Rover::isSafe).sleep(2, SECONDS);",
            "return bt.parallelAll(1).action(Rover::honk).action(Rover::drive);",
            "return bt.when(Rover::isSafe).then(Rover::honk);",
            "@OnStart(\"drive\") void plan() {}\nreturn bt.sequence().condition(Rover::isSafe).action(Rover::drive);",
            "@OnStart(\"drive\") void plan() {}\nreturn bt.timeout(1, SECONDS).onEnd(Rover::honk).action(Rover::drive);",
            "@Condition boolean ok() { int[] sums = new int[2]; sums[0]++; int n = 0; n += sums[0]; return n > 0; }",
            "Map<String, String> map; @Condition boolean ok() { return map.get(\"a\") != null; }",
            "Future<Boolean> job; @Condition boolean ok() throws Exception { return job.isDone() && job.get(); }",
            "@Action void report() { System.out.println(battery); }",
            "ExecutorService pool; @Action Future<?> plan() { return pool.submit(() -> { Thread.sleep(5); return 1; }); }",
            "@Action Status later() { throw new UnsupportedOperationException(); }",
            "@Action Status delegated() { return drive(); }",
            "@SuppressWarnings(\"espalier:ConditionSideEffect\") @Condition boolean ok() { return battery-- > 0; }",
            "@SuppressWarnings(\"espalier:MissingHaltHook\") @Action Status go() { return RUNNING; } @OnStart(\"go\") void plan() {}\nreturn bt.timeout(1, SECONDS).action(Rover::go);")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> findsEachFormOfAFault() {
    return new Cases()
        .gets(
            "ConditionSideEffect",
            "[0]",
            "int[] seen = {0}; @Condition boolean ok() { seen[0] = 1; return true; }",
            "array element")
        .gets(
            "ConditionSideEffect",
            "grab()",
            "@Condition boolean ok() { return grab(); }",
            "calls the action grab")
        .gets(
            "ConditionSideEffect",
            "drain(); return",
            "void drain() { this.battery -= 1; } @Condition boolean ok() { drain(); return true; }",
            "calls drain, which writes")
        .gets(
            "ConditionSideEffect",
            "near(); return",
            "void drain() { battery--; } void near() { drain(); } void far() { near(); } void farthest() { far(); } void beyond() { farthest(); } @Condition boolean ok() { beyond(); near(); return true; }",
            "calls near, which calls drain")
        .gets("ConditionSideEffect", "r -> r.battery", "return bt.condition(r -> r.battery++ > 0);")
        .gets(
            "ConditionTooHeavy",
            ".join",
            "CompletableFuture<Boolean> job; @Condition boolean ok() { return job.join(); }",
            "future")
        .gets(
            "ConditionTooHeavy",
            ".sleep",
            "@Condition boolean ok() throws Exception { SECONDS.sleep(1); return true; }",
            "sleeps")
        .gets(
            "ConditionTooHeavy",
            ".println",
            "@Condition boolean ok() { System.out.println(battery); return true; }",
            "I/O")
        .gets(
            "ActionBlocks",
            ".take",
            "BlockingQueue<String> orders; @Action void next() throws Exception { orders.take(); }",
            "waits")
        .gets(
            "ActionBlocks",
            "wait()",
            "@OnHalt(\"drive\") synchronized void rest() throws Exception { wait(); }",
            "waits")
        .gets(
            "RestartsEveryTick",
            ".sleep",
            "return bt.reactiveSequence().sleep(1, SECONDS).action(Rover::drive);")
        .gets(
            "RestartsEveryTick",
            ".sequence",
            "return bt.reactiveSequence().child(bt.sequence().condition(Rover::isSafe).action(Rover::scan)).action(Rover::drive);")
        .gets(
            "CannotFail",
            "Rover::honk",
            "return bt.fallback().action(Rover::honk).action(Rover::drive);",
            "\"drive\"")
        .gets(
            "UnreachableChild", "Rover::drive", "return bt.sequence().fail().action(Rover::drive);")
        .gets("UnreachableChild", "Rover::drive", "return bt.repeat(0).action(Rover::drive);")
        .gets(
            "ThresholdUnreachable",
            ".parallelAll",
            "return bt.parallelAll(2).action(Rover::honk).action(Rover::drive);",
            "only 1 can")
        .tests();
  }
}
