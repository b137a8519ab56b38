package dev.espalier.examples.vacuum;

import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.runtime.Status.SUCCESS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Condition;
import dev.espalier.annotations.OnHalt;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;

/** A first tree: clean for as long as the battery lasts. */
public class Vacuum {
  int battery = 100;
  int dirt = 3;

  @BehaviorTree
  static Node<Vacuum> chores(TreeBuilder<Vacuum> bt) {
    return bt.reactiveSequence("chores").condition(Vacuum::hasCharge).action(Vacuum::clean);
  }

  @Condition
  boolean hasCharge() {
    return battery > 20;
  }

  @Action
  Status clean() {
    battery -= 10;
    return --dirt > 0 ? RUNNING : SUCCESS;
  }

  @OnHalt("clean")
  void callForHelp() {
    System.out.println("Battery low");
  }

  public static void main(String[] args) {
    Behavior chores = new VacuumChores(new Vacuum());
    while (chores.tick() == RUNNING) {
      System.out.println("Cleaning");
    }
    System.out.println(chores.status());
  }
}
