package dev.espalier.benchmarks.ports;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.XmlTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.DoubleKey;
import dev.espalier.runtime.IntKey;
import dev.espalier.runtime.Status;

/**
 * Measures a distance, tests it, works out a speed and drives, with the values passed four ways.
 */
@XmlTree(value = "CartWithFields", file = "cart.xml", tree = "Fields")
@XmlTree(value = "CartWithKeys", file = "cart.xml", tree = "Keys")
@XmlTree(value = "CartWithScripts", file = "cart.xml", tree = "Scripts")
final class Cart {
  int sensor;
  int distance;
  double speed;
  long driven;

  @BehaviorTree("CartFromBuilder")
  static Node<Cart> tree(TreeBuilder<Cart> bt) {
    return bt.reactiveSequence()
        .action(Cart::measure)
        .condition(cart -> cart.isFarther(cart.distance, 10))
        .action(cart -> cart.plan(cart.distance))
        .action(cart -> cart.drive(cart.speed));
  }

  @Action
  void measure() {
    distance = sensor;
  }

  @Action
  void measureInto(IntKey result) {
    result.set(sensor);
  }

  @Condition
  boolean isFarther(int value, int limit) {
    return value > limit;
  }

  @Action
  void plan(int room) {
    speed = room * 0.5;
  }

  @Action
  void planInto(int room, DoubleKey result) {
    result.set(room * 0.5);
  }

  @Action
  Status drive(double at) {
    driven += (long) at;
    return Status.RUNNING;
  }
}
