package dev.espalier.processor.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.espalier.annotations.Handover;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A tree with the traces that BehaviorTree.CPP 4.10 and Navigation2 give for it, or that we give
 * where we differ on purpose.
 *
 * @param script for each leaf, its result in each step
 * @param steps T for a tick and H for a halt
 * @param traces one line for each step, in which a skipped root reads as a success
 */
public record ConformanceCase(
    String id,
    Spec tree,
    String xml,
    Map<String, String> script,
    String steps,
    Map<Handover, List<String>> traces) {

  private static final Gson GSON = new Gson();

  private record Line(
      String id,
      Element tree,
      String xml,
      Map<String, String> script,
      String steps,
      List<String> start_first,
      List<String> halt_first) {}

  private record Element(
      String leaf, String type, Map<String, String> attrs, List<Element> children) {}

  public static List<ConformanceCase> all() {
    return Stream.of("core", "more", "nav2", "edges", "quirks", "handover")
        .flatMap(ConformanceCase::lines)
        .map(json -> of(GSON.fromJson(json, Line.class)))
        .toList();
  }

  /** Whether it has a success count below -1 over children that may be skipped. */
  public boolean needsXml() {
    return tree.nodes().anyMatch(node -> node.kind() == Kind.PARALLEL_COUNTS && node.number(0) < 0);
  }

  private static Stream<String> lines(String file) {
    try (InputStream in =
        ConformanceCase.class.getResourceAsStream("/conformance/" + file + ".jsonl")) {
      return new String(in.readAllBytes(), UTF_8).lines();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ConformanceCase of(Line line) {
    Map<Handover, List<String>> traces =
        Map.of(
            Handover.START_FIRST, asStatuses(line.start_first),
            Handover.HALT_FIRST, asStatuses(line.halt_first));
    return new ConformanceCase(line.id, spec(line.tree), line.xml, line.script, line.steps, traces);
  }

  private static List<String> asStatuses(List<String> trace) {
    return trace.stream().map(step -> step.replace("=K", "=S")).toList();
  }

  private static Spec spec(Element element) {
    if (element.leaf != null) {
      return Spec.parse(element.leaf);
    }
    List<Spec> children =
        Objects.requireNonNullElse(element.children, List.<Element>of()).stream()
            .map(ConformanceCase::spec)
            .toList();
    return switch (element.type) {
      case "AlwaysSuccess" -> node(Kind.SUCCEED, children);
      case "AlwaysFailure" -> node(Kind.FAIL, children);
      case "Inverter" -> node(Kind.INVERT, children);
      case "KeepRunningUntilFailure" -> node(Kind.UNTIL_FAILURE, children);
      case "RunOnce" ->
          node(flag(element, "then_skip", true) ? Kind.RUN_ONCE : Kind.ONE_SHOT, children);
      case "TryCatch" ->
          node(
              flag(element, "catch_on_halt", false) ? Kind.TRY_CATCH_ON_HALT : Kind.TRY_CATCH,
              children);
      case "RoundRobin" ->
          node(
              flag(element, "wrap_around", false) ? Kind.ROUND_ROBIN : Kind.ROUND_ROBIN_NO_WRAP,
              children);
      case "RecoveryNode" -> node(Kind.RECOVERY, children, number(element, "number_of_retries", 1));
      case "Repeat" ->
          loop(Kind.REPEAT, Kind.REPEAT_FOREVER, number(element, "num_cycles", 0), children);
      case "RetryUntilSuccessful" ->
          loop(Kind.RETRY, Kind.RETRY_FOREVER, number(element, "num_attempts", 0), children);
      case "ParallelAll" ->
          node(
              Kind.PARALLEL_ALL, children, threshold(number(element, "max_failures", 1), children));
      case "Parallel" -> parallel(element, children);
      default ->
          node(
              Stream.of(Kind.values())
                  .filter(kind -> kind.word().equalsIgnoreCase(element.type))
                  .findFirst()
                  .orElseThrow(),
              children);
    };
  }

  private static Spec parallel(Element element, List<Spec> children) {
    int successes = number(element, "success_count", -1);
    int failures = threshold(number(element, "failure_count", 1), children);
    if (successes == -1) {
      // One failure puts success out of reach, whatever the failure count.
      return node(Kind.PARALLEL, children);
    }
    if (successes == 1 && failures == 1) {
      return node(Kind.RACE, children);
    }
    boolean maySkip = children.stream().anyMatch(child -> child.holds(Kind.RUN_ONCE::equals));
    int count = maySkip ? successes : threshold(successes, children);
    return node(Kind.PARALLEL_COUNTS, children, count, failures);
  }

  private static Spec loop(Kind counted, Kind endless, int limit, List<Spec> children) {
    return limit == -1 ? node(endless, children) : node(counted, children, limit);
  }

  private static Spec node(Kind kind, List<Spec> children, Integer... numbers) {
    return new Spec(kind, "", List.of(numbers), children);
  }

  private static int threshold(int count, List<Spec> children) {
    return count < 0 ? children.size() + 1 + count : count;
  }

  private static int number(Element element, String key, int absent) {
    return Integer.parseInt(element.attrs.getOrDefault(key, Integer.toString(absent)));
  }

  private static boolean flag(Element element, String key, boolean absent) {
    return Boolean.parseBoolean(element.attrs.getOrDefault(key, Boolean.toString(absent)));
  }
}
