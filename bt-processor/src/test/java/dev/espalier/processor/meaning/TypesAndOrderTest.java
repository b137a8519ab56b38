package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.diagnostics.Cases;
import dev.espalier.processor.diagnostics.ProgramBatch;
import dev.espalier.processor.diagnostics.Programs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, and the time and number of evaluations, where the random programs do not reach. */
public class TypesAndOrderTest {
  /** The programs see only its class file. */
  public record Gains(int[] all) {
    @Override
    public int[] all() {
      return all.clone();
    }
  }

  private static final String GO =
      "void go(int x) { log(\"int \" + x); } void go(char x) { log(\"char \" + x); } "
          + "void go(Object x) { log(\"Object \" + x); } void go(String x) { log(\"String \" + x); } ";

  @TestFactory
  Stream<DynamicTest> keepsStaticTypes() {
    return new Examples()
        .logs(
            "a parameter is no constant expression",
            GO
                + "boolean on = true; static Node<Rover> sub(TreeBuilder<Rover> bt, int n) { final int k = 1; return bt.sequence().action(r -> r.go(r.on ? 'a' : n)).action(r -> r.go(r.on ? 'a' : k)); }",
            "return sub(bt, 1);",
            "int 97, char a")
        .logs(
            "constant strings compare to a constant",
            GO + "boolean on = true; char c = 'c'; static final String MODE = \"sim\";",
            "return bt.action(r -> r.go(r.on ? r.c : (MODE == \"sim\" ? 1 : 2)));",
            "char c")
        .logs(
            "a null is still an array",
            "static Node<Rover> sub(TreeBuilder<Rover> bt, int[] all) { return bt.condition(r -> (all == null || all[all.length - 1] > 0) && log(\"true\")); }",
            "return sub(bt, null);",
            "true")
        .logs(
            "objects are not unboxed in a choice",
            GO + "boolean on = true; static final Integer I = 1; static final Double D = 2.0;",
            "Object i = I; Object d = D; return bt.action(r -> r.go(r.on ? i : d));",
            "Object 1")
        .logs(
            "a leaf keeps the type that it was written for",
            "static class Limb { void go(long x) { log(\"long\"); } } static class Arm extends Limb { void go(int x) { log(\"int\"); } } Arm arm = new Arm(); static final ActionLeaf<Limb> GO = p -> p.go(1);",
            "ActionLeaf<Limb> go = p -> p.go(1); return bt.on(r -> r.arm, b -> b.sequence().action(go).action(GO).action(a -> a.go(1)));",
            "long, long, int")
        .logs(
            "a composite from a generic subtree has its caller's type",
            "static class Leg { void go(long x) { log(\"long\"); } } static class Hind extends Leg { void go(int x) { log(\"int\"); } } Hind leg = new Hind(); static <A> Composite<A> begin(TreeBuilder<A> bt) { return bt.sequence(); } static <L extends Leg> Node<L> step(TreeBuilder<L> bt) { return begin(bt).action(l -> l.go(1)); }",
            "return bt.on(r -> r.leg, b -> b.sequence().child(step(b)).child(begin(b).action(l -> l.go(1))));",
            "long, int")
        .logs(
            "a subtree's overload goes by the declared type of a node",
            "static Node<Rover> wrap(TreeBuilder<Rover> bt, Node<Rover> n) { return bt.action(r -> r.note(\"node\")); } static Node<Rover> wrap(TreeBuilder<Rover> bt, Composite<Rover> n) { return bt.action(r -> r.note(\"composite\")); } void note(String s) { log(s); }",
            "var open = bt.sequence().succeed(); Node<Rover> closed = open; return bt.sequence().child(wrap(bt, open)).child(wrap(bt, closed));",
            "composite, node")
        .logs(
            "an index is an Integer, which unboxes",
            "void at(int i) { log(i); } void at(double i) { log(\"double\"); }",
            "return bt.forEachIndex(r -> 2, i -> bt.forEachIndex(r -> 2, j -> bt.when(r -> i == j).then(r -> r.at(i))));",
            "0, 1")
        .logs(
            "a static final array is the variable arguments",
            GO
                + "static final int[] STOPS = {4, 5}; static Node<Rover> sub(TreeBuilder<Rover> bt, int... stops) { return bt.action(r -> r.go(stops[1])); }",
            "return sub(bt, STOPS);",
            "int 5")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> evaluatesAsOftenAndAsEarlyAsJava() {
    String arm =
        "static class Arm { int n; Arm(int n) { this.n = n; } boolean is(int other) { return n == other; } "
            + "@Action Status hold(int goal) { log(n + \" holds \" + goal); return RUNNING; } void wave(Rover r) { log(\"wave \" + n); } } "
            + "int reads; Arm next() { return new Arm(++reads); } ";
    return new Examples()
        .logs(
            "a constant field of null throws",
            "static class Grip { final int most = 2; } Grip grip;",
            "return bt.condition(r -> r.grip.most > 1);",
            "try { log(tree.tick()); } catch (NullPointerException thrown) { log(\"threw\"); }",
            "threw")
        .logs(
            "a compiled record's accessor is called where the source calls it",
            GO
                + "static final dev.espalier.processor.meaning.TypesAndOrderTest.Gains GAINS = new dev.espalier.processor.meaning.TypesAndOrderTest.Gains(new int[] {1});",
            "int[] mine = GAINS.all(); int[] other = GAINS.all(); return bt.sequence().action(r -> mine[0] *= 2).action(r -> r.go(mine[0])).action(r -> r.go(other[0]));",
            "int 2, int 1")
        .logs(
            "a static is read with the tree, and again by a reset",
            GO + "static int dial = 1;",
            "int before = dial; int[] both = {dial, dial + 1}; return bt.sequence().action(r -> dial += 10).action(r -> r.go(before)).action(r -> r.go(both[1]));",
            "tree.tick(); tree.tick(); tree.reset(); tree.tick();",
            "int 1, int 2, int 1, int 2, int 21, int 22")
        .logs(
            "the body of a loop reads once for each item",
            GO + arm + "List<Arm> arms = List.of(new Arm(1), new Arm(5));",
            "return bt.forEach(r -> r.arms, a -> { int first = a.n; return bt.sequence().action(r -> a.n++).action(r -> r.go(first)); });",
            "int 1, int 5")
        .logs(
            "the receiver of a method reference is read where it is written",
            arm + "static Arm spare = new Arm(1); static final Arm OTHER = new Arm(2);",
            "return bt.sequence().action(r -> spare = OTHER).action(spare::wave);",
            "wave 1")
        .logs(
            "a part is read once for a call",
            arm,
            "return bt.on(Rover::next, b -> b.sequence().condition(a -> a.is(a.n)).sleep(a -> a.n - a.n, SECONDS));",
            "log(tree.tick()); log(r.reads);",
            "SUCCESS, 2")
        .logs(
            "a running action's arguments come from the part that it runs on",
            arm,
            "return bt.on(Rover::next, b -> b.action(a -> a.hold(a.n)));",
            "tree.tick(); tree.tick(); tree.halt(); tree.tick();",
            "1 holds 1, 1 holds 1, 2 holds 2")
        .logs(
            "what stands before a static member is evaluated",
            GO
                + "static final int MAX = 3; final int min = 1; static void beep() { log(\"beep\"); } Rover self() { log(\"self\"); return this; }",
            "return bt.sequence().action(r -> r.self().beep()).action(r -> r.go(r.self().MAX + r.self().min));",
            "self, beep, self, self, int 4")
        .logs(
            "a record's own accessor is called each time",
            GO
                + "record Dial(int n) { static int calls; public int n() { return ++calls; } } static final Dial DIAL = new Dial(0); @Action Status work(int n) { log(n); return SUCCESS; } @OnEnd(\"work\") void end(int n) { log(n); }",
            "return bt.action(r -> r.work(DIAL.n()));",
            "1, 1")
        .logs(
            "a subtree may call itself, if that ends",
            GO
                + "static Node<Rover> down(TreeBuilder<Rover> bt, int n) { return n == 0 ? bt.succeed() : bt.sequence().action(r -> r.go(n)).child(down(bt, n - 1)); }",
            "return down(bt, 2);",
            "int 2, int 1")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> refusesWhatItCouldNotDoAsJavaDoes() {
    return new Cases()
        .quiet(
            "static final int NO_LIMIT = 0; static Node<Rover> in(TreeBuilder<Rover> bt, double s) { return bt.timeout(s, SECONDS).action(Rover::drive); }\nreturn bt.sequence().child(in(bt, 0)).child(in(bt, NO_LIMIT));")
        .gets(
            "BadCount",
            "/ 1000",
            "return bt.timeout(500 / 1000, SECONDS).action(Rover::drive);",
            "no limit")
        .gets(
            "BadCount",
            "LIMIT,",
            "static final int LIMIT = 500 / 1000;\nreturn bt.timeout(LIMIT, SECONDS).action(Rover::drive);")
        .gets(
            "BadCount",
            "limit,",
            "var limit = (int) 0.5;\nreturn bt.timeout(limit, SECONDS).action(Rover::drive);")
        .gets(
            "Allocates",
            "i)",
            "void drop(int index) {} void drop(Integer id) {}\nreturn bt.forEachIndex(r -> 2, i -> bt.action(r -> r.drop(i)));",
            "cast it to int")
        .gets(
            "UnsupportedSyntax",
            "== b",
            "static Node<Rover> same(TreeBuilder<Rover> bt, Integer a, Integer b) { return bt.condition(r -> a == b); }\nreturn same(bt, 1000, 1000);",
            "identities")
        .gets(
            "NotConstant",
            "count()};",
            "static int count() { return 1; } void at(int n) {}\nvar all = new int[] {count()};\nreturn bt.action(r -> r.at(all[0]));")
        .gets(
            "NotConstant",
            "NAMES))",
            "static final String[] NAMES = {\"a\", \"b\"}; void say(Object s) {}\nvar all = bt.sequence().succeed();\nfor (var name : List.of(NAMES)) { all = all.action(r -> r.say(name)); }\nreturn all;")
        .gets(
            "NotConstant",
            "spare::",
            "static Rover spare; void help(Rover other) {} static final ActionLeaf<Rover> HELP = spare::help;\nreturn bt.action(HELP);")
        .gets(
            "UnsupportedSyntax",
            "",
            "interface Motor { void go(); } interface Left extends AutoCloseable, Motor {} interface Right extends AutoCloseable, Motor {} interface Back extends Motor, AutoCloseable {} Left left; Right right; Back back;\nreturn bt.sequence().action(r -> (r.battery > 1 ? r.left : r.right).go()).action(r -> (r.battery > 1 ? r.left : r.back).close());",
            "several types")
        .gets(
            "TreeTooLarge",
            "",
            "Rover next; static Node<Rover> on(TreeBuilder<Rover> bt, int n) { return n == 0 ? bt.action(Rover::drive) : bt.on(r -> r.next == null ? r : r.next, b -> on(b, n - 1)); }\nreturn on(bt, 30);",
            "2,000 operands")
        .gets(
            "BadLeaf",
            "r -> true",
            "interface Not extends ConditionLeaf<Rover> { boolean test(Rover r); default Object call(Rover r) { return !test(r); } } static Node<Rover> sub(TreeBuilder<Rover> bt, Not test) { return bt.condition(test); }\nreturn sub(bt, r -> true);")
        .gets(
            "TreeTooLarge",
            "",
            "static Node<Rover> on(TreeBuilder<Rover> bt, int n) { return on(bt, n + 1); }\nreturn on(bt, 0);",
            "does this recursion end")
        .gets(
            "TreeTooLarge",
            "",
            "static final int LATE = \"a\".length();\nvar n = LATE;\nfor (int i = 0; i < 60; i++) { n = n + n; }\nreturn bt.succeed();",
            "2,000 operands")
        .tests();
  }

  /** Were any of these read twice, the 60 levels would use up the steps that a tree may take. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "bt.when(c).then(Rover::drive).otherwise(NEXT)",
        "bt.when(c).then(NEXT)",
        "bt.switchOn(r -> r.mode).when(Mode.AUTO, NEXT).otherwise(Rover::drive)",
        "true ? NEXT : bt.fail()",
        "(Node<Rover>) NEXT",
        "bt.invert().condition(NEXT)"
      })
  void readsEachArgumentOnce(String level) {
    StringBuilder ladder = new StringBuilder();
    String method =
        "static Node<Rover> s%d(TreeBuilder<Rover> bt, ConditionLeaf<Rover> c) { return %s; } ";
    ladder.append(method.formatted(0, "bt.condition(c)"));
    for (int i = 1; i <= 60; i++) {
      ladder.append(
          method.formatted(i, level.replace("NEXT", "s" + (i - 1) + "(bt, r -> r.battery > 1)")));
    }

    assertEquals(
        List.of(), Programs.build(List.of(ladder + "\nreturn s60(bt, Rover::isSafe);")).codes(0));
  }

  @Test
  void aClassMayHaveTheNameOfOneOfTheTreesVariables() throws ReflectiveOperationException {
    ProgramBatch build =
        ProgramBatch.of(
            """
            enum STOPPED { A }
            interface WORK_RUNNING { static String text() { return "b"; } }
            public class Rover {
              String said;
              @Action Status work(Object one, String other) { said = one + other; return RUNNING; }
              @OnEnd("work") void end() {}
              @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) {
                return bt.action(r -> r.work(STOPPED.A, WORK_RUNNING.text()));
              }
              public static String run() { Rover r = new Rover(); new RoverTree(r).tick(); return r.said; }
            }
            """);

    assertEquals("Ab", build.load(0, "Rover").getMethod("run").invoke(null));
  }
}
