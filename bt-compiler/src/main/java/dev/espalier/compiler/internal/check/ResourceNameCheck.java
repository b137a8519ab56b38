package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Finds two spellings of one resource, which would count as two and keep nothing apart. */
final class ResourceNameCheck implements Rule {
  private final Map<String, String> spellings = new HashMap<>();

  @Override
  public Stream<Finding> check(Occurrence at) {
    List<Finding> findings = new ArrayList<>();
    Leaf leaf = at.node().leaf().orElse(null);
    for (String name : leaf == null ? List.<String>of() : leaf.contract().uses().names()) {
      String stem = name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]|s$", "");
      String first = spellings.computeIfAbsent(stem, key -> name);
      if (leaf != null && !first.equals(name)) {
        Finding finding =
            TreeMessages.SIMILAR_RESOURCES.at(at.node().origin(), leaf.name(), name, first);
        findings.add(finding.relatedTo(leaf.contract().declared()));
      }
    }
    return findings.stream();
  }
}
