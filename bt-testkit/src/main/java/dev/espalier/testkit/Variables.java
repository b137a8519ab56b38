package dev.espalier.testkit;

import dev.espalier.processor.model.Detail;
import dev.espalier.processor.model.Occurrence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what an exploration varies. */
final class Variables {
  private Variables() {}

  /** For each input by its number, its variable, or null if the script answers for it. */
  static List<@Nullable Variable> of(Twin start, Set<Input> held, Map<Input, List<Object>> varied) {
    Directory<Input> names = start.mould.inputNames;
    Map<String, List<Input>> byName = new LinkedHashMap<>();
    start.mould.inputs.forEach(
        input -> byName.computeIfAbsent(names.nameOf(input), name -> new ArrayList<>()).add(input));
    List<@Nullable Variable> variables =
        new ArrayList<>(Collections.nCopies(start.mould.inputs.size(), null));
    byName.forEach(
        (name, inputs) -> {
          // Where they ask different things, or a path has picked one out, each is on its own.
          boolean alike =
              Set.copyOf(names.find(name)).equals(Set.copyOf(inputs))
                  && inputs.stream()
                          .map(
                              input ->
                                  Arrays.asList(
                                      input.term().code(),
                                      held.contains(input),
                                      varied.get(input),
                                      start.script.peek(input)))
                          .distinct()
                          .count()
                      == 1;
          for (List<Input> group :
              alike ? List.of(inputs) : inputs.stream().map(List::of).toList()) {
            Input first = group.get(0);
            List<Object> values =
                held.contains(first)
                    ? List.of()
                    : varied.getOrDefault(first, values(group, start.script.peek(first)));
            String spelled = alike ? name : name + "#" + (names.find(name).indexOf(first) + 1);
            if (!values.isEmpty()) {
              Variable variable = new Variable(spelled, group, values);
              group.forEach(input -> variables.set(input.number(), variable));
            }
          }
        });
    return variables;
  }

  private static List<Object> values(List<Input> group, @Nullable Object scripted) {
    Input.Sort sort = group.get(0).sort();
    if (sort.isOwnNode()
        || sort == Input.Sort.VOID_ACTION
        || (sort.isNumber() && scripted != null)) {
      return List.of();
    }
    Set<Object> values = new LinkedHashSet<>();
    Optional.ofNullable(scripted).ifPresent(values::add);
    group.forEach(input -> values.addAll(input.usualValues()));
    // A switch without a default names every constant there is.
    if (!group.stream().allMatch(input -> input.cases().contains(Input.OTHERWISE))) {
      values.remove(Input.OTHERWISE);
    }
    return List.copyOf(values);
  }

  /**
   * How long may pass between the ticks of a sample: no time, or all or a part of any one timer.
   */
  static List<Long> waits(Twin start, List<@Nullable Variable> variables) {
    Set<Long> waits = new TreeSet<>(Set.of(0L));
    for (Occurrence at : start.mould.nodes) {
      if (at.node().detail() instanceof Detail.Span span && span.amount() == null) {
        waits.add(span.nanos());
      }
    }
    for (Input input : start.mould.inputs) {
      if (input.sort() == Input.Sort.TIME) {
        Variable variable = variables.get(input.number());
        long unit = input.at().node().detail(Detail.Span.class).nanos();
        (variable != null
                ? variable.values().stream()
                : Stream.ofNullable(start.script.peek(input)))
            .forEach(amount -> waits.add(Math.max(0, Math.round((Double) amount * (double) unit))));
      }
    }
    List.copyOf(waits).forEach(wait -> waits.add(wait / 2));
    return List.copyOf(waits);
  }
}
