package dev.espalier.processor.contracts;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replays the run in a message on the test interpreter. */
final class PrintedRun implements ContractMonitor.Chooser {
  private static final Pattern STEP =
      Pattern.compile(
          "^  (then|tick \\d+|ticks (\\d+) to (\\d+))(?:, (\\d+) ms later)?: (.*)$",
          Pattern.MULTILINE);

  private final List<String> events = new ArrayList<>();
  private ContractMonitor monitor;

  private PrintedRun() {}

  /** The number of steps after which the run breaks the contract, or 0 if it does not. */
  static int stepsToBreak(ContractCase sample, String message) {
    PrintedRun run = new PrintedRun();
    run.monitor = new ContractMonitor(sample, run);
    int steps = 0;
    for (Matcher step = STEP.matcher(message); step.find(); ) {
      int repeats =
          step.group(2) == null
              ? 1
              : Integer.parseInt(step.group(3)) - Integer.parseInt(step.group(2)) + 1;
      for (int i = 0; i < repeats; i++) {
        run.events.clear();
        run.events.addAll(List.of(step.group(5).split("; ")));
        run.monitor.clock.advanceMillis(step.group(4) == null ? 0 : Long.parseLong(step.group(4)));
        run.monitor.step(step.group(1).equals("then"));
        steps++;
      }
    }
    return run.monitor.broken ? steps : 0;
  }

  @Override
  public int choose(String subject, int bound) {
    if (monitor.broken) {
      return 0;
    }
    String prefix =
        subject.endsWith("]") ? subject.substring(0, subject.indexOf(' ')) : subject + " ";
    String event =
        events.stream()
            .filter(told -> told.startsWith(prefix) && !told.endsWith("halted"))
            .findFirst()
            .orElseThrow(() -> new AssertionError("The run says nothing of " + subject));
    events.remove(event);
    String answer = event.substring(event.lastIndexOf(' ') + 1);
    if (subject.endsWith("]")) {
      return List.of(subject.replaceAll("[^\\d,]", "").split(","))
          .indexOf(String.valueOf(Integer.parseInt(answer) - 1));
    }
    return event.contains("picks child")
        ? Integer.parseInt(answer) - 1
        : Map.of("true", 0, "false", 1, "succeeds", 0, "fails", 1, "runs", 2).get(answer);
  }
}
