package dev.espalier.processor.semantics;

import dev.espalier.processor.meaning.Examples;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A timeout that has run out, over jobs that ended since the last tick. */
class JobsInTimeTest {
  private static final String ROBOT =
      "CompletableFuture<Boolean> a = new CompletableFuture<>(), b = new CompletableFuture<>(); boolean safe = true; "
          + "@Action Future<Boolean> dose() { return a; } @Action Future<Boolean> stir() { return b; } "
          + "@OnHalt({\"dose\", \"stir\"}) void halted() { log(\"halted\"); } @Action void next() { log(\"next\"); }";

  private final Examples examples = new Examples();

  @TestFactory
  Stream<DynamicTest> giveTheirResultIfThatEndsTheChild() {
    String done = "r.a.complete(true);";
    over("bt.action(Rover::dose)", done, "SUCCESS");
    over("bt.action(Rover::dose)", "r.a.complete(false);", "FAILURE");
    over("bt.action(Rover::dose)", "", "halted, FAILURE");
    over(
        "bt.action(Rover::dose)",
        "r.a.completeExceptionally(new Exception());",
        "halted, \"dose\" threw java.lang.Exception");
    over("bt.invert().action(Rover::dose)", "r.a.complete(false);", "SUCCESS");
    over(
        "bt.sequence().action(Rover::next).action(Rover::dose).condition(r -> r.safe)",
        done,
        "next, SUCCESS");
    over("bt.reactiveSequence().condition(r -> r.safe).action(Rover::dose)", done, "SUCCESS");
    over("bt.fallback().action(Rover::dose).action(Rover::next)", done, "SUCCESS");
    over("bt.when(r -> r.safe).then(Rover::dose)", done, "SUCCESS");
    over("bt.retry(3).timeout(1, SECONDS).action(Rover::dose)", done, "SUCCESS");
    over("bt.race().action(Rover::stir).action(Rover::dose)", done, "halted, SUCCESS");
    over(
        "bt.parallel().action(Rover::stir).action(Rover::dose)",
        done + "r.b.complete(true);",
        "SUCCESS");
    over("bt.parallel().action(Rover::dose).condition(r -> r.safe)", done, "SUCCESS");
    over("bt.tryCatch().action(Rover::dose).action(Rover::next)", done, "SUCCESS");
    return examples.tests();
  }

  @TestFactory
  Stream<DynamicTest> startNothingAfterTheTime() {
    over(
        "bt.sequence().action(Rover::dose).action(Rover::next)",
        "r.a.complete(true);",
        "halted, FAILURE");
    over(
        "bt.fallback().action(Rover::dose).action(Rover::next)",
        "r.a.complete(false);",
        "halted, FAILURE");
    over("bt.retry(3).action(Rover::dose)", "r.a.complete(false);", "halted, FAILURE");
    over(
        "bt.parallel().action(Rover::stir).action(Rover::dose)",
        "r.a.complete(true);",
        "halted, halted, FAILURE");
    return examples.tests();
  }

  private void over(String child, String meanwhile, String log) {
    examples.logs(
        child + " " + meanwhile,
        ROBOT,
        "return bt.timeout(3, SECONDS).child(" + child + ");",
        "tree.tick(); " + meanwhile + " clock.advance(3, SECONDS); log(tree.tick());",
        log);
  }
}
