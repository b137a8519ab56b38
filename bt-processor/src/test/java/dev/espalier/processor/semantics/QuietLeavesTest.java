package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.diagnostics.ProgramBatch;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The test for a requested halt is dropped only behind leaves that cannot ask for one. */
class QuietLeavesTest {
  /** The first action is the leaf in question. The second counts its calls. */
  private static String program(String modifier, String members, String leaf, String robot) {
    return """
        @SuppressWarnings({"espalier", "espalier:Allocates"})
        public %s class Rover {
          static Behavior tree;
          int calls;
          int[] cells = new int[2];
          String text = "";
          Object loud = new Object() { public String toString() { tree.requestHalt(); return ""; } };
          static class Lazy { static int value = 1; static { tree.requestHalt(); } }
          %s
          @Action void count() { calls++; }

          @BehaviorTree
          static Node<Rover> tree(TreeBuilder<Rover> bt) {
            return bt.sequence().action(%s).action(Rover::count);
          }

          public static int run() {
            Rover rover = %s;
            tree = new RoverTree(rover);
            tree.tick();
            return rover.calls;
          }
        }
        """
        .formatted(modifier, members, leaf, robot);
  }

  private static String inFinalClass(String body, String members) {
    return program(
        "final", "@Action void first() { " + body + " } " + members, "Rover::first", "new Rover()");
  }

  @Test
  void noLeafIsCalledAfterARequestHoweverThatIsHidden() throws ReflectiveOperationException {
    String subclass = "new Rover() { void %s() { tree.requestHalt(); } }";
    List<String> programs =
        List.of(
            inFinalClass("tree.requestHalt();", ""),
            inFinalClass("helper();", "private void helper() { tree.requestHalt(); }"),
            inFinalClass("text = text + loud;", ""),
            inFinalClass("text += loud;", ""),
            inFinalClass("cells[0] = Lazy.value;", ""),
            inFinalClass(
                "cells[0] = Math.abs(stop());", "int stop() { tree.requestHalt(); return 0; }"),
            inFinalClass(
                "cells[0] = self().LIMIT;",
                "static final int LIMIT = 1; Rover self() { tree.requestHalt(); return this; }"),
            inFinalClass("new Lazy();", ""),
            inFinalClass(
                "for (Object each : items) {}",
                "Iterable<Object> items = () -> { tree.requestHalt(); return List.of().iterator(); };"),
            inFinalClass(
                "pick(text);", "void pick(int a) {} void pick(String a) { tree.requestHalt(); }"),
            inFinalClass(
                "ping(1);",
                "void ping(int n) { pong(n); } void pong(int n) { if (n > 0) { ping(0); } else { tree.requestHalt(); } }"),
            program("", "@Action void first() {}", "Rover::first", subclass.formatted("first")),
            program(
                "",
                "@Action final void first() { helper(); } void helper() {}",
                "Rover::first",
                subclass.formatted("helper")),
            program("final", "", "r -> r.cells[0] = Lazy.value", "new Rover()"),
            program("final", "", "r -> r.text += r.loud", "new Rover()"));
    ProgramBatch build = ProgramBatch.of(programs);
    for (int i = 0; i < programs.size(); i++) {
      assertEquals(0, build.load(i, "Rover").getMethod("run").invoke(null), programs.get(i));
    }
  }

  @Test
  void aClockMayAskToo() throws ReflectiveOperationException {
    String program =
        inFinalClass("calls++;", "")
            .replace("bt.sequence()", "bt.timeout(1, SECONDS).child(bt.sequence()")
            .replace("(Rover::count);", "(Rover::count).sleep(1, SECONDS));")
            .replace(
                "new RoverTree(rover)",
                "new RoverTree(rover, () -> { tree.requestHalt(); return 0; })");
    assertEquals(0, ProgramBatch.of(program).load(0, "Rover").getMethod("run").invoke(null));
  }

  @Test
  void aLeafThatCouldBeRebuiltWithoutTheTreeIsNotTrusted() {
    String program =
        """
      final class Arm { int calls; @Action void count() { calls++; } }
      public class Rover {
        @BehaviorTree("ArmTree")
        static Node<Arm> tree(TreeBuilder<Arm> bt) { return bt.sequence().action(Arm::count).action(Arm::count); }
      }
      """;
    assertTrue(ProgramBatch.of(program).generated(0, "ArmTree.java").contains("haltRequested"));
  }

  @Test
  void aTreeOfQuietLeavesNeverTests() throws ReflectiveOperationException {
    List<String> programs =
        List.of(
            inFinalClass(
                "int twice = cells[0] + 2; if (twice > 1) { this.cells[1] += Math.abs(twice); }",
                ""),
            inFinalClass(
                "helper(LIMIT);",
                "static final int LIMIT = 1; Status last; private void helper(int n) { last = Status.SUCCESS; }"),
            program(
                "", "@Action final void first() { cells[0]++; }", "Rover::first", "new Rover()"),
            program("", "", "r -> r.cells[0] = 1", "new Rover()"));
    ProgramBatch build = ProgramBatch.of(programs);
    for (int i = 0; i < programs.size(); i++) {
      assertFalse(build.generated(i, "RoverTree.java").contains("haltRequested"), programs.get(i));
      assertEquals(1, build.load(i, "Rover").getMethod("run").invoke(null));
    }
  }
}
