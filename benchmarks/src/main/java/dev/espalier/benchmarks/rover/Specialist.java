package dev.espalier.benchmarks.rover;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.BehaviorTree;
import dev.espalier.annotations.Control;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Child;
import dev.espalier.runtime.Children;
import dev.espalier.runtime.Status;
import java.util.concurrent.CompletableFuture;

/** A rover with a small tree for each family of nodes that gdx-ai lacks. */
final class Specialist extends Rover {
  final Behavior mission = new GeneratedRover(this);
  private CompletableFuture<Boolean> job = new CompletableFuture<>();

  @BehaviorTree
  static Node<Specialist> timers(TreeBuilder<Specialist> bt) {
    return bt.fallback()
        .child(bt.cooldown(1, SECONDS).timeout(1, SECONDS).action(Rover::followPlannedPath))
        .child(bt.delay(0.25, SECONDS).action(Rover::rotateInPlace));
  }

  @BehaviorTree
  @SuppressWarnings("FutureReturnValueIgnored") // The tree polls it.
  static Node<Specialist> futures(TreeBuilder<Specialist> bt) {
    return bt.reactiveSequence()
        .condition(Rover::isLocalized)
        .action(Specialist::deliverPlan)
        .action(Specialist::plan);
  }

  @BehaviorTree
  static Node<Specialist> controls(TreeBuilder<Specialist> bt) {
    return bt.control(Specialist::byBattery)
        .action(Rover::returnToChargingStation)
        .child(bt.decorator(Specialist::whileLocalized).action(Rover::followPlannedPath));
  }

  @BehaviorTree
  static Node<Specialist> nested(TreeBuilder<Specialist> bt) {
    return bt.behavior(rover -> rover.mission);
  }

  @Action
  CompletableFuture<Boolean> plan() {
    work++;
    job = new CompletableFuture<>();
    return job;
  }

  /** Stands for the thread that would do the job. */
  @Action
  void deliverPlan() {
    if ((world & Worlds.DONE) != 0) {
      job.complete(true);
    }
  }

  @Control
  Status byBattery(Children children) {
    int chosen = isBatteryLow() ? 0 : 1;
    children.get(1 - chosen).halt();
    return children.get(chosen).tick();
  }

  @Control
  Status whileLocalized(Child child) {
    return isLocalized() ? child.tick() : Status.FAILURE;
  }
}
