package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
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

/** Reads the ports of a built-in node. */
final class Ports {
  private final Context context;
  private final XmlNode node;

  Ports(Context context, XmlNode node) {
    this.context = context;
    this.node = node;
  }

  /** The port's literal, also where a subtree was given it for a key. */
  Optional<String> literal(String port) {
    Optional<String> key = context.usage().names.keyAt(node, port);
    return key.isPresent() ? context.cells().constant(node, key.get()) : node.attribute(port);
  }

  /** The port's key, unless it is a constant. */
  Optional<Cell> cell(String port) {
    return context
        .usage()
        .names
        .keyAt(node, port)
        .filter(key -> literal(port).isEmpty())
        .map(key -> context.cells().of(node, key));
  }

  Cell requireCell(String port) {
    return cell(port)
        .orElseThrow(
            () ->
                Problem.BAD_PORT.reject(
                    node.origin(),
                    use(port) + " needs a key that can change.",
                    "add " + port + "=\"{key}\"."));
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
    return context.literals().of(text, type, use(port), node.origin());
  }

  Object constant(String port, TypeKind kind, @Nullable String byDefault) {
    requireConstant(port);
    return Objects.requireNonNull(value(port, kind, byDefault).constant());
  }

  boolean flag(String port, boolean byDefault) {
    return (Boolean) constant(port, TypeKind.BOOLEAN, String.valueOf(byDefault));
  }

  Outcome outcome(String port, Outcome byDefault) {
    requireConstant(port);
    return PortText.outcome(
            literal(port).filter(given -> !given.isBlank()).orElse(byDefault.name()))
        .orElseThrow(() -> outOfRange(port, "write SUCCESS, FAILURE, RUNNING or SKIPPED."));
  }

  /** The port's value as text, as a port of that type would get it. */
  Typed text(String port) {
    return cell(port).isEmpty()
        ? raw(port)
        : coercions(port)
            .text(
                raw(port),
                context
                    .cells()
                    .content(node, context.usage().names.keyAt(node, port).orElseThrow()));
  }

  Coercions coercions(String port) {
    return context.coercions(use(port), node);
  }

  Rejection outOfRange(String port, String fix) {
    return Problem.BAD_PORT.reject(
        node.origin(),
        use(port) + " is \"" + ScriptParser.quoted(literal(port).orElse("")) + "\".",
        fix);
  }

  String use(String port) {
    return "The port \"" + port + "\" of " + node.id();
  }

  private void requireConstant(String port) {
    if (cell(port).isPresent()) {
      throw Problem.BAD_PORT.reject(
          node.origin(),
          use(port) + " shapes the compiled code, so it cannot be read from a key that changes.",
          "write a literal, here or where the subtree is used.");
    }
  }

  Rejection missing(String port) {
    return Problem.BAD_PORT.reject(
        node.origin(), use(port) + " has no value.", "add " + port + "=\"..\".");
  }
}
