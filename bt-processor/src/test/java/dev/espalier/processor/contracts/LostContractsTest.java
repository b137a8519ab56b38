package dev.espalier.processor.contracts;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.diagnostics.Cases;
import dev.espalier.processor.harness.Javac;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  private static final String PICKER =
      "static class Picker { final Arm arm; Picker(Arm arm) { this.arm = arm; } } ";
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
        .gets(
            "ContractLost",
            ".lift())",
            "static class Jib { @Action(onlyIf = \"isSafe\") void lift() {} } Jib jib; "
                + "static class Crane extends Jib { @Condition boolean isSafe() { return true; } }"
                + "\nreturn bt.sequence().condition(Rover::isSafe).action(r -> r.jib.lift());",
            "own condition \"isSafe\"")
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
            "ResourceConflict",
            "r -> r.left",
            ARM
                + "@Action Status outer() { return left.move(); }\nreturn bt.parallel().action(Rover::outer).action(r -> r.left.move());")
        .gets(
            "ResourceConflict",
            "Rover::outer",
            ARM
                + "void outer() { for (Arm arm : arms) arm.move(); }\nreturn bt.parallel().action(r -> r.left.move()).action(Rover::outer);")
        .quiet(
            ARM
                + "@Action Status outer() { return left.move(); }\nreturn bt.parallel().action(Rover::outer).action(r -> r.right.move());",
            "static class Foe { Foe() { reset(); } @Action(uses = \"this\") void reset() {} } void outer() { new Foe(); }\nreturn bt.action(Rover::outer);")
        .quiet(
            GO
                + "@Action(onlyIf = \"isSafe\", uses = \"wheels\") void outer() { go(); honk(); }"
                + outer,
            GO
                + "@Action Status outer() { return roll(); } @OnEnd(\"outer\") void end() { stop(); }"
                + outer)
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aCallIsFoundHoweverItIsWritten() {
    String gun =
        "static class Gun { @Condition boolean isClear() { return true; } @Action(onlyIf = \"isClear\") boolean fire() { return true; } } "
            + "static class Flare { void fire() {} } "
            + "final Gun gun = new Gun(); List<Gun> guns; List<Flare> flares; boolean done; boolean shoot() { return gun.fire(); } ";
    String outer = "\nreturn bt.action(Rover::outer);";
    Cases cases = new Cases();
    Stream.of(
            "void outer() { guns.forEach(g -> g.fire()); }",
            "void outer() { for (var g : guns) g.fire(); }",
            "void outer() { guns.stream().filter(g -> g != null).forEach(g -> g.fire()); }",
            "class Shot { Shot() { gun.fire(); } } void outer() { new Shot(); }",
            "final Runnable shot = () -> gun.fire(); void outer() { shot.run(); }",
            "interface Task { void run(); } Task task = new Task() { public void run() { shoot(); } }; void outer() { task.run(); }",
            "static class Rocket extends Flare { @Action(uses = \"pad\") void fire() {} } void outer() { flares.get(0).fire(); }",
            "final Gun g = gun; @Action(onlyIf = \"g.isClear\") void outer() { for (Gun g : guns) g.fire(); }")
        .forEach(members -> cases.gets("ContractLost", "Rover::outer", gun + members + outer));
    return cases
        .gets("ContractLost", "= r.shoot()", gun + "\nreturn bt.action(r -> r.done = r.shoot());")
        .gets("ContractLost", ".shoot()", gun + "\nreturn bt.condition(r -> r.shoot());")
        .quiet(
            gun
                + "void outer() { flares.forEach(f -> f.fire()); for (var f : flares) f.fire(); }"
                + outer)
        .tests();
  }

  /** Apart from the others, since javac types no lambda once there is an error. */
  @TestFactory
  Stream<DynamicTest> aLambdaThatImplementsAnActionIsItsCode() {
    String task = GO + "interface Task { @Action void run(); } Task task; ";
    return new Cases()
        .gets("ContractLost", "this::go", task + "void wire() { task = this::go; }")
        .quiet(task + "Runnable other = this::go; void wire() { task = this::honk; }")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aCallersGuardServesOnlyUntilSomethingElseHasRun() {
    String guarded = GO + "@Action(onlyIf = \"isSafe\", uses = \"wheels\") ";
    String outer = "\nreturn bt.reactiveSequence().condition(Rover::isSafe).action(Rover::outer);";
    return new Cases()
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded + "void outer() { honk(); go(); }" + outer,
            "after \"honk\"")
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded + "void outer() { while (battery > 0) { go(); honk(); } }" + outer)
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded
                + "Status outer() { return RUNNING; } @OnHalt(\"outer\") void end() { go(); }"
                + outer,
            "in its clean-up")
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded + "void outer() { help(); help(); } void help() { go(); }" + outer)
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded
                + "void outer() { switch (battery) { case 0: honk(); default: go(); } }"
                + outer)
        .gets(
            "ContractLost",
            "Rover::outer",
            guarded + "void outer() { try { honk(); return; } finally { go(); } }" + outer)
        .quiet(
            guarded + "void outer() { if (battery > 0) honk(); else go(); }" + outer,
            guarded + "void outer() { if (battery > 0) { honk(); return; } go(); }" + outer,
            guarded
                + "void outer() { switch (battery) { case 0: honk(); break; default: go(); } }"
                + outer,
            guarded
                + "void outer() { switch (battery) { case 0 -> go(); default -> go(); } }"
                + outer,
            guarded
                + "void outer() {} static class Heir extends Rover { @Override void outer() { super.outer(); } }"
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
                together(PICKER + "final Picker picker = new Picker(left);", "right", "picker.arm"),
                together(
                    PICKER + "final Picker a = new Picker(left), b = new Picker(right);",
                    "a.arm",
                    "b.arm"),
                together(
                    "static class Rig { static final Arm A = new Arm(), B = new Arm(); } final Arm a = Rig.A, b = Rig.B;",
                    "a",
                    "b"),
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
            together("final Arm either = battery > 0 ? left : right;", "right", "either"),
            together("final Arm cast = (Arm) left;", "left", "cast"),
            together(
                "static class Rig { static final Arm A = new Arm(); } final Arm one = Rig.A; static class Kit { final Arm two = Rig.A; } final Kit kit = new Kit();",
                "one",
                "kit.two"),
            together(
                "static class Rig { final Arm arm = new Arm(); } final Rig rig; final Arm arm; Rover(Rig rig) { this.rig = rig; arm = rig.arm; }",
                "arm",
                "rig.arm"),
            together(PICKER + "final Picker picker = new Picker(left);", "left", "picker.arm"),
            together(
                "record Grip(Arm arm) {} final Grip grip = new Grip(right);",
                "right",
                "grip.arm()"),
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
  Stream<DynamicTest> aNestedTreesReceiversAreToldApartByTheirTypeAndItsRobot() {
    String trees =
        ARM
            + "@BehaviorTree(\"ArmTree\") static Node<Arm> in(TreeBuilder<Arm> bt) { return bt.action(Arm::move); } "
            + "final ArmTree one = new ArmTree(left), other = new ArmTree(right); final ArmTree own = new ArmTree(new Arm()); ArmTree any;\nreturn bt.parallel()";
    return new Cases()
        .gets(
            "ResourceConflict",
            "r -> r.left",
            trees + ".behavior(r -> r.one).action(r -> r.left.move());")
        .gets(
            "ResourceConflict",
            "r -> r.right",
            trees + ".behavior(r -> r.any).action(r -> r.right.move());")
        .quiet(
            trees + ".behavior(r -> r.one).behavior(r -> r.other).behavior(r -> r.own);",
            trees + ".behavior(r -> r.one).action(r -> r.right.move());",
            trees + ".behavior(r -> r.any).action(r -> r.tool.move());")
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
            "OverBudget",
            "t(",
            "@Action(maxMicros = 9) Status roll() { return RUNNING; } @OnHalt(\"roll\") void brake() {} "
                + leaves.replace("59", "68")
                + "bt.priorities().when(Rover::sees, r -> r.go(1)).otherwise(Rover::roll); }",
            "69 us")
        .gets(
            "NoBudget",
            ".repeat",
            leaves + "bt.repeat(r -> r.plan()).action(r -> r.go(1)); }",
            "\"plan\"")
        .gets(
            "NoBudget",
            "r -> r.show",
            "@Action(maxMicros = 1) void show(Object it) {} @SuppressWarnings(\"espalier:Allocates\") "
                + "@BehaviorTree(maxMicros = 59) static Node<Rover> t(TreeBuilder<Rover> bt) { return bt.action(r -> r.show(new Random())); }",
            "new Random()")
        .quiet(leaves + "bt.action(r -> r.go(Math.abs(r.charge()))); }")
        .tests();
  }

  @ParameterizedTest
  @ValueSource(strings = {"robots", "javabot"})
  void treesOfUnknownClassesMayUseTheRobotsResources(String name) {
    String source =
        """
      package %s;
      import dev.espalier.annotations.*;
      import dev.espalier.dsl.*;
      import dev.espalier.runtime.*;
      class Bot {
        Behavior left, right;
        @Action(uses = "wheels") Status drive() { return Status.RUNNING; }
        @BehaviorTree static Node<Bot> both(TreeBuilder<Bot> bt) {
          return bt.parallel().behavior(r -> r.left).behavior(r -> r.right);
        }
      }
      """
            .formatted(name);
    String errors = new Javac().source(name + ".Bot", source).compile().errors().toString();
    assertTrue(errors.contains("[ResourceConflict]"), errors);
  }
}
