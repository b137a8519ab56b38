package dev.espalier.processor.contracts;

import dev.espalier.processor.diagnostics.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** A contract or a hook holds wherever its action runs, or the program is refused. */
class LostContractsTest {
  private static final String IO =
      "interface Io { @Action(uses = \"belt\", maxMicros = 9) Status spin(); @OnHalt(\"spin\") void rest(); } Io io; ";
  private static final String SPIN = "\nreturn bt.action(r -> r.io.spin());";
  private static final String GO =
      "@Action(onlyIf = \"isSafe\", uses = \"wheels\") void go() {} @Action Status roll() { return RUNNING; } @OnEnd(\"roll\") void stop() {} ";
  private static final String ARM =
      "static class Arm { final Tool tool = new Tool(); @Action(uses = \"this\") Status move() { return RUNNING; } } "
          + "static class Tool { @Action(uses = \"this\") Status move() { return RUNNING; } } "
          + "final Arm left = new Arm(), right = new Arm(); Arm active; final Arm[] arms = {left, right}; Tool tool; ";
  private static final String INNER =
      "@Action(uses = \"wheels\") Status turn() { return RUNNING; } @Action(uses = \"lamp\") Status blink() { return RUNNING; } "
          + "@BehaviorTree static Node<Rover> inner(TreeBuilder<Rover> bt) { return bt.action(Rover::turn); } "
          + "RoverInner known; final Behavior made = new RoverInner(this); Behavior unknown, other;\nreturn bt.parallel()";

  private static String named(String annotation) {
    return IO
        + "static class Real implements Io { "
        + annotation
        + " public Status spin() { return RUNNING; } public void rest() {} }"
        + SPIN;
  }

  private static String anonymous(String annotation, String more) {
    return IO
        + "Io real = new Io() { "
        + annotation
        + " public Status spin() { return RUNNING; } @OnHalt(\"spin\") public void rest() {} "
        + more
        + " };"
        + SPIN;
  }

