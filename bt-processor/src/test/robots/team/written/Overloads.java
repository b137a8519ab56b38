package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.Log;
import vendor.Motor;

/** Each call must reach the overload that Java picks. */
public class Overloads {
  static final byte SMALL = 3;
  private static final short HIDDEN = 4;
  private static final char LETTER = 'k';
  static final int[] ROUTE = {1, 2};

  boolean flag = true;
  Integer boxed = 5;
  Character boxedLetter = 'c';
  short count = 6;
  final Motor motor = new Motor();

  void go(byte x) { Log.add("byte " + x); }
  void go(short x) { Log.add("short " + x); }
  void go(char x) { Log.add("char " + x); }
  void go(int x) { Log.add("int " + x); }
  void go(long x) { Log.add("long " + x); }
  void go(float x) { Log.add("float " + x); }
  void go(double x) { Log.add("double " + x); }
  void go(Object x) { Log.add("Object " + x); }
  void go(CharSequence x) { Log.add("CharSequence " + x); }
  void go(String x) { Log.add("String " + x); }
  void visit(int... stops) { Log.add("stops " + stops.length); }
  void visit(int stop) { Log.add("stop " + stop); }
  void widen(double x) { Log.add("widened " + x); }
  void widen(Integer x) { Log.add("boxed " + x); }

  static void turn(double degrees) { Log.add("static turn"); }
  void turn() { Log.add("instance turn"); }
  static void reset(Overloads robot) { Log.add("static reset"); }
  void reset(int level) { Log.add("instance reset"); }

  @Condition
  boolean near() { return Log.add("near"); }

  @Action
  boolean near(int metres) { return Log.add("near " + metres); }

  @BehaviorTree
  static Node<Overloads> calls(TreeBuilder<Overloads> bt) {
    return bt.sequence()
        .action(r -> r.go(SMALL))
        .action(r -> r.go(HIDDEN))
        .action(r -> r.go(LETTER))
        .action(r -> r.go(SMALL + HIDDEN))
        .action(r -> r.go(+LETTER))
        .action(r -> r.go((char) (LETTER + 1)))
        .action(r -> r.go(1 << 33L))
        .action(r -> r.go(1L << 33))
        .action(r -> r.go(1 / 3f))
        .action(r -> r.go(Motor.MAX_VOLTS * Motor.UNIT))
        .action(r -> r.go(true ? 'a' : 0))
        .action(r -> r.go(true ? SMALL : HIDDEN))
        .action(r -> r.go(false ? HIDDEN : 1))
        .action(r -> r.go(true ? 'a' : 70000))
        .action(r -> r.go(true ? 1 : 2.0))
        .action(r -> r.go(r.flag ? 'a' : 0))
        .action(r -> r.count = r.flag ? HIDDEN : 1)
        .action(r -> r.go(r.boxed))
        .action(r -> r.go((int) r.boxed))
        .action(r -> r.go(r.boxedLetter + 1))
        .action(r -> r.go(r.count++))
        .action(r -> r.go(r.count += 1.5))
        .action(r -> r.go("a" + LETTER + 1.0f + true))
        .action(r -> r.go((CharSequence) "b"))
        .action(r -> r.go((Object) null))
        .action(r -> r.go(null))
        .action(r -> r.visit(1))
        .action(r -> r.visit(ROUTE))
        .action(r -> r.widen(1))
        .action(r -> r.widen(r.boxed))
        .action(r -> r.motor.tune(1))
        .action(Overloads::turn)
        .action(Overloads::reset)
        .condition(Overloads::near)
        .action(r -> r.near(2))
        .child(pass(bt, 1, 'x', "text"))
        .child(pass(bt, 2))
        .child(pass(bt, 2.5f))
        .child(pass(bt, "only", "two"));
  }

  static Node<Overloads> pass(TreeBuilder<Overloads> bt, long wide, int code, Object thing) {
    return bt.sequence()
        .action(r -> r.go(wide))
        .action(r -> r.go(code))
        .action(r -> r.go(thing))
        .action(r -> r.go(r.flag ? thing : thing))
        .condition(r -> thing != r.motor)
        .action(r -> r.go(java.util.Objects.requireNonNull(thing)));
  }

  static Node<Overloads> pass(TreeBuilder<Overloads> bt, long whole) {
    return bt.action(r -> r.go(whole));
  }

  static Node<Overloads> pass(TreeBuilder<Overloads> bt, double real) {
    return bt.action(r -> r.go(real));
  }

  static Node<Overloads> pass(TreeBuilder<Overloads> bt, String... words) {
    return bt.action(r -> r.go("words"));
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Overloads::new, Overloads::calls, OverloadsCalls::new);
  }
}
