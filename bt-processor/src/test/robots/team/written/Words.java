package written;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.Log;

/** Names and labels that are not ASCII, are Java's keywords, or are those of generated members. */
public class Words {
  static final int SUCCESS = 41;
  static final int RUNNING = 42;
  static final int MAX_LEAF_CALLS_PER_TICK = 43;

  int robot = 1;
  int clock = 2;
  int now = 3;
  int state = 4;
  int busy = 5;
  int result = 6;
  int $cost = 7;
  double größe = 8;
  int 速度 = 9;
  int 𝓍 = 10;

  @Action
  void tick() { Log.add("my tick"); }

  @Action
  static void finish(Words robot) { Log.add("my finish"); }

  @Action
  Status all() { return once("all"); }

  @Action
  Status Überholen() { return once("Überholen"); }

  @Action
  Status 前进() { return once("前进"); }

  @Action
  Status $() { return once("$"); }

  @Action
  Status __() { return once("__"); }

  @OnHalt({"all", "Überholen", "前进", "$", "__"})
  void halt() { Log.add("my halt"); }

  private Status once(String event) {
    Log.add(event);
    return Status.RUNNING;
  }

  void note(double value) { Log.add(value); }

  void note(String text) { Log.add(text); }

  @BehaviorTree
  static Node<Words> fields(TreeBuilder<Words> result) {
    int now = 100;
    return result.sequence()
        .action(robot -> robot.note(robot.robot + robot.clock + robot.now + now))
        .action(clock -> clock.note(clock.state + clock.busy + clock.result + clock.$cost))
        .action(thrown -> thrown.note(SUCCESS + thrown.robot * RUNNING))
        .action(r -> r.note(MAX_LEAF_CALLS_PER_TICK))
        .action(ρ -> ρ.note(ρ.größe + ρ.速度 + ρ.𝓍))
        .action(r -> r.note("naïve 🤖 \u2028"))
        .action(Words::tick)
        .action(Words::finish);
  }

  @BehaviorTree
  static Node<Words> labels(TreeBuilder<Words> bt) {
    Composite<Words> all = bt.parallel("class");
    for (String label :
        new String[] {
          "int", "null", "true", "this", "_", "", "1st", "robot", "clock", "now", "tick", "halt",
          "all", "child", "requested", "state", "result", "Status", "SUCCESS", "straße", "STRASSE",
          "İstanbul", "🤖", "𝓍", "*/ \\u000a }", "$T", "a b", "aB", "a-b", "a1", "a"
        }) {
      all = all.child(bt.sequence(label).sleep(1, SECONDS).action(r -> r.note(label)));
    }
    return all.action(Words::all)
        .action(Words::Überholen)
        .action(Words::前进)
        .action(Words::$)
        .action(Words::__);
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Words::new, Words::fields, WordsFields::new);
    Log.expect(
        new WordsLabels(new Words(), new ManualClock()),
        1,
        "all, Überholen, 前进, $, __, RUNNING, my halt, my halt, my halt, my halt, my halt");
  }
}
