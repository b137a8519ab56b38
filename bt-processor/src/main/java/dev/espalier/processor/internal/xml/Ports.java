package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the ports of a node. */
record Ports(Context context, XmlNode node) {

  Optional<String> literal(String port) {
    return context.usage().literal(node, port);
  }

  /** The literal that a subtree was given for a key, if nothing changes it. */
  Optional<String> constantOf(String key) {
    return context.usage().constant(variable(key));
  }

  Variable variable(String key) {
    return context.usage().variable(node, key);
  }

  Content content(String key) {
    return context.keyTypes().contents.of(variable(key));
  }

  /** The key that a port of a built-in node names. */
  Optional<String> key(String port) {
    return context.usage().names.keyAt(node, port);
  }

  Typed parse(String port, String text, TypeMirror type) {
    return context.literals().of(text, type, use(port), node.origin());
  }

  /** The port's key, unless it is a constant. */
  Optional<Cell> cell(String port) {
    return key(port)
        .filter(key -> literal(port).isEmpty())
        .map(key -> context.cells().of(node, key));
  }

  Cell requireCell(String port) {
    return cell(port)
        .orElseThrow(() -> XmlMessages.PORT_NEEDS_KEY.reject(node.origin(), use(port), port));
  }

  /** The literal as text, or the key's value. */
  Typed raw(String port) {
    return cell(port)
        .map(Cell::read)
        .orElseGet(() -> context.types().constant(literal(port).orElseThrow(() -> missing(port))));
  }

  /** The value as a primitive type; without a default, the port is required. */
  Typed value(String port, TypeKind kind, @Nullable String byDefault) {
    TypeMirror type = context.types().of(kind);
    if (cell(port).isPresent()) {
      return coercions(port).convert(raw(port), type);
    }
    String text =
        literal(port)
            .filter(given -> !given.isBlank())
            .or(() -> Optional.ofNullable(byDefault))
            .orElseThrow(() -> missing(port));
    return parse(port, text, type);
  }

  Object constant(String port, TypeKind kind, @Nullable String byDefault) {
    requireConstant(port);
    return Objects.requireNonNull(value(port, kind, byDefault).constant());
  }

  String constantText(String port) {
    requireConstant(port);
    return literal(port).orElseThrow(() -> missing(port));
  }

  boolean flag(String port, boolean byDefault) {
    return (Boolean) constant(port, TypeKind.BOOLEAN, String.valueOf(byDefault));
  }

  Outcome outcome(String port, Outcome byDefault) {
    requireConstant(port);
    return PortText.outcome(
            literal(port).filter(given -> !given.isBlank()).orElse(byDefault.name()))
        .orElseThrow(() -> badValue(port, XmlMessages.BAD_STATUS));
  }

  /** The port's value as text, as a port of that type would get it. */
  Typed text(String port) {
    return cell(port).isEmpty()
        ? raw(port)
        : coercions(port).text(raw(port), content(key(port).orElseThrow()));
  }

  Coercions coercions(String port) {
    return new Coercions(context, use(port), node.origin());
  }

  void require(boolean holds, String port, Message otherwise) {
    if (!holds) {
      throw badValue(port, otherwise);
    }
  }

  private Rejection badValue(String port, Message message) {
    String value = ScriptParser.quoted(literal(port).orElse(""));
    return message.reject(node.origin(), use(port), value, node.children().size());
  }

  String use(String port) {
    return use(node, port);
  }

  /** A port as the subject of a message. */
  static String use(XmlNode node, String port) {
    return "The port \"" + port + "\" of " + node.id();
  }

  private void requireConstant(String port) {
    if (cell(port).isPresent()) {
      throw XmlMessages.PORT_NEEDS_LITERAL.reject(node.origin(), use(port));
    }
  }

  Rejection missing(String port) {
    return XmlMessages.MISSING_PORT.reject(node.origin(), use(port), port);
  }
}
