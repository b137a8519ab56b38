package dev.espalier.compiler.internal.summary;

import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The ticks of leaves and decorators. */
final class Wrappers {
  private Wrappers() {}

  static <V> Summary<V> leaf(SummaryBuilder<V> node) {
    boolean sleeps =
        node.at.kind() == Kind.SLEEP
            && node.at.can(RUNNING)
            && node.detail(Detail.Span.class).amount() == null;
    for (Outcome outcome : node.at.node().outcomes()) {
      node.fresh.add(outcome, node.call(outcome, true).onlyIf(!sleeps || outcome == RUNNING));
      node.resumed.add(outcome, node.call(outcome, false));
    }
    return node.oneAtATime();
  }

  static <V> Summary<V> mapping(SummaryBuilder<V> node) {
    Kind kind = node.at.kind();
    Summary<V> child = node.child(0);
    node.fresh.add(node.nothing, child.fresh(), kind::map);
    node.resumed.add(node.nothing, child.resumed(), kind::map);
    boolean restarts =
        Stream.of(SUCCESS, FAILURE, SKIPPED)
            .anyMatch(outcome -> kind.map(outcome) == RUNNING && child.any().get(outcome).exist());
    node.resumed.add(node.nothing.onlyIf(restarts), child.fresh(), kind::map);
    return node.oneAtATime();
  }

  static <V> Summary<V> loop(SummaryBuilder<V> node) {
    Outcome again = node.at.kind().onward();
    Detail.Count count = node.detail(Detail.Count.class);
    boolean isRead = count.amount() != null;
    Summary<V> child = node.child(0);
    node.fresh.add(again, node.nothing.onlyIf(isRead || count.is(0)));
    if (count.is(1)) {
      return passThrough(node);
    } else if (!count.is(0)) {
      boolean yields = count.yields();
      UnaryOperator<Outcome> yielding = outcome -> outcome == again && yields ? RUNNING : outcome;
      Runs<V> round = child.fresh().get(again);
      Runs<V> earlier = round.upTo(count.mostAtOnce() - 1);
      node.fresh.add(earlier, child.fresh(), yielding);
      node.fresh.add(again, earlier.then(round).onlyIf(isRead));
      node.resumed.add(node.nothing, child.resumed());
      node.resumed.add(again, child.halt().optional().onlyIf(count.canDrop()));
      // The next round begins at once after a child that was running, and otherwise in the next
      // tick.
      Runs<V> before =
          child.resumed().get(again).or(node.nothing.onlyIf(yields && round.exist())).then(earlier);
      node.resumed.add(before, child.fresh());
      node.resumed.add(RUNNING, before.then(round).onlyIf(yields && !count.is(2)));
    }
    return node.oneAtATime();
  }

  static <V> Summary<V> forEach(SummaryBuilder<V> node) {
    Summary<V> body = node.child(0);
    Runs<V> before =
        body.resumed()
            .passing(SUCCESS)
            .or(node.nothing.onlyIf(body.fresh().passing(SUCCESS).exist()));
    node.resumed.addDeciding(node.nothing, body.resumed(), SUCCESS);
    nextItem(node.fresh, node.nothing, body);
    nextItem(node.resumed, before, body);
    return node.oneAtATime();
  }

  private static <V> void nextItem(OutcomeRuns<V> row, Runs<V> before, Summary<V> body) {
    Runs<V> passed = before.then(body.fresh().passing(SUCCESS));
    row.addDeciding(before, body.fresh(), SUCCESS);
    row.add(SUCCESS, before.or(passed));
    row.add(RUNNING, passed);
  }

  static <V> Summary<V> timeout(SummaryBuilder<V> node) {
    Detail.Span span = node.detail(Detail.Span.class);
    node.fresh.add(FAILURE, node.nothing.onlyIf(span.amount() != null));
    node.resumed.add(FAILURE, node.child(0).halt().onlyIf(!span.isZero()));
    return passThrough(node);
  }

