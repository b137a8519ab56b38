package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.function.Consumer;

/** What is known of an outline once its keys have their types. */
record Context(
    PortTypes types,
    Literals literals,
    Stores stores,
    Enums enums,
    KeyUsage usage,
    Cells cells,
    Consumer<Finding> warnings) {
  /** Messages begin with {@code use}. */
  Coercions coercions(String use, XmlNode node) {
    return new Coercions(this, use, node.origin());
  }
}
