package dev.espalier.examples.rover;

import dev.espalier.annotations.BehaviorTree;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.ManualClock;
import java.io.File;
import java.io.IOException;

/** Plays the rover's bad day with a flight recorder on board. */
public final class RoverDemo {
  private RoverDemo() {}

  /** The same tree once more, so that {@code RoverMission} itself stays free of tracing. */
  @BehaviorTree(value = "TracedRoverMission", traced = true)
  static Node<Rover> traced(TreeBuilder<Rover> bt) {
    return Rover.mission(bt);
  }

  /** The argument is the folder for the recording. */
  public static void main(String[] args) throws IOException {
    File folder = new File(args[0]);
    RoverScenario scenario = new RoverScenario(System.out::println);
    ManualClock clock = new ManualClock();
    TracedRoverMission mission = new TracedRoverMission(scenario.rover, clock);
    FlightRecorder recorder = FlightRecorder.attach(mission, folder);
    scenario.play(mission, clock);
    recorder.save(new File(folder, "rover.btrec"));
  }
}
