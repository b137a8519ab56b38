package dev.espalier.compiler.internal.export;

import dev.espalier.compiler.internal.emit.ExprWriter;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.XmlForm;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.CppTypes;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import dev.espalier.compiler.internal.xml.XmlNames;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the builder's nodes as elements. What only Java can say becomes a node that shows it. */
final class BuilderTags {
  private final Exporter exporter;
  private final String scope;
  private int copies;

  /** The fields of the robot are keys of the main tree, which a nested one names with an @. */
  BuilderTags(Exporter exporter, boolean isNested) {
    scope = isNested ? "@" : "";
    this.exporter = exporter;
  }

  Tag of(TreeNode node) {
    XmlForm xml = node.traits().xml();
    if (node.detail() instanceof Imported imported) {
      Map<String, String> ports =
          new LinkedHashMap<>(Map.of("ID", exporter.add(imported, node, true)));
      imported.fields().forEach(field -> ports.put(field, "{" + scope + field + "}"));
      return new Tag("SubTree", ports, List.of(), node.origin());
    } else if (xml.equals(XmlForm.NONE)) {
      return call(node, node.leaf().orElseThrow());
    } else if (xml.source() != XmlForm.Source.JAVA) {
      return builtin(node, Builtin.named(xml.id()).orElseThrow());
    }
    boolean remembers = node.detail() instanceof Detail.Items items && items.withMemory();
    String category = NodeModel.categoryFor(node.traits().shape().max);
    return java(node, category, xml.id() + (remembers ? "WithMemory" : ""), javaText(node));
  }

  private static String javaText(TreeNode node) {
    if (node.detail() instanceof Detail.Cases cases) {
      return cases.tests().stream()
          .map(BuilderTags::java)
          .collect(Collectors.joining("; ", "value = " + java(cases.subject()) + "; ", ""));
    } else if (node.detail() instanceof Detail.Priorities branches) {
      return branches.latches().stream()
          .map(isLatch -> isLatch ? "latch" : "when")
          .collect(Collectors.joining("; "));
    }
    return node.detail() instanceof Detail.Caught caught
        ? caught.name()
        : java(node.expressions().get(0));
  }

  /** In the order of the built-in's ports. */
  private List<String> values(TreeNode node, Builtin builtin) {
    Detail detail = node.detail();
    if (detail instanceof Detail.Thresholds counts) {
      int successes =
          counts.skipsSucceed()
              ? counts.successes() - node.children().size() - 1
              : counts.successes();
      String failures = String.valueOf(counts.failures());
      return node.traits().parameters() == Parameters.THRESHOLDS
          ? List.of(String.valueOf(successes), failures)
          : List.of(failures);
    } else if (detail instanceof Detail.Count count) {
      return List.of(
          count.amount() == null ? String.valueOf(count.limit()) : value(count.amount()));
    } else if (detail instanceof Detail.Span span) {
      Expr amount = span.amount();
      BigDecimal exact = BigDecimal.valueOf(span.nanos(), 6);
      // BehaviorTree.CPP takes whole milliseconds, and no timer may end early or become none.
      boolean isRounded = amount == null && builtin.isStandard();
      String millis =
          (isRounded ? exact.setScale(0, RoundingMode.CEILING) : exact.stripTrailingZeros())
              .toPlainString();
      if (amount == null) {
        return List.of(millis);
      }
      return List.of(
          millis.equals("1") ? value(amount) : "{(" + java(amount) + ") * " + millis + "}");
    } else if (detail instanceof Detail.Weights odds) {
      return List.of(odds.text());
    }
    return detail instanceof Detail.Probability chance
        ? List.of(String.valueOf(chance.value()))
        : List.of();
  }

