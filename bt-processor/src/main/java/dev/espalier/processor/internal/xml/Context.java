package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.xml.XmlNode;

/** What is known of a tree once its keys have their types. */
record Context(
    PortTypes types,
    Literals literals,
    Stores stores,
    Enums enums,
    KeyUsage usage,
    Cells cells,
    BuilderFrontEnd frontEnd) {
  /** Messages begin with {@code use}. */
  Coercions coercions(String use, XmlNode node) {
    return new Coercions(this, use, node.origin());
  }
}
