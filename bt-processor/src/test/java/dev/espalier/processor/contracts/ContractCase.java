package dev.espalier.processor.contracts;

import dev.espalier.annotations.Handover;
import dev.espalier.processor.oracle.Kind;
import dev.espalier.processor.oracle.RandomTrees;
import dev.espalier.processor.oracle.Spec;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A random small tree with one random contract.
 *
 * @param guards the tests that call the guard
 * @param actions the actions that the contract is about
 */
record ContractCase(
    long seed, Spec tree, Handover order, Term term, Set<String> guards, Set<String> actions) {
  static final String GUARD = "g";

  enum Term {
    ONLY_IF,
    UNLESS,
    TREE_ONLY_IF,
    USES
  }

  private static final Set<Kind> LEAVES =
      EnumSet.of(Kind.CONDITION, Kind.INSTANT, Kind.VOID, Kind.ACTION, Kind.FUTURE);

  /** Kinds whose every choice a printed run spells out. */
  static final Set<Kind> PLAIN =
      Stream.of(Kind.values())
          .filter(
              kind ->
                  !kind.isControl()
                      && !kind.isLoopOverItems()
                      && !kind.name().endsWith("_READ")
                      && kind != Kind.PURE_TEST
                      && kind != Kind.FAIL_ON)
          .filter(kind -> LEAVES.contains(kind) || !kind.isLongAction() || kind == Kind.SLEEP)
          .collect(Collectors.toSet());

  static final Set<Kind> OPEN_ENDED =
      Stream.concat(
              Stream.of(Kind.values())
                  .filter(
                      kind ->
                          kind.isControl()
                              || kind.name().contains("INDEX")
                              || kind.name().endsWith("_READ")),
              Stream.concat(
                  LEAVES.stream(),
                  Stream.of(
                      Kind.SEQUENCE,
                      Kind.REACTIVE_SEQUENCE,
                      Kind.REACTIVE_FALLBACK,
                      Kind.PARALLEL,
                      Kind.ON_END)))
          .collect(Collectors.toSet());

  /**
   * Trees of all kinds rarely guard anything, so half are drawn from those that users write most.
   */
  private static final Set<Kind> COMMON =
      EnumSet.of(
          Kind.CONDITION,
          Kind.ACTION,
          Kind.INSTANT,
          Kind.SEQUENCE,
          Kind.FALLBACK,
          Kind.REACTIVE_SEQUENCE,
          Kind.REACTIVE_FALLBACK,
          Kind.INVERT,
          Kind.WHILE_DO_ELSE,
          Kind.PRIORITIES,
          Kind.IF_THEN_ELSE,
          Kind.PARALLEL,
          Kind.UNTIL);

  static ContractCase draw(long seed, Set<Kind> kinds) {
    SplittableRandom random = new SplittableRandom(seed);
    RandomTrees trees =
        new RandomTrees(seed, kinds.equals(PLAIN) && seed % 2 == 0 ? COMMON : kinds);
    Term term = Term.values()[random.nextInt(Term.values().length)];
    while (true) {
      Spec tree = trees.tree(3 + random.nextInt(7));
      if (term != Term.USES && random.nextInt(3) == 0) {
        Spec test = trees.node(Kind.CONDITION, List.of());
        tree =
            trees.node(
                term == Term.UNLESS ? Kind.REACTIVE_FALLBACK : Kind.REACTIVE_SEQUENCE,
                List.of(test, tree));
      }
      Set<String> guards =
          pick(
              tree,
              kind ->
                  kind == Kind.CONDITION
                      || kind == Kind.UNTIL
                      || kind == Kind.WHEN
                      || kind == Kind.WAIT_UNTIL,
              0.7,
              random);
      Set<String> actions =
          pick(
              tree,
              kind -> kind == Kind.ON_END || (LEAVES.contains(kind) && kind != Kind.CONDITION),
              term == Term.TREE_ONLY_IF ? 1 : term == Term.USES ? 0.75 : 0.5,
              random);
      if (term == Term.USES ? actions.size() > 1 : !guards.isEmpty() && !actions.isEmpty()) {
        return new ContractCase(
            seed,
            tree,
            random.nextInt(4) == 0 ? Handover.START_FIRST : Handover.HALT_FIRST,
            term,
            guards,
            actions);
      }
    }
  }

  private static Set<String> pick(
      Spec tree, Predicate<Kind> wanted, double share, SplittableRandom random) {
    return tree.nodes()
        .filter(node -> wanted.test(node.kind()) && random.nextDouble() < share)
        .map(Spec::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
