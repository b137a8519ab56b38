package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.Log;

/** Robots that are records, enums, and nested or inner classes. */
public class Shapes {
  record Pose(double x, double y) {
    static final Pose HOME = new Pose(1, 2);

    @Override
    public double y() {
      Log.add("y is read");
      return y;
    }

    double x(double scale) {
      return x * scale;
    }
  }

  record Pair<A, B>(A left, B right) {}

  record Probe(@Condition boolean armed, Pair<Pose, String> plan) {
    Probe {
      Log.add("made");
    }

    @Action
    Status fly(double x) {
      Log.add("fly " + x);
      return Status.RUNNING;
    }

    @Condition
    Status isReady(int level) {
      return level > 0 ? Status.SUCCESS : Status.FAILURE;
    }

    Status isReady(String level) {
      return Status.RUNNING;
    }

    @BehaviorTree
    static Node<Probe> mission(TreeBuilder<Probe> bt) {
      return bt.sequence()
          .condition(Probe::armed)
          .condition(p -> p.isReady(1))
          .condition(p -> p.plan().right().isEmpty() && Pose.HOME.y() > 0)
          .action(p -> p.fly(p.plan().left().x() + Pose.HOME.x(10)));
    }
  }

  enum Singleton {
    INSTANCE {
      @Override
      Status work() {
        Log.add("work");
        return Status.SUCCESS;
      }

      @Override
      public String toString() {
        return "the one";
      }
    };

    @Action
    abstract Status work();

    @BehaviorTree
    static Node<Singleton> job(TreeBuilder<Singleton> bt) {
      return bt.sequence().action(Singleton::work).action(s -> INSTANCE.work());
    }
  }

  final String name = "outer";

  class Inner {
    @Action
    void greet() {
      Log.add(name);
    }
  }

  static class Deep {
    private static final int DEPTH = 2;

    interface Deeper {
      int DEPTH = 3;

      @BehaviorTree
      static Node<Inner> greeting(TreeBuilder<Inner> bt) {
        return bt.repeat(DEPTH - Deep.DEPTH + 1).child(greet(bt));
      }
    }
  }

  private static Node<Inner> greet(TreeBuilder<Inner> bt) {
    return bt.action(Shapes.Inner::greet);
  }

  sealed interface Order permits Stop, Go {}

  record Stop() implements Order {}

  record Go(int speed) implements Order {}

  Order order = new Go(3);
  final int[][] grid = {{1, 2}, {3, 4}};

  @BehaviorTree
  static Node<Shapes> orders(TreeBuilder<Shapes> bt) {
    return bt.sequence()
        .condition(r -> r.order instanceof Go && ((Go) r.order).speed() == 3)
        .condition((var r) -> !(r.order instanceof Stop))
        .action((final Shapes r) -> r.grid[1][r.grid.length - 1] *= 2)
        .condition(r -> { return Log.add(r.name); })
        .condition(r -> r.grid[1][1] == 8 && r.order.getClass() == Go.class);
  }

  public static void main(String[] args) {
    Log.expect(
        new ProbeMission(new Probe(true, new Pair<>(Pose.HOME, ""))),
        1,
        "y is read, fly 11.0, RUNNING");
    Log.expect(new SingletonJob(Singleton.INSTANCE), 1, "work, work, SUCCESS");
    Log.expect(new InnerGreeting(new Shapes().new Inner()), 2, "outer, RUNNING, outer, SUCCESS");
    Log.expectSameAsJava(Shapes::new, Shapes::orders, ShapesOrders::new);
  }
}
