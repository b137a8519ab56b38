package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.xml.XmlNode;

/** What the classes have in common that each compile one element of an XML tree. */
abstract class ElementCompiler {
  final Context context;
  final PortTypes types;
  final XmlNode node;
  final Ports ports;
  final NodeFactory factory;

  ElementCompiler(Context context, XmlNode node) {
    this.context = context;
    this.node = node;
    types = context.types();
    ports = new Ports(context, node);
    factory = new NodeFactory(node);
  }

  void warn(Message warning, Object... details) {
    context.frontEnd().report(warning.at(node.origin(), details));
  }
}
