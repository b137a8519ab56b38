package dev.espalier.tools.scaffold;

import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.Release;
import dev.espalier.processor.front.xml.read.XmlFile;
import java.util.List;
import java.util.Optional;

/** Guesses what a tree was written for. */
final class Releases {
  private Releases() {}

  /** The likeliest release, or none if the files state all that depends on it. */
  static Release guess(XmlFile main, Outline tree) {
    List<Outline> nodes = tree.all();
    List<Outline> roundRobins =
        nodes.stream()
            .filter(node -> node.builtin().equals(Optional.of(Builtin.ROUND_ROBIN)))
            .filter(node -> node.tag().attribute(Builtin.WRAP_AROUND).orElse("").isBlank())
            .toList();
    if (roundRobins.isEmpty() && main.root().attribute("BTCPP_format").isPresent()) {
      return Release.UNSTATED;
    } else if (tree.isFormat3()) {
      return Navigation2.isUsedBy(nodes) ? Release.NAV2_HUMBLE : Release.BTCPP_3;
    } else if (roundRobins.isEmpty()) {
      return Release.BTCPP_4;
    }
    boolean isLyrical =
        Navigation2.isLyrical(nodes)
            || roundRobins.get(0).attribute(Builtin.WRAP_AROUND).equals(Optional.of("false"));
    return isLyrical ? Release.NAV2_LYRICAL : Release.NAV2_JAZZY;
  }
}
