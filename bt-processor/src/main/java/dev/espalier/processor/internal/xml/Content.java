package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.xml.PortText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * What the values of a key or an expression can be.
 *
 * @param enums for each value that is a constant, the enums that it may be of
 */
record Content(Set<Trait> traits, Set<List<TypeElement>> enums) {
  static final Content NOTHING = of();
  static final Content TRUTH = of(Trait.NUMBER, Trait.PRINTS_REAL, Trait.TRUTH);
  static final Content COMPUTED = of(Trait.NUMBER, Trait.PRINTS_REAL, Trait.NOT_0_OR_1);
  static final Content ANY_TEXT =
      of(
          Trait.TEXT,
          Trait.WORDS,
          Trait.COMPUTED_TEXT,
          Trait.PRINTS_REAL,
          Trait.NOT_0_OR_1,
          Trait.FRACTION);

  /** Something that is true of at least one value. Text has those of the number that it spells. */
  enum Trait {
    NUMBER,
    TEXT,
    OBJECT,
    /** Text that spells no number. */
    WORDS,
    /** Text that is known only at run time. */
    COMPUTED_TEXT,
    TRUTH,
    NOT_0_OR_1,
    /** It may be no whole number. */
    FRACTION,
    /** It surely is none. */
    WRITTEN_FRACTION,
    /** BehaviorTree.CPP holds it as a whole number, and prints it so. */
    PRINTS_WHOLE,
    /** BehaviorTree.CPP holds it as a real, and prints it with six decimals. */
    PRINTS_REAL
  }

  static Content of(Trait... traits) {
    return new Content(Set.of(traits), Set.of());
  }

  static Content ofLiteral(Object literal) {
    if (literal instanceof String text) {
      Content spelled =
          PortText.real(text)
              .map(Content::ofLiteral)
              .or(() -> PortText.truth(text).map(truth -> TRUTH))
              .orElse(ANY_TEXT);
      return spelled.without(Trait.NUMBER, Trait.COMPUTED_TEXT).with(Trait.TEXT, true);
    } else if (literal instanceof Number number) {
      double value = number.doubleValue();
      return of(Trait.NUMBER, number instanceof Long ? Trait.PRINTS_WHOLE : Trait.PRINTS_REAL)
          .with(Trait.NOT_0_OR_1, value != 0 && value != 1)
          .with(Trait.FRACTION, value % 1 != 0 || Math.abs(value) >= 0x1p63)
          .with(Trait.WRITTEN_FRACTION, value % 1 != 0);
    }
    return TRUTH;
  }

  /** What a port or the application writes. */
  static Content of(TypeMirror type, PortTypes types) {
    Optional<TypeElement> asEnum = types.asEnum(type);
    if (asEnum.isPresent()) {
      return constantOf(List.of(asEnum.get()), Trait.PRINTS_WHOLE);
    } else if (!type.getKind().isPrimitive()) {
      return types.isText(type) ? ANY_TEXT : of(Trait.OBJECT);
    }
    Trait range = PortTypes.isBoolean(type) ? Trait.TRUTH : Trait.NOT_0_OR_1;
    return PortTypes.isReal(type)
        ? COMPUTED.with(Trait.FRACTION, true)
        : of(Trait.NUMBER, Trait.PRINTS_WHOLE, range);
  }

  static Content constantOf(List<TypeElement> enums, Trait printing) {
    return new Content(Set.of(printing, Trait.NOT_0_OR_1), Set.of(enums));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  boolean isNumeric() {
    return has(Trait.NUMBER) || !enums.isEmpty();
  }

  /** A key that is given numbers too holds its text as a number. */
  boolean isText() {
    return has(Trait.TEXT) && !isNumeric();
  }

  /** Whether BehaviorTree.CPP may hold it in several ways, which print differently. */
  boolean isAmbiguous() {
    return has(Trait.PRINTS_WHOLE) && has(Trait.PRINTS_REAL) && !isText();
  }

  Content or(Content other) {
    return new Content(union(traits, other.traits), union(enums, other.enums));
  }

  Content with(Trait trait, boolean holds) {
    return holds ? or(of(trait)) : this;
  }

  Content without(Trait... dropped) {
    Set<Trait> rest = new HashSet<>(traits);
    rest.removeAll(Set.of(dropped));
    return new Content(rest, enums);
  }

  /** Only how it is printed. */
  Content printing() {
    return NOTHING
        .with(Trait.PRINTS_WHOLE, has(Trait.PRINTS_WHOLE))
        .with(Trait.PRINTS_REAL, has(Trait.PRINTS_REAL));
  }

  /** The enums that all of its values fit; none if one is a plain number. */
  List<TypeElement> commonEnums() {
    if (has(Trait.NUMBER) || enums.isEmpty()) {
      return List.of();
    }
    List<TypeElement> common = new ArrayList<>(enums.iterator().next());
    enums.forEach(common::retainAll);
    return common;
  }

  private static <T> Set<T> union(Set<T> one, Set<T> other) {
    return one.containsAll(other)
        ? one
        : Stream.concat(one.stream(), other.stream()).collect(Collectors.toUnmodifiableSet());
  }
}
