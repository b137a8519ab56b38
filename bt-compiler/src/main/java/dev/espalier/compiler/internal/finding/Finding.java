package dev.espalier.compiler.internal.finding;

import dev.espalier.compiler.internal.model.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One problem at one place.
 *
 * @param related other places whose {@code @SuppressWarnings} silences it too
 */
public record Finding(Problem problem, Origin origin, String text, List<Origin> related) {
  public Finding relatedTo(@Nullable Origin other) {
    return other == null
        ? this
        : new Finding(
            problem, origin, text, Stream.concat(related.stream(), Stream.of(other)).toList());
  }
}