  private Tag builtin(TreeNode node, Builtin builtin) {
    List<String> values =
        builtin.kinds().size() > 1
            ? List.of(String.valueOf(node.traits().xml().variant()))
            : values(node, builtin);
    Map<String, String> ports = new LinkedHashMap<>();
    IntStream.range(0, values.size())
        .forEach(i -> ports.put(builtin.ports().get(i), values.get(i)));
    Optional<String> key =
        values.stream()
            .findFirst()
            .filter(value -> value.matches("\\{@?\\w+}"))
            .map(value -> value.substring(1, value.length() - 1));
    if (key.isPresent() && node.detail() instanceof Detail.Count) {
      // The builder reads a count once, and BehaviorTree.CPP on every tick.
      String copy = "_" + key.get().replace("@", "") + "_" + ++copies;
      ports.put(builtin.ports().get(0), "{" + copy + "}");
      ports.put("_skipIf", copy + " := " + key.get() + "; false");
    } else if (key.isPresent() && builtin.takes(Parameters.TIME_LIMIT)) {
      // To BehaviorTree.CPP, no time is no limit.
      ports.put("_failureIf", key.get() + " <= 0");
    }
    return tag(node, NodeModel.categoryFor(builtin.maxChildren()), builtin.id(), ports);
  }

  private Tag call(TreeNode node, Leaf leaf) {
    Detail.Control control = node.detail() instanceof Detail.Control own ? own : null;
    String category =
        control != null
            ? (control.oneChild() ? "Decorator" : "Control")
            : node.is(Role.CONDITION) ? "Condition" : "Action";
    List<Leaf.Port> declared = leaf.ports();
    if (declared == null
        || declared.stream().anyMatch(BuilderTags::readsAsKey)
        || !(leaf.code().spelledOut() instanceof Expr.Call call)) {
      return java(node, category, "Java" + category, java(leaf.code()));
    }
    Map<String, String> ports = new LinkedHashMap<>();
    List<NodeModel.PortModel> models = new ArrayList<>();
    for (int i = 0; i < Math.min(declared.size(), call.arguments().size()); i++) {
      Expr argument = call.arguments().get(i);
      boolean isHandle =
          control != null
              && argument instanceof Expr.Ref ref
              && (ref.symbol().equals(control.handles()) || ref.symbol().equals(control.state()));
      Leaf.Port port = declared.get(i);
      String constant = port.constant();
      if (port.name().equals("name") && port.type().equals("String") && constant != null) {
        ports.put("name", constant);
      } else if (!isHandle) {
        // XML reserves these names, and begins a port with a letter.
        String name =
            port.name().matches("(?!(ID|name)$)\\p{L}[\\w.-]*")
                ? port.name()
                : XmlNames.camel(port.name()) + "_";
        ports.put(name, constant != null ? constant : value(argument));
        String type = CppTypes.forJava(port.type());
        models.add(new NodeModel.PortModel(name, NodeModel.Direction.INPUT, type, ""));
      }
    }
    String id = path(call.target()) + call.method();
    exporter.describe(new NodeModel(category, id, models));
    return tag(node, category, id, ports);
  }

  /** XML has no way to write text that looks like a key. */
  private static boolean readsAsKey(Leaf.Port port) {
    return port.constant() != null && port.constant().matches("(?s)=| *\\{.+} *");
  }

  /** The fields that lead to a part, which tell apart two parts of one class. */
  private static String path(@Nullable Expr receiver) {
    return receiver instanceof Expr.Member field ? path(field.target()) + field.name() + "_" : "";
  }

  private Tag java(TreeNode node, String category, String id, String code) {
    exporter.describeInputs(category, id, List.of("java"));
    return tag(node, category, id, Map.of("java", code));
  }

  private Tag tag(TreeNode node, String category, String id, Map<String, String> ports) {
    Map<String, String> attributes = new LinkedHashMap<>(Map.of("ID", id));
    Optional.ofNullable(node.label()).ifPresent(label -> attributes.put("name", label));
    attributes.putAll(ports);
    return new Tag(
        category, attributes, node.children().stream().map(this::of).toList(), node.origin());
  }

  /** A field as its key, and anything else as Java in braces. */
  private String value(Expr written) {
    Expr value = written.spelledOut();
    boolean isField =
        value instanceof Expr.Member member
            && (member.target().equals(Expr.robot()) || member.target() instanceof Expr.TypeRef);
    return "{" + (isField ? scope + ((Expr.Member) value).name() : java(value)) + "}";
  }

  private static String java(Expr code) {
    return ExprWriter.code(code).toString();
  }
}
