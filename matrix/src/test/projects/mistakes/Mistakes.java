import static java.util.concurrent.TimeUnit.SECONDS;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import java.util.List;

/** Each line with a code in its comment must get that message, and no other line any. */
class Mistakes {
  enum Mode {
    FAST,
    SLOW
  }

  Mode mode = Mode.FAST;
  List<Integer> stops;
  private int secret;

  @Condition
  Status isClear() {
    return secret > 0 ? Status.SUCCESS : Status.RUNNING; // [ConditionMayRun]
  }

  Status anything() {
    return Status.SUCCESS;
  }

  @Condition
  Status isReady() {
    return anything(); // [ConditionNotProved]
  }

  @Condition
  int count() { // [BadSignature]
    return 0;
  }

  @Condition
  boolean isHome() {
    return true;
  }

  @Action
  Status drive() {
    return Status.RUNNING;
  }

  @OnHalt("driev") // [UnknownHookTarget]
  void brake() {}

  void visit(Object stop) {}

  @BehaviorTree
  static Node<Mistakes> leaves(TreeBuilder<Mistakes> bt) {
    return bt.sequence()
        .condition(Mistakes::drive) // [ActionAsCondition]
        .action(Mistakes::isHome) // [ConditionAsAction]
        .condition(bt.sequence().action(Mistakes::drive)) // [ImpureTest]
        .condition(r -> r.stops) // [BadLeaf]
        .action(r -> r.visit(3)) // [Allocates]
        .condition(r -> r.secret > 0); // [Inaccessible]
  }

  @BehaviorTree
  static Node<Mistakes> shapes(TreeBuilder<Mistakes> bt) {
    return bt.sequence()
        .child(bt.sleep(-1, SECONDS)) // [BadCount]
        .child(bt.switchOn(r -> r.mode).when(Mode.FAST, Mistakes::drive)) // [MissingCase]
        .child(again(bt));
  }

  static Node<Mistakes> again(TreeBuilder<Mistakes> bt) {
    return bt.invert().child(again(bt)); // [RecursiveSubtree]
  }

  @BehaviorTree("not a name") // [BadTreeName]
  static Node<Mistakes> nameless(TreeBuilder<Mistakes> bt) {
    return bt.action(Mistakes::drive);
  }
}
