package dev.espalier.compiler.internal.finding;

import dev.espalier.compiler.internal.model.Origin;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/**
 * One wording of a problem. The classes named {@code ...Messages} hold them all.
 *
 * @param what a format for what is wrong and why; its arguments are names, types, numbers and
 *     places
 * @param fix a format that goes on with the same arguments
 */
public record Message(Problem problem, String what, String fix) {
  public Finding at(Origin origin, Object... details) {
    return new Finding(
        problem, origin, String.format(Locale.ROOT, what + "\n  fix: " + fix, details), List.of());
  }

  /** The finding, as an exception for code that cannot go on. */
  public Rejection reject(Origin origin, Object... details) {
    return new Rejection(at(origin, details));
  }

  /** The same with another fix, which has arguments of its own. */
  public Message withFix(String other, Object... details) {
    return new Message(
        problem, what, String.format(Locale.ROOT, other, details).replace("%", "%%"));
  }

  /** The same with a question in the place of its fix, if one of the known names is near. */
  public Message suggesting(String written, Collection<String> known) {
    return Spelling.nearest(written, known)
        .map(name -> withFix("did you mean \"%s\"?", name))
        .orElse(this);
  }
}
