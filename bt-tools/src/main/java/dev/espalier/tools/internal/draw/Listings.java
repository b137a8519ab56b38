package dev.espalier.tools.internal.draw;

import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The formats that list the nodes, and leave any layout to another program. */
final class Listings {
  /** Mermaid reads a label as Markdown and HTML, so all but these are written by their numbers. */
  private static final Pattern NOT_PLAIN = Pattern.compile("[^\\p{L}\\p{N} ,]");

  private Listings() {}

  static String text(String title, Box root) {
    StringBuilder out = new StringBuilder(title).append('\n');
    text(root, "", "", out);
    return out.toString();
  }

  private static void text(Box box, String lead, String below, StringBuilder out) {
    out.append(lead).append(box.kind().isEmpty() ? "" : box.kind() + " ").append(box.caption());
    out.append("  [").append(box.source()).append("]\n");
    for (Iterator<Box> children = box.children().iterator(); children.hasNext(); ) {
      Box child = children.next();
      boolean more = children.hasNext();
      text(child, below + (more ? "├─ " : "└─ "), below + (more ? "│  " : "   "), out);
    }
  }

  static String mermaid(Box root) {
    StringBuilder out = new StringBuilder("flowchart LR\n");
    for (Box box : root.all().toList()) {
      String label = box.lines().map(Listings::forMermaid).collect(Collectors.joining("<br>"));
      String form = box.isTest() ? "  n%s([\"%s\"])\n" : "  n%s[\"%s\"]\n";
      out.append(form.formatted(box.number(), label));
    }
    return edges(root, "  n%s --> n%s\n", out).toString();
  }

  private static String forMermaid(String text) {
    return NOT_PLAIN.matcher(text).replaceAll(found -> "#" + found.group().codePointAt(0) + ";");
  }

  static String dot(String title, Box root) {
    StringBuilder out = new StringBuilder("digraph \"" + forDot(title) + "\" {\n");
    // Children stay in their order, which is their priority.
    out.append("  ordering=out;\n  node [shape=box, fontname=\"sans-serif\"];\n");
    for (Box box : root.all().toList()) {
      String label = box.lines().map(Listings::forDot).collect(Collectors.joining("\\n"));
      String shape = box.isTest() ? ", shape=ellipse" : "";
      out.append("  n%s [label=\"%s\"%s];\n".formatted(box.number(), label, shape));
    }
    return edges(root, "  n%s -> n%s;\n", out).append("}\n").toString();
  }

  private static String forDot(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }

  private static StringBuilder edges(Box root, String form, StringBuilder out) {
    for (Box box : root.all().toList()) {
      box.children().forEach(child -> out.append(form.formatted(box.number(), child.number())));
    }
    return out;
  }
}
