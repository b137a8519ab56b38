package dev.espalier.processor.oracle;

import static dev.espalier.processor.oracle.Result.F;
import static dev.espalier.processor.oracle.Result.K;
import static dev.espalier.processor.oracle.Result.R;
import static dev.espalier.processor.oracle.Result.S;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The rules of the nodes that run their children together. */
final class Parallels {
  private Parallels() {}

  /** Negative successes count from the number of children, and let a skip pass as a success. */
  static Result counting(Node node, int successes, int failures) {
    int needed = successes < 0 ? node.size() + 1 + successes : successes;
    int succeeded = finished(node, S);
    int failed = finished(node, F);
    int skipped = 0;
    for (Node child : node.children) {
      if (child.finished == null) {
        Result result = child.tickUnlessFinished();
        succeeded += result == S ? 1 : 0;
        failed += result == F ? 1 : 0;
        skipped += result == K ? 1 : 0;
      }
      if (succeeded + (successes < 0 ? skipped : 0) >= needed) {
        return S;
      }
      if (failed >= failures || node.size() - failed < needed) {
        return F;
      }
    }
    if (node.children.stream().anyMatch(child -> child.active)) {
      return R;
    }
    return skipped == node.size() ? K : F;
  }

  static Result all(Node node) {
    List<Result> results = new ArrayList<>();
    node.children.forEach(child -> results.add(child.tickUnlessFinished()));
    Result outcome = together(results);
    return outcome == S && finished(node, F) >= node.spec.number(0) ? F : outcome;
  }

  static Result deadline(Node node) {
    Result result = node.child(0).tick();
    if (result == R) {
      node.children.subList(1, node.size()).forEach(Node::tickUnlessFinished);
    }
    return result;
  }

  /** Ticks every child on every tick, until one fails. */
  static Result sweep(Node node, Function<Node, Result> tick) {
    List<Result> results = new ArrayList<>();
    for (Node child : node.children) {
      Result result = tick.apply(child);
      if (result == F) {
        return F;
      }
      results.add(result);
    }
    return together(results);
  }

  private static Result together(List<Result> results) {
    if (results.contains(R)) {
      return R;
    }
    return Collections.frequency(results, K) == results.size() ? K : S;
  }

  private static int finished(Node node, Result result) {
    return (int) node.children.stream().filter(child -> child.finished == result).count();
  }
}
