package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.support.Jdk;
import dev.espalier.benchmarks.synthetic.Sketch.Form;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Nested priorities whose contracts all hold: a guard for the whole tree, one for the moves of each
 * branch, and two resources that every branch uses.
 */
public final class ContractTree {
  private static final int BRANCHES = 4;
  private static final int LARGEST_PLAN = 60;

  private int plans;

  private ContractTree() {}

  /** Runs the processor on a tree, given a folder and a size. A broken contract throws. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Sketch safe = Sketch.leaf(Form.READY, 0);
    Sketch tree =
        Sketch.of(Form.GUARDED, safe, new ContractTree().node(Integer.parseInt(args[1]) - 2));
    String plan = BuilderSource.of(tree, ", onlyIf = \"%s\"".formatted(safe.method()));
    Jdk.compile(
        folder,
        List.of(
            Files.writeString(
                folder.resolve("Agent.java"), AgentSource.agent(ContractTree::contract, true)),
            Files.writeString(folder.resolve("Plan.java"), plan)),
        "-proc:only");
  }

  private static String contract(Sketch leaf) {
    return switch (leaf.form()) {
      case MOVE -> "uses = \"wheels\", onlyIf = \"%s\"".formatted(guardOf(leaf).method());
      case ATTEMPT -> "uses = \"arm\"";
      default -> "";
    };
  }

  private static Sketch guardOf(Sketch move) {
    return Sketch.leaf(Form.EVENT, move.leaf());
  }

  private Sketch node(int nodes) {
    if (nodes <= LARGEST_PLAN) {
      return plan(nodes, plans++ % Form.MOVE.methods);
    }
    List<Sketch> branches = new ArrayList<>();
    for (int i = 0; i < BRANCHES; i++) {
      int share = (nodes - 1 + i) / BRANCHES;
      Sketch guard = Sketch.leaf(Form.EVENT, Form.MOVE.methods + (plans + i) % Form.MOVE.methods);
      branches.add(Sketch.of(Form.GUARDED, guard, node(share - 2)));
    }
    return Sketch.of(Form.PRIORITIES, branches);
  }

  private static Sketch plan(int nodes, int leaf) {
    Sketch move = Sketch.leaf(Form.MOVE, leaf);
    Sketch ready = Sketch.leaf(Form.READY, 1 + leaf % (Form.READY.methods - 1));
    Sketch step =
        Sketch.of(
            Form.SEQUENCE,
            Sketch.of(Form.FALLBACK, ready, Sketch.leaf(Form.SET, leaf)),
            Sketch.of(Form.JOIN, move, Sketch.leaf(Form.ATTEMPT, leaf)));
    int room = nodes - 3;
    List<Sketch> steps = new ArrayList<>(Collections.nCopies(room / step.size(), step));
    steps.addAll(Collections.nCopies(room % step.size(), move));
    return Sketch.of(Form.GUARDED, guardOf(move), Sketch.of(Form.SEQUENCE, steps));
  }
}
