package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.read.Outline;
import java.util.function.Consumer;

/** What is known of an outline once its keys have their types. */
record Context(
    PortTypes types,
    Literals literals,
    Stores stores,
    Enums enums,
    Usage usage,
    Cells cells,
    Consumer<Finding> warnings) {
  /** Messages begin with {@code use}. */
  Coercions coercions(String use, Outline node) {
    return new Coercions(this, use, node.origin());
  }
}
