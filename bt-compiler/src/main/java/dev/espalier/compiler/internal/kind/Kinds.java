package dev.espalier.compiler.internal.kind;

import dev.espalier.compiler.internal.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the kinds of node. */
public final class Kinds {
  /** Of two that share an element of XML, the one that it means by default comes first. */
  public static final List<Kind> ALL =
      Stream.<Kind[]>of(
              Call.values(),
              Answer.values(),
              Chain.values(),
              TryCatch.values(),
              Reactive.values(),
              Sweep.values(),
              AnyOrder.values(),
              Branch.values(),
              Selection.values(),
              WeightedChoice.values(),
              Parallel.values(),
              Mapping.values(),
              Loop.values(),
              ItemWalk.values(),
              Timed.values(),
              Gate.values(),
              CleanUp.values())
          .flatMap(Stream::of)
          .toList();

  private static final Map<String, Kind> BY_WORD =
      ALL.stream().collect(Collectors.toMap(kind -> kind.traits().word(), kind -> kind));

  private Kinds() {}

  public static Optional<Kind> named(String word) {
    return Optional.ofNullable(BY_WORD.get(word));
  }
}
