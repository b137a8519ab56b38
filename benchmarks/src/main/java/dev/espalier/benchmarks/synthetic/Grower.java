package dev.espalier.benchmarks.synthetic;

import dev.espalier.benchmarks.synthetic.Sketch.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Grows random trees of an exact size: priorities on top, plans below, small tasks at the tips. */
final class Grower {
  private static final int LARGEST_TASK = 9;
  private static final int LONGEST_PLAN = 4;

  /** A branch of priorities has a guard and the node that joins it to its body. */
  private static final int GUARD_NODES = 2;

  private final Random random;

  private Grower(long seed) {
    random = new Random(seed);
  }

  static Sketch grow(int nodes, long seed) {
    return new Grower(seed).priorities(nodes, true);
  }

  /** Guarded branches, nested, with short sequences of long actions at the bottom. */
  static Sketch priorityTree(int nodes, long seed) {
    return new Grower(seed).branch(nodes);
  }

  private Sketch branch(int nodes) {
    if (nodes > LONGEST_PLAN + 1) {
      return priorities(nodes, this::branch, this::branch);
    }
    List<Sketch> steps =
        Stream.generate(() -> leaf(Form.MOVE)).limit(Math.max(1, nodes - 1)).toList();
    return nodes == 1 ? steps.get(0) : Sketch.of(Form.SEQUENCE, steps);
  }

  private Sketch node(int nodes, boolean mayFail) {
    if (nodes == 1) {
      return leaf(mayFail && random.nextBoolean() ? Form.ATTEMPT : Form.MOVE);
    } else if (!mayFail && (nodes == 2 || random.nextInt(3) == 0)) {
      return Sketch.of(Form.FORCE_SUCCESS, node(nodes - 1, true));
    } else if (nodes == 2) {
      return Sketch.of(random.nextBoolean() ? Form.INVERT : Form.FORCE_SUCCESS, leaf(Form.ATTEMPT));
    } else if (nodes <= LARGEST_TASK) {
      return task(nodes, mayFail);
    }
    int draw = random.nextInt(100);
    if (draw < 40) {
      return priorities(nodes, mayFail);
    } else if (draw < 70) {
      return composite(Form.SEQUENCE, nodes, 2 + random.nextInt(4), mayFail);
    } else if (draw < 82) {
      return composite(Form.FALLBACK, nodes, 2 + random.nextInt(2), mayFail);
    } else if (draw < 92 && mayFail) {
      return Sketch.of(Form.GUARDED, leaf(Form.READY), node(nodes - GUARD_NODES, true));
    }
    return composite(Form.PARALLEL, nodes, 2, mayFail);
  }

  private Sketch task(int nodes, boolean mayFail) {
    int draw = random.nextInt(10);
    if (draw < 2) {
      return composite(Form.JOIN, nodes, 2, mayFail);
    } else if (draw < 4) {
      return Sketch.of(Form.FALLBACK, leaf(Form.EVENT), node(nodes - 2, mayFail));
    } else if (draw < 7) {
      Form first = mayFail && random.nextBoolean() ? Form.READY : Form.SET;
      return Sketch.of(Form.SEQUENCE, leaf(first), node(nodes - 2, mayFail));
    }
    return composite(Form.SEQUENCE, nodes, Math.min(nodes - 1, 2 + random.nextInt(4)), mayFail);
  }

  private Sketch composite(Form form, int nodes, int count, boolean mayFail) {
    List<Sketch> children = new ArrayList<>();
    for (int share : shares(nodes - 1, count)) {
      boolean hasFallback = form == Form.FALLBACK && children.size() < count - 1;
      children.add(node(share, mayFail || hasFallback));
    }
    return Sketch.of(form, children);
  }

  /** Only the last branch may fail, since gdx-ai does not go on to the next when one does. */
  private Sketch priorities(int nodes, boolean mayFail) {
    return priorities(nodes, size -> node(size, false), size -> node(size, mayFail));
  }

  private Sketch priorities(int nodes, IntFunction<Sketch> body, IntFunction<Sketch> last) {
    int guarded = Math.min(2 + random.nextInt(3), (nodes - 2) / (GUARD_NODES + 1));
    int[] shares = shares(nodes - 1 - guarded * GUARD_NODES, guarded + 1);
    List<Sketch> branches = new ArrayList<>();
    for (int i = 0; i < guarded; i++) {
      branches.add(Sketch.of(Form.GUARDED, leaf(Form.EVENT), body.apply(shares[i])));
    }
    branches.add(last.apply(shares[guarded]));
    return Sketch.of(Form.PRIORITIES, branches);
  }

  /** Uneven parts of at least one node each. */
  private int[] shares(int nodes, int count) {
    double[] weights = random.doubles(count, 1, 4).toArray();
    double total = Arrays.stream(weights).sum();
    int[] shares =
        Arrays.stream(weights)
            .mapToInt(weight -> 1 + (int) ((nodes - count) * weight / total))
            .toArray();
    shares[random.nextInt(count)] += nodes - Arrays.stream(shares).sum();
    return shares;
  }

  private Sketch leaf(Form form) {
    return Sketch.leaf(form, random.nextInt(form.methods));
  }
}
