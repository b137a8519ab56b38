package dev.espalier.processor.contracts;

import dev.espalier.processor.diagnostics.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What guards do in a run. */
class GuardsTest {
  private static final String HATCH =
      """
      boolean open;
      @Condition boolean isShut() { return say("shut?", !open); }
      @Action void openHatch() { open = say("open", true); }
      @Action void beep() { say("beep", 0); }
      @Action(onlyIf = "isShut") void spin() { say("spin", 0); }
      @Action(onlyIf = "isShut") Status wash() { return say("wash", RUNNING); }
      @OnStart("wash") void fill() { say("fill", 0); }
      @Action Status idle() { return say("idle", RUNNING); }
      @OnHalt("idle") void vent() { open = say("vent", true); }
      """;

  private static final String ARMS =
      """
      class Arm {
        final String name; boolean clear = true;
        Arm(String name) { this.name = name; }
        @Condition Status isClear() { say(name + "?", 0); return clear ? SUCCESS : FAILURE; }
        @Action(onlyIf = "isClear") Status move() { return say(name, RUNNING); }
        @OnHalt("move") void stop() { say(name + "!", 0); }
        @Action(onlyIf = "isClear") void tap() { say("tap " + name, 0); }
      }
      final Arm left = new Arm("left"), right = new Arm("right");
      Arm active = left;
      int turn;
      Arm next() { return turn++ % 2 == 0 ? left : right; }
      @Condition boolean swapIn(int when) { if (tick == when) { active = right; left.clear = false; } return true; }
      @Action(onlyIf = "left.isClear") void lift() { say("lift", 0); }
      @Action void block() { left.clear = right.clear = false; }
      """;

  @TestFactory
  Stream<DynamicTest> aGuardIsTrueWhenItsActionStarts() {
    String shut = "bt.reactiveSequence().condition(Rover::isShut)";
    return new LoggedRuns()
        .of(
            "nothing between",
            HATCH,
            shut + ".action(Rover::wash)",
            "shut? fill wash =R shut? wash =R")
        .of(
            "an action between",
            HATCH,
            shut + ".action(Rover::openHatch).action(Rover::wash)",
            "shut? open shut? =F")
        .of(
            "a void action fails",
            HATCH,
            shut
                + ".child(bt.fallback().child(bt.sequence().action(Rover::openHatch).action(Rover::spin)).action(Rover::beep))",
            "shut? open shut? beep =S")
        .of(
            "only at the start",
            HATCH,
            shut + ".action(Rover::beep).action(Rover::wash)",
            "shut? beep shut? fill wash =R shut? beep wash =R")
        .of(
            "a hook of the halted branch",
            HATCH,
            "bt.priorities().when(r -> r.tick > 1 && r.isShut(), Rover::wash).otherwise(Rover::idle)",
            "idle =R shut? vent shut? =F")
        .of(
            "a test in a branch that was not chosen",
            HATCH,
            shut
                + ".action(Rover::openHatch).child(bt.priorities().when(r -> r.tick > 9, bt.condition(Rover::isShut)).otherwise(Rover::spin))",
            "shut? open shut? =F")
        .of(
            "the tree's guard",
            HATCH,
            "@BehaviorTree(onlyIf = \"isShut\")",
            shut + ".action(Rover::openHatch).action(Rover::beep)",
            "shut? open shut? =F")
        .of(
            "an exempt action",
            HATCH,
            "@BehaviorTree(onlyIf = \"isShut\", except = \"beep\")",
            "bt.priorities().when(Rover::isShut, Rover::openHatch).otherwise(Rover::beep)",
            "shut? open =S shut? beep =S")
        .of(
            "clean-up is not kept back",
            HATCH,
            "@BehaviorTree(onlyIf = \"isShut\")",
            shut + ".child(bt.onEnd(Rover::beep).action(Rover::openHatch))",
            "shut? open beep =S")
        .of(
            "nor a catch that a halt runs",
            HATCH,
            "@BehaviorTree(onlyIf = \"isShut\")",
            shut + ".child(bt.tryCatchOnHalt().action(Rover::idle).action(Rover::beep))",
            "shut? shut? idle =R vent beep")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> failOnDoesNotHideAMisuse() {
    return new LoggedRuns()
        .of(
            "a null result",
            "Status none; @Action Status ask() { return none; }",
            "bt.failOn(Exception.class).action(Rover::ask)",
            "threw \"ask\" returned null")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aGuardIsAskedOfTheObjectThatTheActionRunsOn() {
    return new LoggedRuns()
        .of(
            "a receiver that moves",
            ARMS,
            "bt.reactiveSequence().condition(r -> r.swapIn(3)).condition(r -> r.active.isClear()).action(r -> r.active.move())",
            "left? left =R left? left =R right? left? left! =F right? right =R right!")
        .of(
            "a part that moves",
            ARMS,
            "bt.reactiveSequence().condition(r -> r.swapIn(2)).child(bt.on(r -> r.active, arm -> arm.reactiveSequence().condition(Arm::isClear).action(Arm::move)))",
            "left? left =R right? left? left! =F")
        .of(
            "a getter that gives another object each time",
            ARMS,
            "bt.sequence().condition(r -> r.next().isClear()).action(r -> r.next().tap())",
            "left? right? tap right =S")
        .of(
            "the same in an onEnd",
            ARMS,
            "bt.sequence().condition(r -> r.next().isClear()).child(bt.onEnd(r -> r.next().tap()).succeed())",
            "left? right? tap right =S")
        .of(
            "a part's condition",
            ARMS,
            "bt.sequence().condition(r -> r.left.isClear()).action(Rover::lift).action(Rover::block).action(Rover::lift)",
            "left? lift left? =F")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> namesAreChecked() {
    String arm =
        "static class Arm { @Condition boolean isStowed() { return true; } } final Arm arm = new Arm(); ";
    return new Cases()
        .gets(
            "UnknownGuard",
            "\"isStowed\"",
            arm + "@Action(onlyIf = \"isStowed\") void go() {}\nreturn bt.action(Rover::go);",
            "name it with its part: \"arm.isStowed\"")
        .gets(
            "UnknownGuard",
            "\"arm.isStoved\"",
            arm + "@Action(onlyIf = \"arm.isStoved\") void go() {}\nreturn bt.action(Rover::go);",
            "\"arm.isStowed\"")
        .gets(
            "GuardBroken",
            "Rover::go",
            "@Action(onlyIf = \"isSafe\") Status go() { return RUNNING; }\nreturn bt.priorities().latch(Rover::isSafe, Rover::go);",
            "write .when(..) in its place")
        .gets(
            "GuardBroken",
            "Rover::go",
            "@Action(unless = \"isSafe\") void go() {}\nreturn bt.fallback().child(bt.failOn(Exception.class).condition(Rover::isSafe)).action(Rover::go);")
        .tests();
  }
}
