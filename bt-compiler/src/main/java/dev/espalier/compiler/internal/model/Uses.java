package dev.espalier.compiler.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an action moves.
 *
 * @param names the resources that it names
 * @param receivers the objects that are themselves resources
 * @param nestedTree the class of a nested tree whose resources are yet to be looked up. Until then,
 *     the receivers hold its robot, if that is known.
 */
public record Uses(
    List<String> names, List<Receiver> receivers, Others others, @Nullable String nestedTree) {
  public static final Uses NOTHING = new Uses(List.of(), List.of(), Others.NONE);
  public static final Uses UNDECLARED = new Uses(List.of(), List.of(), Others.UNDECLARED);

  /** What it moves besides, from the least to the most. */
  public enum Others {
    NONE,
    /** Perhaps anything, though no contract says so. */
    UNDECLARED,
    /** It counts as a user of every resource. */
    ALL
  }

  public Uses(List<String> names, List<Receiver> receivers, Others others) {
    this(names, receivers, others, null);
  }

  /** What a whole tree moves, as the action of another. */
  public static Uses of(Occurrence root) {
    return union(root.subtree().stream().map(at -> at.node().uses()).toList());
  }

  /** The paths to receivers mean nothing outside their own tree. */
  public static Uses union(List<Uses> all) {
    return new Uses(
        all.stream().flatMap(uses -> uses.names.stream()).distinct().toList(),
        all.stream()
            .flatMap(uses -> uses.receivers.stream())
            .map(each -> each.isRobot() ? each.anywhere().asRobot() : each.anywhere())
            .distinct()
            .toList(),
        all.stream().map(Uses::others).max(Comparator.naturalOrder()).orElse(Others.NONE));
  }

  /** What a whole tree moves, as seen from another that may know which object its robot is. */
  public Uses withRobot(Optional<Receiver> robot) {
    UnaryOperator<Receiver> bound =
        each -> each.isRobot() ? robot.map(each::at).orElse(each.anywhere()) : each;
    return new Uses(names, receivers.stream().map(bound).toList(), others);
  }

  /** Whether it is a user of any resource. */
  public boolean any() {
    return !names.isEmpty() || !receivers.isEmpty() || others == Others.ALL;
  }
}