  static <V> Summary<V> delay(SummaryBuilder<V> node) {
    Detail.Span span = node.detail(Detail.Span.class);
    if (span.isZero()) {
      return passThrough(node);
    }
    node.fresh.add(RUNNING, node.nothing);
    node.fresh.add(node.nothing.onlyIf(span.amount() != null), node.child(0).fresh());
    node.resumed.add(RUNNING, node.nothing);
    node.resumed.add(node.nothing, node.child(0).any());
    return node.oneAtATime();
  }

  /** A decorator that may give one of these outcomes instead of starting its child. */
  static <V> Summary<V> gate(SummaryBuilder<V> node, Outcome... instead) {
    for (Outcome outcome : instead) {
      node.fresh.add(outcome, node.nothing);
      if (List.of(instead).contains(RUNNING)) {
        node.resumed.add(outcome, node.nothing);
        node.resumed.add(node.nothing, node.child(0).fresh());
      }
    }
    return passThrough(node);
  }

  static <V> Summary<V> onEnd(SummaryBuilder<V> node) {
    Runs<V> action = node.call(SUCCESS, true);
    Summary<V> child = node.child(0);
    BiFunction<Outcome, Runs<V>, Runs<V>> followed =
        (outcome, runs) -> runs.then(outcome == RUNNING ? action.due() : action);
    node.fresh.add(node.nothing, child.fresh().map(followed));
    node.resumed.add(node.nothing, child.resumed().map(followed));
    return node.done(child.halt().then(action.inHalt()));
  }

  /** A throw may end the child's tick anywhere, and then each onEnd in it may be due. */
  static <V> Summary<V> failOn(SummaryBuilder<V> node) {
    Algebra<V> algebra = node.algebra;
    Runs<V> cleanUps = node.nothing;
    Runs<V> earlyCleanUps = node.nothing;
    for (Occurrence at : node.at.subtree()) {
      if (at.kind() == Kind.ON_END) {
        Runs<V> cleanUp = Runs.of(algebra, algebra.call(at, SUCCESS, true)).inHalt();
        cleanUps = cleanUps.then(cleanUp.optional());
        earlyCleanUps = earlyCleanUps.then(firstStart(at.child(0), node).then(cleanUp).optional());
      }
    }
    Summary<V> child = node.child(0);
    node.fresh.add(FAILURE, child.fresh().all().cutShort().then(earlyCleanUps));
    node.resumed.add(FAILURE, child.resumed().all().cutShort().then(cleanUps));
    return passThrough(node);
  }

  /** The start of an action that comes before anything else in a subtree can throw. */
  private static <V> Runs<V> firstStart(Occurrence at, SummaryBuilder<V> node) {
    if (at.kind() == Kind.ACTION) {
      return Runs.of(node.algebra, node.algebra.call(at, SUCCESS, true));
    }
    boolean ticksFirstChild =
        at.kind() == Kind.SEQUENCE
            || at.kind() == Kind.FALLBACK
            || (at.kind() == Kind.TIMEOUT && at.node().expressions().findAny().isEmpty());
    return ticksFirstChild ? firstStart(at.child(0), node) : node.nothing;
  }

  static <V> Summary<V> until(SummaryBuilder<V> node) {
    OutcomeRuns<V> test = node.child(0).fresh();
    Summary<V> child = node.child(1);
    node.fresh.add(SUCCESS, test.get(SUCCESS));
    node.fresh.add(test.get(FAILURE), child.fresh());
    node.resumed.add(SUCCESS, test.get(SUCCESS).then(child.halt()));
    node.resumed.add(test.get(FAILURE), child.resumed());
    return node.oneAtATime();
  }

  private static <V> Summary<V> passThrough(SummaryBuilder<V> node) {
    node.fresh.add(node.nothing, node.child(0).fresh());
    node.resumed.add(node.nothing, node.child(0).resumed());
    return node.oneAtATime();
  }
}
