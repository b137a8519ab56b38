package dev.espalier.processor.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Draws valid trees from a seed. No two nodes from one instance share a name. */
public final class RandomTrees {
  private static final int MAX_CHILDREN = 5;
  private static final List<Integer> HERTZ = List.of(1000, 500, 250, 200);
  private static final List<Integer> PERCENTAGES = List.of(0, 30, 50, 80, 100);
  private static final List<Kind> PURE =
      List.of(Kind.CONDITION, Kind.INVERT, Kind.SEQUENCE, Kind.REACTIVE_FALLBACK);

  private final SplittableRandom random;
  private final List<Kind> kinds;
  private int names;

  /** The kinds must include a leaf. */
  public RandomTrees(long seed, Set<Kind> kinds) {
    random = new SplittableRandom(seed);
    this.kinds = List.copyOf(EnumSet.copyOf(kinds));
  }

  /** A tree of at most this many nodes, and of just as many if the kinds allow it. */
  public Spec tree(int size) {
    return tree(size, kinds);
  }

  /** A tree of about this many nodes with this root, which need not be one of the kinds. */
  public Spec tree(Kind root, int size) {
    return grow(root, Math.max(size, root.minChildren + 1), kinds);
  }

  /** A node with a fresh name and random numbers. */
  public Spec node(Kind kind, List<Spec> children) {
    return new Spec(kind, name(kind), numbers(kind, children.size()), children);
  }

  private Spec tree(int size, List<Kind> allowed) {
    List<Kind> parents = those(allowed, kind -> !kind.isLeaf() && kind.minChildren < size);
    // Decorators are half of all kinds, and a large tree that is mostly decorators is one chain.
    List<Kind> wide = those(parents, kind -> kind.maxChildren > 1);
    if (!wide.isEmpty() && random.nextInt(size + 4) > 5) {
      return grow(pick(wide), size, allowed);
    }
    return grow(pick(parents.isEmpty() ? those(allowed, Kind::isLeaf) : parents), size, allowed);
  }

  private Spec grow(Kind kind, int size, List<Kind> offered) {
    // A timeout looks at a job ahead of its poll, and a job of the tests answers anew each time.
    List<Kind> allowed =
        kind == Kind.TIMEOUT || kind == Kind.TIMEOUT_READ
            ? those(offered, other -> other != Kind.FUTURE && other != Kind.STAGE)
            : offered;
    List<Spec> children = new ArrayList<>();
    if (kind == Kind.PURE_TEST) {
      children.add(tree(Math.min(size - 1, 5), PURE));
    } else if (kind == Kind.PRIORITIES) {
      int branches = random.nextInt(1, Math.min(MAX_CHILDREN, (size - 1) / 2) + 1);
      boolean hasOtherwise = size - 1 > 2 * branches && random.nextBoolean();
      for (int share : split(size - 1 - branches, branches + (hasOtherwise ? 1 : 0))) {
        if (children.size() < 2 * branches) {
          children.add(node(Kind.CONDITION, List.of()));
        }
        children.add(tree(share, allowed));
      }
    } else if (!kind.isLeaf()) {
      int most = Math.min(Math.min(kind.maxChildren, MAX_CHILDREN), size - 1);
      int least = Math.min(most, Math.max(kind.minChildren, random.nextInt(10) == 0 ? 1 : 2));
      for (int share : split(size - 1, random.nextInt(least, most + 1))) {
        children.add(tree(share, allowed));
      }
    }
    return node(kind, children);
  }

  /** Positive shares that add up to the total. */
  private List<Integer> split(int total, int shares) {
    List<Integer> cuts = new ArrayList<>(List.of(0, total));
    while (cuts.size() <= shares) {
      int cut = random.nextInt(1, total);
      if (!cuts.contains(cut)) {
        cuts.add(cut);
      }
    }
    Collections.sort(cuts);
    return IntStream.range(0, shares).mapToObj(i -> cuts.get(i + 1) - cuts.get(i)).toList();
  }

  private String name(Kind kind) {
    if (kind.letter != 0) {
      return kind.letter + Integer.toString(++names);
    }
    boolean turnsToTheWorld =
        switch (kind) {
          case WAIT_UNTIL, WHEN, UNTIL, ON_END, SWITCH_ON, SWITCH_OTHERWISE -> true;
          default -> kind.isControl() || kind.isLoopOverItems() || kind.name().endsWith("_READ");
        };
    return turnsToTheWorld ? "n" + ++names : "";
  }

  private List<Integer> numbers(Kind kind, int children) {
    return switch (kind) {
      case SLEEP, TIMEOUT, DELAY, COOLDOWN -> List.of(random.nextInt(6));
      case REPEAT, RETRY -> List.of(random.nextInt(5));
      case PRIORITIES -> List.of(random.nextInt(1 << MAX_CHILDREN) * random.nextInt(2));
      case FAIL_ON -> List.of(Math.min(1, random.nextInt(4)));
      case RECOVERY -> List.of(random.nextInt(3));
      case RATE_LIMIT, THROTTLE -> List.of(pick(HERTZ));
      case CHANCE -> List.of(pick(PERCENTAGES));
      case WEIGHTED -> {
        int sure = random.nextInt(children);
        yield IntStream.range(0, children)
            .mapToObj(i -> random.nextInt(i == sure ? 1 : 0, 4))
            .toList();
      }
      case PARALLEL_ALL -> List.of(1 + random.nextInt(children));
      case PARALLEL_COUNTS -> List.of(1 + random.nextInt(children), 1 + random.nextInt(children));
      default -> List.of();
    };
  }

  private static List<Kind> those(List<Kind> kinds, Predicate<Kind> wanted) {
    return kinds.stream().filter(wanted).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
