package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes tests and updates of slots as arithmetic on their words, with named masks. */
final class Words {
  /** Each name takes room in the class file, and nobody reads a tree that has more. */
  private static final int MAX_NAMED_MASKS = 2000;

  private record Mask(int word, Constant constant) {}

  private final Layout layout;
  private final List<Field> fields;
  private final Map<String, Mask> constants = new LinkedHashMap<>();

  Words(Layout layout) {
    this.layout = layout;
    fields =
        IntStream.range(0, layout.words())
            .mapToObj(word -> new Field(Inherited.STATE.name() + suffix(word), TypeName.INT, null))
            .toList();
  }

  /** The first word is inherited. */
  List<Field> fields() {
    return fields.subList(1, fields.size());
  }

  List<Constant> constants() {
    return constants.values().stream()
        .sorted(
            Comparator.comparingInt(Mask::word).thenComparingInt(mask -> mask.constant().value()))
        .map(Mask::constant)
        .toList();
  }

  /** Tells apart the members of several words. */
  String suffix(int word) {
    return word == 0 ? "" : String.valueOf(word);
  }

  Expr word(int word) {
    return ref(fields.get(word));
  }

  Expr mask(String name, int word, int value) {
    if (name.equals(Inherited.HALT_REQUESTED.name())) {
      return ref(new Symbol.Name(name));
    } else if (constants.size() >= MAX_NAMED_MASKS && !constants.containsKey(name)) {
      return literal(value);
    }
    Mask mask = constants.computeIfAbsent(name, key -> new Mask(word, new Constant(name, value)));
    return ref(mask.constant());
  }

  Expr mask(Slot slot) {
    return mask(slot.name(), layout.of(slot).word(), layout.of(slot).mask());
  }

  /** The slot as a number. */
  Expr read(Slot slot) {
    Layout.Place place = layout.of(slot);
    if (fillsWord(place)) {
      return word(place.word());
    }
    return shifted(binary(word(place.word()), "&", mask(slot)), ">>", place.shift());
  }

  /** Whether all the bits have their values, or, if negated, any has not. */
  Expr test(List<Slot.Bits> bits, boolean negated) {
    List<Expr> tests = new ArrayList<>();
    for (List<Slot.Bits> group : byWord(bits).values()) {
      Expr word = word(layout.of(group.get(0).slot()).word());
      tests.add(
          group.equals(List.of(Inherited.HALT_REQUESTED.at(0)))
              ? binary(word, negated ? "<" : ">=", literal(0))
              : binary(binary(word, "&", masks(group)), negated ? "!=" : "==", values(group)));
    }
    return joined(tests, negated ? "||" : "&&");
  }

  Stmt put(List<Slot.Bits> bits) {
    List<Stmt> updates = new ArrayList<>();
    byWord(bits)
        .forEach(
            (word, group) -> {
              List<Slot.Bits> cleared = group.stream().filter(b -> b.value() != b.mask()).toList();
              if (cleared.isEmpty()) {
                updates.add(update(word, "|=", values(group)));
              } else if (group.equals(List.of(group.get(0).slot().at(0)))
                  && fillsWord(layout.of(group.get(0).slot()))) {
                updates.add(zero(word));
              } else if (group.stream().allMatch(b -> b.value() == 0)) {
                updates.add(clear(word, masks(group)));
              } else {
                updates.add(replace(word, masks(cleared), values(group)));
              }
            });
    return Statements.seq(updates);
  }

  Stmt store(Slot slot, Expr value) {
    Layout.Place place = layout.of(slot);
    if (fillsWord(place)) {
      return update(place.word(), "=", value);
    }
    return replace(place.word(), mask(slot), shifted(value, "<<", place.shift()));
  }

  Stmt increment(Slot slot) {
    Layout.Place place = layout.of(slot);
    return update(place.word(), "+=", shifted(literal(1), "<<", place.shift()));
  }

  Stmt clear(int word, Expr mask) {
    return update(word, "&=", new Expr.Prefix("~", mask));
  }

  Stmt zero(int word) {
    return update(word, "=", literal(0));
  }

  private boolean fillsWord(Layout.Place place) {
    return layout.fill(place.word(), List.of(place));
  }

  private Stmt replace(int word, Expr mask, Expr value) {
    return update(
        word, "=", binary(binary(word(word), "&", new Expr.Prefix("~", mask)), "|", value));
  }

  private Stmt update(int word, String operator, Expr value) {
    return Statements.run(binary(word(word), operator, value));
  }

  private Map<Integer, List<Slot.Bits>> byWord(List<Slot.Bits> bits) {
    return bits.stream()
        .collect(
            Collectors.groupingBy(
                b -> layout.of(b.slot()).word(), TreeMap::new, Collectors.toList()));
  }

  private Expr masks(List<Slot.Bits> group) {
    return joined(group.stream().map(this::maskOf).toList(), "|");
  }

  private Expr maskOf(Slot.Bits bits) {
    Layout.Place place = layout.of(bits.slot());
    return mask(bits.name(), place.word(), bits.mask() << place.shift());
  }

  private Expr values(List<Slot.Bits> group) {
    List<Expr> values = new ArrayList<>();
    for (Slot.Bits bits : group.stream().filter(each -> each.value() != 0).toList()) {
      Expr value = shifted(literal(bits.value()), "<<", layout.of(bits.slot()).shift());
      values.add(bits.value() == bits.mask() ? maskOf(bits) : value);
    }
    return values.isEmpty() ? literal(0) : joined(values, "|");
  }

  private static Expr shifted(Expr value, String operator, int shift) {
    return shift == 0 ? value : binary(value, operator, literal(shift));
  }

  private static Expr joined(List<Expr> operands, String operator) {
    return operands.stream().reduce((left, right) -> binary(left, operator, right)).orElseThrow();
  }
}
