package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import dev.espalier.compiler.NodeInfo;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.twin.InputValues;
import dev.espalier.testkit.internal.twin.ScriptedRobot;
import dev.espalier.testkit.internal.twin.TwinDriver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what an exploration varies. */
public final class InputGroups {
  private InputGroups() {}

  /** For each input by its number, its variable, or null if the script answers for it. */
  public static List<@Nullable InputGroup> of(
      TwinDriver start, Set<Input> held, Map<Input, List<Object>> varied) {
    NameIndex<Input> names = start.twinClass.inputNames;
    ScriptedRobot script = start.script;
    Map<String, List<Input>> byName = new LinkedHashMap<>();
    start.twinClass.inputs.forEach(
        input -> byName.computeIfAbsent(names.nameOf(input), name -> new ArrayList<>()).add(input));
    List<@Nullable InputGroup> variables =
        new ArrayList<>(Collections.nCopies(start.twinClass.inputs.size(), null));
    byName.forEach(
        (name, inputs) -> {
          // Where they ask different things, or a path has picked one out, each is on its own.
          Function<Input, List<?>> treatment =
              one ->
                  Arrays.asList(
                      one.term().code(), held.contains(one), varied.get(one), script.peek(one));
          boolean alike =
              Set.copyOf(names.find(name)).equals(Set.copyOf(inputs))
                  && inputs.stream().map(treatment).distinct().count() == 1;
          for (List<Input> group :
              alike ? List.of(inputs) : inputs.stream().map(List::of).toList()) {
            Input first = group.get(0);
            List<Object> values =
                held.contains(first)
                    ? List.of()
                    : varied.getOrDefault(first, values(group, start.script.peek(first)));
            String spelled = alike ? name : name + "#" + (names.find(name).indexOf(first) + 1);
            if (!values.isEmpty()) {
              InputGroup variable = new InputGroup(spelled, group, values);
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
    group.forEach(input -> values.addAll(InputValues.usual(input)));
    // A switch without a default names every constant there is.
    if (!group.stream().allMatch(input -> input.cases().contains(Input.OTHERWISE))) {
      values.remove(Input.OTHERWISE);
    }
    return List.copyOf(values);
  }

  /** How long may pass between a sample's ticks: no time, or all or a part of any one timer. */
  public static List<Long> waits(TwinDriver start, List<@Nullable InputGroup> variables) {
    Set<Long> waits = new TreeSet<>(Set.of(0L));
    Set<NodeInfo> reading = new HashSet<>();
    start.twinClass.inputs.forEach(input -> reading.add(input.at()));
    start.twinClass.nodes.stream()
        .filter(at -> !reading.contains(at))
        .forEach(at -> waits.add(at.nanos()));
    for (Input input : start.twinClass.inputs) {
      if (input.sort() == Input.Sort.TIME) {
        InputGroup variable = variables.get(input.number());
        long unit = input.at().nanos();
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
