package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import java.util.Arrays;
import java.util.List;
import vendor.Log;
import vendor.Motor.Mode;

/** Tree methods that build their steps from tables. */
public class Loops {
  final boolean[] enabled = new boolean[4];
  Mode mode;

  void go(double x, double y) { Log.add(x + "/" + y); }

  void note(Object value) { Log.add(value); }

  @BehaviorTree
  static Node<Loops> tables(TreeBuilder<Loops> bt) {
    var steps = bt.sequence().condition(r -> r.mode == null && null != r.enabled);
    double[][] route = {{1, 2}, {3, 4}};
    for (double[] point : route) {
      steps = steps.action(r -> r.go(point[0] / 2, point[point.length - 1]));
    }
    for (int i = route.length - 1; i >= 0; i--) {
      int at = i;
      steps = steps.action(r -> r.go(route[at][0], route[at].length));
    }
    for (var half : new double[] {1}) {
      steps = steps.action(r -> r.go(half / 2, 0));
    }
    List<String> names = List.of("left", "right");
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      steps = steps.action(r -> r.note(name)).action(r -> r.note(names.get(0)));
    }
    for (Mode mode : Arrays.asList(Mode.values())) {
      steps = steps.action(r -> r.enabled[mode.ordinal()] = true).action(r -> r.note(mode));
    }
    for (double x = 0, y = 1; x < 1; x += 0.5, y *= 2) {
      double east = x;
      double north = y;
      steps = steps.action(r -> r.go(east, north));
    }
    return steps.child(visit(bt, 5, 6)).child(visit(bt)).child(visit(bt, new int[] {7}));
  }

  static Node<Loops> visit(TreeBuilder<Loops> bt, int... stops) {
    if (stops.length == 0) {
      return bt.action(r -> r.note("nowhere"));
    }
    Composite<Loops> steps = bt.sequence();
    for (int i = 0; i < stops.length; i++) {
      int index = i;
      steps = steps.child(bt.sequence("stop " + stops[i]).action(r -> r.go(stops[index] / 2, 0)));
    }
    return steps;
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Loops::new, Loops::tables, LoopsTables::new);
  }
}
