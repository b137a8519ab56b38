package dev.espalier.processor.semantics;

import dev.espalier.processor.meaning.Examples;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Which values the hooks of an action get, and how often those are read. */
class HookArgumentsTest {
  private static final String MINE =
      "int rock; int next() { return ++rock; } @Action Status mine(int n) { log(\"mine \" + n); return RUNNING; } "
          + "@OnEnd(\"mine\") void release(int n) { log(\"release \" + n); } ";
  private static final String CLAIM =
      "@OnStart(\"mine\") void claim(int n) { log(\"claim \" + n); } ";
  private static final String PREPARE = "@OnStart(\"mine\") void prepare() { rock += 10; } ";
  private static final String TWO_TICKS = "tree.tick(); r.rock += 100; tree.tick(); tree.halt();";

  @TestFactory
  Stream<DynamicTest> tests() {
    String field = "return bt.action(r -> r.mine(r.rock));";
    String call = "return bt.action(r -> r.mine(r.next()));";
    return new Examples()
        .logs(
            "what is claimed is released",
            MINE + CLAIM,
            field,
            TWO_TICKS,
            "claim 0, mine 0, mine 100, release 0")
        .logs(
            "without a claim, the latest", MINE, field, TWO_TICKS, "mine 0, mine 100, release 100")
        .logs(
            "a call is made once, after it is prepared",
            MINE + PREPARE,
            call,
            TWO_TICKS,
            "mine 11, mine 112, release 112")
        .logs(
            "and before it is claimed",
            MINE + PREPARE + CLAIM,
            call,
            TWO_TICKS,
            "claim 11, mine 11, mine 112, release 11")
        .logs(
            "a start that throws still has arguments for its end",
            MINE + "@OnStart(\"mine\") void prepare() { throw new TickException(\"jammed\"); }",
            call,
            TWO_TICKS,
            "release 1, jammed")
        .tests();
  }
}
