package written;

import static java.lang.Math.*;
import static java.lang.Integer.max;
import static java.lang.Double.max;
import static vendor.Motor.Mode.BRAKE;
import static written.Settings.*;
import static written.Settings.Gear;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

/** Names that come from imports, enclosing classes and each other's shadows. */
public class Scopes extends Motor implements Limits {
  static final int TURNS = 2;
  static final Motor Settings = new Motor();

  Timer timer;
  final Motor motor = new Motor();

  void note(double value) {
    Log.add(value);
  }

  void note(Object value) {
    Log.add(value);
  }

  @BehaviorTree
  static Node<Scopes> names(TreeBuilder<Scopes> bt) {
    int PI = 3;
    final var half = PI / 2;
    Motor shared = Settings;
    return bt.sequence()
        .action(r -> r.note(PI + half + E))
        .action(r -> r.note(TURNS + written.Settings.TURNS + TOP_SPEED + BUS))
        .action(r -> r.note(speed))
        .action(r -> r.note(max(1, TURNS)))
        .action(r -> r.note(max(1.5, TURNS)))
        .action(r -> r.note(abs(-TURNS)))
        .action(r -> Settings.set(1))
        .action(r -> shared.set(2))
        .action(Log -> Log.note(BRAKE))
        .action(r -> r.note(Mode.CURRENT))
        .action(r -> r.note(Scopes.Mode.POSITION))
        .action(r -> r.note(Gear.LOW))
        .action(r -> r.note(Level.HIGH))
        .action(r -> r.note(r.motor.MAX_VOLTS))
        .action(r -> r.note(java.time.DayOfWeek.MONDAY))
        .action(r -> r.note(Timer.class))
        .action(r -> r.note(int[].class))
        .condition(r -> r.timer == (Timer) null && INVERTED)
        .child(written.Settings.common(bt));
  }

  @BehaviorTree
  static Node<Scopes> constants(TreeBuilder<Scopes> bt) {
    Composite<Scopes> all = bt.sequence();
    for (Mode mode : Mode.values()) {
      all = all.action(r -> r.note(mode)).action(r -> r.note(mode.ordinal()));
    }
    for (TimeUnit unit : TimeUnit.values()) {
      all = all.action(r -> r.note(unit.name()));
    }
    for (int i = 0; i < TURNS; i++) {
      int step = i;
      all = all.action(r -> r.note(step * -0.0));
    }
    return all.action(r -> r.note(Integer.MIN_VALUE / -1))
        .action(r -> r.note(Long.MIN_VALUE >>> 1))
        .action(r -> r.note(0.1f + 0.2f))
        .action(r -> r.note((int) Double.NaN + (byte) 200 + 0b11 + 017 + 0x1p2))
        .action(r -> r.note(-(-r.port) - -1))
        .action(r -> r.note("""
            a "block" \\u0041 */ $L
            """));
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Scopes::new, Scopes::names, ScopesNames::new);
    Log.expectSameAsJava(Scopes::new, Scopes::constants, ScopesConstants::new);
  }
}

interface Limits {
  double TOP_SPEED = 4.5;

  enum Level {
    HIGH
  }
}
