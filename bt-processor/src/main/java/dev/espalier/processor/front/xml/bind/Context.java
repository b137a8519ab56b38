package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.front.xml.keys.Usage;
import dev.espalier.processor.front.xml.read.Outline;

/** What is known of an outline once its keys have their types. */
record Context(PortTypes types, Literals literals, Stores stores, Usage usage, Cells cells) {
  Operations operations(String use, Outline node) {
    return new Operations(types, literals, stores, use, node.origin());
  }
}
