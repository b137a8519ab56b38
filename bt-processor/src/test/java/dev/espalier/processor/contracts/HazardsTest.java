package dev.espalier.processor.contracts;

import dev.espalier.processor.diagnostics.Cases;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The messages about a handover, and what accepts a hazard. */
class HazardsTest {
  private static final String LEAVES =
      "@Action(uses = \"wheels\") Status cruise() { return RUNNING; } @OnEnd(\"cruise\") void coast() {} "
          + "@Action(uses = \"wheels\") boolean brake() { return battery > 0; } @Action(uses = \"lamp\") boolean blink() { return battery > 0; } "
          + "@Action(uses = Action.NOTHING) boolean probe() { return battery > 0; } @Action boolean sure() { return true; } "
          + "@Action Status dock() { return battery > 5 ? RUNNING : FAILURE; } @Action Status land() { return battery > 5 ? RUNNING : SUCCESS; }\n";

  private static String ahead(String branch) {
    return LEAVES + "return bt.reactiveFallback().child(" + branch + ").action(Rover::cruise);";
  }

  private static String guarded(String rest) {
    return ahead("bt.sequence().condition(Rover::isSafe)" + rest);
  }

  @TestFactory
  Stream<DynamicTest> aBranchThatHandsTheTurnBackIsPointedOut() {
    return new Cases()
        .gets(
            "RestartsOnFailure",
            "Rover::grab",
            ahead("bt.action(Rover::grab)"),
            "halts action \"cruise\"")
        .gets(
            "RestartsOnFailure", "Rover::land", ahead("bt.timeout(1, SECONDS).action(Rover::land)"))
        .gets(
            "RestartsOnFailure",
            "Rover::honk",
            ahead("bt.failOn(Exception.class).action(Rover::honk)"))
        .gets(
            "RestartsOnFailure",
            "Rover::land",
            ahead("bt.sequence().action(Rover::land).condition(Rover::isSafe)"))
        .gets("RestartsOnFailure", "Rover::brake", ahead("bt.forceFailure().action(Rover::brake)"))
        .gets(
            "RestartsOnFailure",
            "Rover::grab",
            LEAVES
                + "return bt.reactiveSequence().child(bt.invert().action(Rover::grab)).action(Rover::cruise);")
        .gets("FallsThrough", "Rover::brake", guarded(".action(Rover::brake)"), "priorities()")
        .gets("FallsThrough", "Rover::dock", guarded(".action(Rover::sure).action(Rover::dock)"))
        .gets(
            "FallsThrough",
            "Rover::land",
            guarded(".child(bt.timeout(1, SECONDS).action(Rover::land))"))
        .gets(
            "RestartsEveryTick",
            "Rover::dock",
            LEAVES + "return bt.reactiveFallback().action(Rover::dock).action(Rover::scan);",
            "after it has failed")
        .quiet(
            ahead("bt.action(Rover::probe)"),
            ahead("bt.action(Rover::blink)"),
            ahead("bt.action(Rover::sure)"),
            ahead("bt.forceFailure().action(Rover::honk)"),
            ahead("bt.sequence().action(Rover::probe).action(Rover::land)"),
            guarded(".action(Rover::land)"),
            LEAVES + "return bt.reactiveFallback().action(Rover::grab).action(Rover::scan);",
            LEAVES
                + "return bt.priorities().when(Rover::isSafe, Rover::brake).otherwise(Rover::cruise);",
            LEAVES
                + "@BehaviorTree(handover = Handover.START_FIRST) static Node<Rover> old(TreeBuilder<Rover> bt) { return bt.reactiveFallback().action(Rover::grab).action(Rover::cruise); }")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> aHazardIsAcceptedByItsOwnCodeAlone() {
    String accept = "@SuppressWarnings(\"espalier:RestartsOnFailure\") ";
    String tree =
        " static Node<Rover> top(TreeBuilder<Rover> bt) { return bt.reactiveFallback().child(part(bt)).action(Rover::cruise); }";
    String part =
        " static Node<Rover> part(TreeBuilder<Rover> bt) { return bt.action(Rover::tryIt); }";
    String leaf = " @Action boolean tryIt() { return battery > 0; }";
    return new Cases()
        .quiet(
            LEAVES + accept + "@BehaviorTree" + tree + part + leaf,
            LEAVES + "@BehaviorTree" + tree + accept + part + leaf,
            LEAVES + "@BehaviorTree" + tree + part + accept + leaf)
        .gets(
            "RestartsOnFailure",
            "Rover::tryIt",
            LEAVES + "@SuppressWarnings(\"espalier\") @BehaviorTree" + tree + part + leaf)
        .gets(
            "Allocates",
            "new int",
            "@SuppressWarnings(\"espalier\") void at(int[] cell) {}\nreturn bt.action(r -> r.at(new int[] {3}));")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> anAcceptedAllocationMeansWhatItSays() {
    String accepted = "@SuppressWarnings(\"espalier:Allocates\") @BehaviorTree";
    String show = "void show(Object value) { say(String.valueOf(value), 0); } ";
    return new LoggedRuns()
        .of("boxing", show, accepted, "bt.action(r -> r.show(r.tick))", "1 =S 2 =S")
        .of(
            "the index of a loop",
            show,
            accepted,
            "bt.forEachIndex(r -> 2, i -> bt.action(r -> r.show(i)))",
            "0 =R 1 =S")
        .of(
            "joining",
            show,
            accepted,
            "bt.action(r -> r.show(r.tick + 1 + \"m\" + 'x' + r.tick))",
            "2mx1 =S")
        .of(
            "a constructor",
            show
                + "record P(String kind) { P(int i) { this(\"int\"); } P(double d) { this(\"double\"); } }",
            accepted,
            "bt.sequence().action(r -> r.show(new P(r.tick))).action(r -> r.show(new P(r.tick / 2.0)))",
            "P[kind=int] P[kind=double] =S")
        .of(
            "variable arguments, accepted by the leaf",
            "@SuppressWarnings(\"espalier:Allocates\") @Action Status go(String to, long... cells) { return RUNNING; } @OnHalt(\"go\") void stop(String to, long... cells) { say(to + Arrays.toString(cells), 0); }",
            "bt.action(r -> r.go(\"at\", r.tick, 7))",
            "=R =R at[2, 7]")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> anActionThatCannotRunIsInstant() {
    String drive =
        "@Action Status drive() { return RUNNING; } @OnStart(\"drive\") void go() { say(\"go\", 0); } @OnHalt(\"drive\") void stop() { say(\"stop\", 0); } ";
    String note = "@Action Status note() { return tick > 0 ? SUCCESS : FAILURE; } ";
    String quiet = "@SuppressWarnings(\"espalier\") @BehaviorTree";
    String tree = "bt.reactiveSequence().action(Rover::note).action(Rover::drive)";
    return new LoggedRuns()
        .of("it halts nothing", drive + note, tree, "go =R =R stop")
        .of(
            "it can be clean-up",
            drive + note,
            "bt.onEnd(Rover::note).action(Rover::drive)",
            "go =R stop")
        .of(
            "not with a hook",
            drive + note + "@OnStart(\"note\") void pen() {} @OnEnd(\"note\") void cap() {}",
            quiet,
            tree,
            "go =R stop go =R stop")
        .of(
            "not with an override that runs",
            drive + note + "static class Slow extends Rover { Status note() { return RUNNING; } }",
            quiet,
            tree,
            "go =R stop go =R stop")
        .of(
            "nor with an anonymous one",
            drive
                + note
                + "static Rover slow() { return new Rover() { Status note() { return RUNNING; } }; }",
            quiet,
            tree,
            "go =R stop go =R stop")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> failOnCatchesItsClassHoweverItIsThrown() {
    String leaves =
        "@Action void upload() throws java.io.IOException { throw new java.io.EOFException(\"cut\"); } @Action void land() { say(\"land\", 0); } "
            + "@Action Future<Boolean> send() { return CompletableFuture.failedFuture(new java.io.IOException()); } ";
    String catching =
        "bt.fallback().child(bt.failOn(java.io.IOException.class).%s).action(Rover::land)";
    return new LoggedRuns()
        .of("a checked one", leaves, catching.formatted("action(Rover::upload)"), "land =S")
        .of("by a job", leaves, catching.formatted("action(Rover::send)"), "land =S")
        .of(
            "in a nested tree",
            leaves
                + "final Behavior inner = new RoverInner(this); @BehaviorTree static Node<Rover> inner(TreeBuilder<Rover> bt) { return bt.action(Rover::upload); }",
            catching.formatted("behavior(r -> r.inner)"),
            "land =S land =S")
        .of(
            "not for its wrapper",
            leaves,
            "bt.failOn(RuntimeException.class).action(Rover::upload)",
            "threw \"upload\" threw java.io.EOFException: cut")
        .tests();
  }
}
