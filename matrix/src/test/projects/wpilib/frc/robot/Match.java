package frc.robot;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import edu.wpi.first.wpilibj2.command.*;

/** Calls a command as the scheduler does: once to its end, and once more until it is cancelled. */
public class Match implements Subsystem {
  int steps;

  @BehaviorTree
  static Node<Match> auto(TreeBuilder<Match> bt) {
    return bt.action(Match::drive);
  }

  @Action
  Status drive() {
    System.out.println("drive");
    return ++steps % 2 == 0 ? Status.SUCCESS : Status.RUNNING;
  }

  @OnEnd("drive")
  void stop() {
    System.out.println("stop");
  }

  public static void main(String[] args) {
    Match robot = new Match();
    Command auto = new TreeCommand(new MatchAuto(robot), robot);
    auto.initialize();
    do {
      auto.execute();
    } while (!auto.isFinished());
    auto.end(false);
    System.out.println("finished");

    auto.initialize();
    auto.execute();
    auto.end(true);
    System.out.println("cancelled");
  }
}
