package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.twin.TraceEvent.What;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Draws a tree with a column for each of its last ticks, and tells what happened in each. */
public final class TickTable {
  /** A larger tree is drawn without the branches that these ticks did not touch. */
  private static final int MAX_UNFOLDED = 60;

  private static final int MAX_IDLE_ROWS = 3;
  private static final int MAX_NAME = 64;
  private static final int MAX_CELL = 3;
  private static final int WIDTH = 100;

  private final TwinClass twinClass;
  private final List<TickRecord> records;
  private final Set<NodeInfo> marked;
  private final Map<NodeInfo, String[]> cells = new HashMap<>();
  private final List<List<String>> rows = new ArrayList<>();

  private TickTable(TwinClass twinClass, List<TickRecord> records, Set<NodeInfo> marked) {
    this.twinClass = twinClass;
    this.records = records;
    this.marked = marked;
    for (int column = 0; column < records.size(); column++) {
      for (TraceEvent step : records.get(column).steps()) {
        String[] row = cells.computeIfAbsent(step.at(), at -> blank());
        String cell = row[column] + step.what().letter;
        row[column] = cell.substring(Math.max(0, cell.length() - MAX_CELL));
      }
    }
  }

  /** The marked nodes get an arrow. */
  public static String of(TwinClass twinClass, List<TickRecord> records, Set<NodeInfo> marked) {
    return new TickTable(twinClass, records, marked).draw();
  }

  private String[] blank() {
    String[] row = new String[records.size()];
    Arrays.fill(row, "");
    return row;
  }

  private String draw() {
    List<String> head = new ArrayList<>(List.of("  " + twinClass.title));
    records.forEach(record -> head.add(record.number() == 0 ? "halt" : "" + record.number()));
    head.add("");
    rows.add(head);
    add(twinClass.root, "");
    int[] widths = new int[head.size()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
    }
    StringBuilder out = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
      }
      out.append(line.toString().stripTrailing()).append('\n');
    }
    out.append("  (S success, F failure, R running, H halted, K skipped, ! threw, . not ticked)\n");
    records.forEach(record -> out.append('\n').append(summary(record)));
    return out.toString();
  }

  private void add(NodeInfo at, String indent) {
    String name = Phrases.node(at, twinClass.nodeNames).replaceAll("\\R", " ");
    String shown = name.length() > MAX_NAME ? name.substring(0, MAX_NAME - 3) + "..." : name;
    boolean folded = isIdle(at) && !at.children().isEmpty();
    row(at, indent + shown + (folded ? size(List.of(at)) : ""));
    List<NodeInfo> children = folded ? List.of() : at.children();
    for (int first = 0; first < children.size(); ) {
      List<NodeInfo> idle =
          children.subList(first, children.size()).stream().takeWhile(this::isIdle).toList();
      if (idle.size() > MAX_IDLE_ROWS) {
        row(idle.get(0), indent + "  " + idle.size() + " more branches" + size(idle));
        first += idle.size();
      } else {
        add(children.get(first++), indent + "  ");
      }
    }
  }

  private boolean isIdle(NodeInfo at) {
    return twinClass.nodes.size() > MAX_UNFOLDED
        && !cells.containsKey(at)
        && marked.stream().noneMatch(at::contains);
  }

  private static String size(List<NodeInfo> branches) {
    return " ["
        + Phrases.count(branches.stream().mapToLong(at -> at.subtree().size()).sum(), "node")
        + "]";
  }

  private void row(NodeInfo at, String title) {
    List<String> row = new ArrayList<>(List.of((marked.contains(at) ? "> " : "  ") + title));
    for (String cell : cells.getOrDefault(at, blank())) {
      row.add(cell.isEmpty() ? "." : cell);
    }
    row.add(at.origin());
    rows.add(row);
  }

  private String summary(TickRecord record) {
    List<String> events =
        record.steps().stream()
            .filter(step -> step.isOfAction() || step.what() == What.THROW)
            .filter(step -> step.what() != What.RUNNING)
            .filter(step -> step.what() != What.SUCCESS || step.at().isLongAction())
            .map(step -> step.what().word() + " " + twinClass.nodeNames.nameOf(step.at()))
            .toList();
    List<String> changes = List.copyOf(record.changes());
    String after = changes.isEmpty() ? "" : ", after " + Phrases.list(changes, 30);
    String what = events.isEmpty() ? "no action starts or ends" : Phrases.list(events);
    return wrapped("  " + record.title() + after)
        + "\n"
        + wrapped("    " + what + " -> " + record.status());
  }

  private static String wrapped(String list) {
    int cut = list.length() > WIDTH ? list.lastIndexOf(", ", WIDTH) : -1;
    return cut < 0
        ? list
        : list.substring(0, cut + 1) + "\n" + wrapped("        " + list.substring(cut + 2));
  }
}
