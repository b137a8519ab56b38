package dev.espalier.compiler.internal.check;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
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
    at.node()
        .leaf()
        .ifPresent(
            leaf -> {
              for (String name : leaf.contract().uses().names()) {
                String first =
                    spellings.computeIfAbsent(
                        name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]|s$", ""), key -> name);
                if (!first.equals(name)) {
                  findings.add(
                      Problem.SIMILAR_RESOURCES
                          .at(at.node().origin(), leaf.name(), name, first)
                          .relatedTo(leaf.contract().declared()));
                }
              }
            });
    return findings.stream();
  }
}