  @TestFactory
  Stream<DynamicTest> anOverrideMayNotAddWhatTheTreeCannotSee() {
    return new Cases()
        .gets(
            "ContractLost",
            ".spin",
            named("@Action(uses = \"motor\")"),
            "uses = \"motor\" of \"Real.spin\"")
        .gets("ContractLost", ".spin", named("@Action(unless = \"isSafe\")"))
        .gets("ContractLost", ".spin", named("@Action(maxMicros = 10)"), "maxMicros = 10")
        .gets(
            "ContractLost",
            "@Action",
            anonymous("@Action(uses = {\"belt\", \"motor\"})", ""),
            "\"motor\"")
        .gets("ContractLost", "@OnEnd", anonymous("", "@OnEnd(\"spin\") void off() {}"))
        .gets(
            "ContractLost",
            "@OnEnd",
            IO
                + "void make() { abstract class Local implements Io { @OnEnd(\"spin\") void off() {} } }")
        .quiet(
            named("@Action(uses = \"belt\", maxMicros = 8)"),
            anonymous("@Action(uses = \"belt\")", ""))
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> anActionThatCallsAnotherMustHaveItsContractsAndHooks() {
    String outer = "\nreturn bt.sequence().condition(Rover::isSafe).action(Rover::outer);";
    return new Cases()
        .gets(
            "ContractLost",
            "Rover::outer",
            GO + "@Action(uses = \"wheels\") void outer() { go(); }" + outer,
            "onlyIf = \"isSafe\" of \"go\"")
        .gets(
            "ContractLost",
            "Rover::outer",
            GO
                + "@Action(onlyIf = \"isSafe\") void outer() { help(); } private void help() { this.go(); }"
                + outer,
            "uses = \"wheels\"")
        .gets(
            "ContractLost",
            "Rover::outer",
            GO + "void outer() { Runnable later = this::go; }" + outer)
        .gets(
            "ContractLost",
            "Rover::outer",
            GO + "@Action Status outer() { return roll(); }" + outer,
            "@OnEnd hook \"stop\"")
        .gets(
            "ContractLost",
            "Rover::outer",
            GO
                + "@Action Status outer() { return RUNNING; } @OnHalt(\"outer\") void end() { go(); }"
                + outer)
        .gets(
            "ContractLost",
            "Rover::outer",
            ARM + "@Action(uses = \"this\") Status outer() { return left.move(); }" + outer,
            "uses = \"this\"")
        .quiet(
            GO
                + "@Action(onlyIf = \"isSafe\", uses = \"wheels\") void outer() { go(); honk(); }"
                + outer,
            GO
                + "@Action Status outer() { return roll(); } @OnEnd(\"outer\") void end() { stop(); }"
                + outer)
        .tests();
  }

  private static String together(String members, String one, String other) {
    return ARM
        + members
        + "\nreturn bt.parallel().action(r -> r."
        + one
        + ".move()).action((r) -> r."
        + other
        + ".move());";
  }

  @TestFactory
  Stream<DynamicTest> receiversAreOneResourceUnlessTheyLieApart() {
    Cases cases =
        new Cases()
            .quiet(
                together("", "left", "right"),
                together("", "arms[0]", "arms[1]"),
                together("", "left.tool", "right.tool"),
                together("", "active", "tool"),
                together("final Arm first = left, second = right;", "first", "second"),
                together("record Pair(Arm a, Arm b) {} Pair pair;", "pair.a()", "pair.b()"),
                together("List<Arm> list;", "list.get(0)", "list.get(1)"));
    Stream.of(
            together("", "left", "active"),
            together("", "left", "arms[1]"),
            together("", "left.tool", "active.tool"),
            together("Arm[] others;", "arms[0]", "others[1]"),
            together("static final int FIRST = 0;", "arms[FIRST]", "arms[0]"),
            together("Arm get() { return left; }", "left", "get()"),
            together("final Arm same = left;", "left", "same"),
            together("final Arm a, b; Rover(Arm arm) { a = arm; this.b = arm; }", "a", "b"))
        .forEach(program -> cases.gets("ResourceConflict", "(r) ->", program));
    return cases.tests();
  }

  @TestFactory
  Stream<DynamicTest> aNestedTreeUsesWhatItsActionsUse() {
    return new Cases()
        .gets(
            "ResourceConflict",
            "Rover::turn",
            INNER + ".behavior(r -> r.known).action(Rover::turn);",
            "\"wheels\"")
        .gets(
            "ResourceConflict",
            "Rover::turn",
            INNER + ".behavior(r -> r.made).action(Rover::turn);",
            "\"wheels\"")
        .gets(
            "ResourceConflict",
            "Rover::blink",
            INNER + ".behavior(r -> r.unknown).action(Rover::blink);",
            "class is not known")
        .gets(
            "ResourceConflict",
            "r -> r.other",
            INNER + ".behavior(r -> r.unknown).behavior(r -> r.other);")
        .quiet(
            INNER + ".behavior(r -> r.known).action(Rover::blink);",
            INNER + ".behavior(r -> r.made).action(Rover::blink);",
            "Behavior one, other;\nreturn bt.parallel().behavior(r -> r.one).behavior(r -> r.other);")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> everyCallCountsTowardsTheBudget() {
    String leaves =
        "@Condition(maxMicros = 50) boolean sees() { return true; } @Action(maxMicros = 10) void go(int speed) {} "
            + "int plan() { return new Random().nextInt(); } int charge() { return battery; } "
            + "@BehaviorTree(maxMicros = 59) static Node<Rover> t(TreeBuilder<Rover> bt) { return ";
    return new Cases()
        .gets("OverBudget", "t(", leaves + "bt.action(r -> r.go(r.sees() ? 1 : 2)); }", "60 us")
        .gets(
            "OverBudget",
            "t(",
            leaves + "bt.timeout(r -> r.sees() ? 1 : 2, SECONDS).action(r -> r.go(1)); }",
            "60 us")
        .gets(
            "OverBudget",
            "t(",
            leaves
                + "bt.switchOn(r -> r.sees() ? Mode.AUTO : Mode.MANUAL).otherwise(r -> r.go(1)); }",
            "60 us")
        .gets("NoBudget", "r -> r.go", leaves + "bt.action(r -> r.go(r.plan())); }", "\"plan\"")
        .gets(
            "NoBudget",
            ".repeat",
            leaves + "bt.repeat(r -> r.plan()).action(r -> r.go(1)); }",
            "\"plan\"")
        .quiet(leaves + "bt.action(r -> r.go(Math.abs(r.charge()))); }")
        .tests();
  }
}
