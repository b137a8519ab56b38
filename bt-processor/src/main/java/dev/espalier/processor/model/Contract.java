package dev.espalier.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a leaf or a tree asks the processor to prove.
 *
 * @param resources the names in {@code uses}, without "this"
 * @param self the receiver, if it is itself a resource
 * @param maxMicros the time budget, or {@link #NO_BUDGET}
 * @param declared where the method is written, if its source is at hand
 */
public record Contract(
    List<Guard> guards,
    List<String> resources,
    @Nullable Expr self,
    long maxMicros,
    @Nullable Origin declared) {
  public static final long NO_BUDGET = -1;

  public static final Contract NONE = budget(NO_BUDGET);

  /**
   * One name in {@code onlyIf} or {@code unless}.
   *
   * @param call the call of that condition
   * @param wanted what it must have given
   */
  public record Guard(String name, Expr call, boolean wanted) {
    /** As it is written. */
    public String written() {
      return (wanted ? "onlyIf" : "unless") + " = \"" + name + '"';
    }
  }

  public static Contract budget(long maxMicros) {
    return new Contract(List.of(), List.of(), null, maxMicros, null);
  }

  public boolean usesResources() {
    return self != null || !resources.isEmpty();
  }
}
