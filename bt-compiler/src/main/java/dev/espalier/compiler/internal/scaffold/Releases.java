package dev.espalier.compiler.internal.scaffold;

import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import java.util.List;
import java.util.Optional;

/** Guesses what a tree was written for. */
final class Releases {
  private Releases() {}

  /** The likeliest release, or none if the files state all that depends on it. */
  static XmlRelease guess(XmlFile main, XmlNode tree) {
    List<XmlNode> nodes = tree.all();
    List<XmlNode> roundRobins =
        nodes.stream()
            .filter(node -> node.builtin().filter(Builtin::mayWrap).isPresent())
            .filter(node -> node.tag().value(Builtin.WRAP_AROUND).isBlank())
            .toList();
    if (roundRobins.isEmpty() && main.root().attribute("BTCPP_format").isPresent()) {
      return XmlRelease.UNSTATED;
    } else if (tree.isFormat3()) {
      return Navigation2.isUsedBy(nodes) ? XmlRelease.NAV2_HUMBLE : XmlRelease.BTCPP_3;
    } else if (roundRobins.isEmpty()) {
      return XmlRelease.BTCPP_4;
    }
    boolean isLyrical =
        Navigation2.isLyrical(nodes)
            || roundRobins.get(0).attribute(Builtin.WRAP_AROUND).equals(Optional.of("false"));
    return isLyrical ? XmlRelease.NAV2_LYRICAL : XmlRelease.NAV2_JAZZY;
  }
}
