package dev.espalier.compiler.internal.emit;

import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a tree in the text form that the runtime's {@code Outline} reads. */
public final class Outlines {
  private static final String READ_LATER = "…";

  private Outlines() {}

  /** The outline of a whole tree. */
  public static String of(TreeModel tree) {
    StringBuilder text = new StringBuilder(line(tree.target().name().simpleName()));
    for (Occurrence at : tree.root().subtree()) {
      TreeNode node = at.node();
      String kind = node.traits().word();
      text.append(node(at.children().size(), kind, node.name(), detail(node), node.origin()));
    }
    return text.toString();
  }

  /** The line of one node, which follows those of its children. */
  public static String node(int children, String kind, String name, String detail, Origin origin) {
    return line(String.valueOf(children), kind, name, detail, origin.toString());
  }

  /** A line of fields. Tabs, line breaks and other control characters in them become spaces. */
  public static String line(String... fields) {
    return Stream.of(fields)
        .map(field -> JavaText.LINE_BREAKING.matcher(field).replaceAll(" "))
        .collect(Collectors.joining("\t", "", "\n"));
  }

  private static String detail(TreeNode node) {
    Detail detail = node.detail();
    if (detail instanceof Detail.Span span) {
      return span.amount() != null ? READ_LATER : duration(span.nanos());
    } else if (detail instanceof Detail.Count count) {
      return count.amount() != null
          ? READ_LATER
          : count.is(Detail.Count.FOREVER) ? "forever" : String.valueOf(count.limit());
    } else if (detail instanceof Detail.Thresholds needs
        && node.traits().parameters() == Parameters.THRESHOLDS) {
      int size = node.children().size();
      return needs.successes() == size ? "" : needs.successes() + " of " + size;
    } else if (detail instanceof Detail.Caught caught) {
      return caught.name().replaceAll(".*[.$]", "");
    } else if (detail instanceof Detail.Weights odds) {
      return odds.text().replace(";", " : ");
    } else if (detail instanceof Detail.Probability probability) {
      return String.valueOf(probability.value());
    } else if (detail instanceof Leaf leaf
        && leaf.code() instanceof Expr.Call call
        && call.method().equals(leaf.name())) {
      return call.arguments().stream().map(Outlines::argument).collect(Collectors.joining(", "));
    }
    return "";
  }

  private static String duration(long nanos) {
    boolean isShort = nanos < 1_000_000_000;
    return BigDecimal.valueOf(nanos, isShort ? 6 : 9).stripTrailingZeros().toPlainString()
        + (isShort ? " ms" : " s");
  }

  private static String argument(Expr argument) {
    if (argument instanceof Expr.Literal constant) {
      return String.valueOf(constant.value());
    } else if (argument instanceof Expr.Held held) {
      return argument(held.value());
    } else if (argument instanceof Expr.Cast cast) {
      return argument(cast.operand());
    } else if (argument instanceof Expr.Ref ref && ref.symbol() instanceof Binding binding) {
      return binding.name();
    }
    return argument instanceof Expr.Member member ? member.name() : READ_LATER;
  }
}
