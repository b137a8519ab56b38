package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The major version of BehaviorTree.CPP by whose rules a file is read. */
public enum XmlFormat {
  THREE,
  FOUR,
  /** Nothing shows it. Version 4 warns of a file that states no format, so it is read as 3. */
  ASSUMED_THREE;

  private static final Set<String> NAMES_OF_3 =
      XmlNames.words(
          """
          SequenceStar RetryUntilSuccesful SubTreePlus BlackboardCheckInt BlackboardCheckBool
          BlackboardCheckDouble BlackboardCheckString __shared_blackboard success_threshold
          failure_threshold
          """);

  /** Without {@code Sleep}, which many users of version 3 have written themselves. */
  private static final Set<String> NAMES_OF_4 =
      XmlNames.words(
          """
          SequenceWithMemory AsyncSequence AsyncFallback ParallelAll RunOnce Precondition LoopInt
          LoopBool LoopDouble LoopString UnsetBlackboard WasEntryUpdated SkipUnlessUpdated
          WaitValueUpdate NonblockingSequence wrap_around success_count failure_count
          """);

  /** The file's {@code BTCPP_format}. A bad one throws a {@link Rejection}. */
  static Optional<XmlFormat> statedBy(Tag root) {
    String format = root.value("BTCPP_format").strip();
    if (!format.matches("|[34](\\.[0-9.]*)?")) {
      throw XmlMessages.BAD_FORMAT.reject(root.origin(), format);
    }
    return format.isEmpty() ? Optional.empty() : Optional.of(format.startsWith("3") ? THREE : FOUR);
  }

  /** The format that the file's trees need, if they use anything that only one has. */
  static Optional<XmlFormat> shownBy(Tag root) {
    List<Tag> tags = root.children("BehaviorTree").stream().flatMap(Tag::all).toList();
    if (tags.stream().anyMatch(XmlFormat::hasScript)) {
      return Optional.of(FOUR);
    } else if (tags.stream().anyMatch(tag -> names(tag, NAMES_OF_3))) {
      return Optional.of(THREE);
    }
    Set<String> keys = root.values("output_key").collect(Collectors.toSet());
    return tags.stream().anyMatch(tag -> names(tag, NAMES_OF_4) || hasValueOf4(tag, keys))
        ? Optional.of(FOUR)
        : Optional.empty();
  }

  private static boolean hasScript(Tag tag) {
    return tag.name().matches("Script(Condition)?")
        || tag.attributes().containsKey(XmlNode.AUTOREMAP)
        || !Collections.disjoint(tag.attributes().keySet(), XmlNode.CONDITIONS);
  }

  private static boolean names(Tag tag, Set<String> names) {
    return names.contains(tag.name())
        || (!tag.name().endsWith("Tree") && names.contains(tag.value("ID")))
        || !Collections.disjoint(tag.attributes().keySet(), names);
  }

  private static boolean hasValueOf4(Tag tag, Set<String> keys) {
    List<String> values =
        tag.attributes().keySet().stream().filter(XmlNames::isPort).map(tag::value).toList();
    Predicate<String> isNoKeyName =
        value -> PortText.isNoBareKey(value) && (value.startsWith("{") || !keys.contains(value));
    return values.stream().anyMatch(value -> value.matches("\\{(=|@.+)}"))
        || (tag.name().equals("SubTree") && values.stream().anyMatch(isNoKeyName));
  }
}
