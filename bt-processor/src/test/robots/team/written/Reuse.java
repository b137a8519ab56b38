package written;

import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import java.util.List;
import vendor.Log;
import vendor.Motor;

/** Subtrees that are written once for any robot, and used for one with narrower types. */
public class Reuse {
  enum Phase {
    SEEK,
    CARRY
  }

  static class Carrier<C> {
    List<C> cargo;
    C held;

    void note(Object thing) {
      Log.add("something");
    }

    void go(long metres) {
      Log.add("long");
    }

    @Action
    Status load(C item) {
      Log.add("load " + item);
      return Status.RUNNING;
    }

    @OnHalt("load")
    void unload(C item) {
      Log.add("unload " + item);
    }

    @Action
    Status turn(double degrees) {
      return Status.RUNNING;
    }

    @OnHalt("turn")
    void stop(double degrees) {
      Log.add("stop turning " + degrees);
    }

    void stop(int code) {
      Log.add("stop for good");
    }
  }

  static class Mule extends Carrier<Phase> {
    Mule() {
      cargo = List.of(Phase.CARRY);
      held = Phase.SEEK;
    }

    void note(Phase phase) {
      Log.add("a phase");
    }

    void go(int metres) {
      Log.add("int");
    }

    @Override
    Status load(Phase item) {
      return super.load(item);
    }
  }

  static <C, R extends Carrier<C>> Node<R> notes(TreeBuilder<R> bt, C first) {
    return bt.sequence()
        .action(r -> r.note(first))
        .action(r -> r.note(r.held))
        .action(r -> r.note(r.cargo.get(0)))
        .action(r -> r.go(1))
        .action(r -> r.held = first)
        .condition(r -> r.held == first && !(r.held instanceof Motor));
  }

  static <C, R extends Carrier<C>> Node<R> loading(TreeBuilder<R> bt, C first) {
    return bt.parallel()
        .action(r -> r.load(first))
        .action(r -> r.load(r.held))
        .child(bt.forEach(r -> r.cargo, (C item) -> bt.action(r -> r.load(item))))
        .action(r -> r.turn(90));
  }

  static <R> Node<R> unless(TreeBuilder<R> bt, ConditionLeaf<? super R> test, Node<R> work) {
    return bt.fallback().condition(test).child(work);
  }

  @BehaviorTree
  static Node<Mule> notes(TreeBuilder<Mule> bt) {
    return Reuse.<Phase, Mule>notes(bt, Phase.CARRY);
  }

  @BehaviorTree
  static Node<Mule> work(TreeBuilder<Mule> bt) {
    return bt.switchOn(r -> r.held)
        .when(Phase.SEEK, unless(bt, r -> r.cargo.isEmpty(), loading(bt, Phase.CARRY)))
        .when(Phase.CARRY, bt.fail());
  }

  @BehaviorTree
  static Node<Carrier<? extends Phase>> look(TreeBuilder<Carrier<? extends Phase>> bt) {
    return bt.forEach(r -> r.cargo, phase -> bt.condition(r -> Log.add(phase.name())));
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(Mule::new, Reuse::notes, MuleNotes::new);
    Log.expect(
        new MuleWork(new Mule()),
        1,
        "load CARRY, load SEEK, load CARRY, RUNNING, "
            + "unload CARRY, unload SEEK, unload CARRY, stop turning 90.0");
    Log.expect(new CarrierLook(new Mule()), 1, "CARRY, SUCCESS");
  }
}
