package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.NOTHING;
import static dev.espalier.processor.ir.Statements.clear;
import static dev.espalier.processor.ir.Statements.is;
import static dev.espalier.processor.ir.Statements.isClear;
import static dev.espalier.processor.ir.Statements.put;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.not;
import static dev.espalier.processor.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Inherited;
import dev.espalier.processor.ir.Local;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Occurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Notes which actions have been tried. An action has two marks, both set when it starts:
 * <i>tried</i>, and <i>fresh</i>, which lasts until the owner's tick is settled.
 *
 * <p>Nested reactive nodes share one pair of marks for an action, which the outermost owns. Only
 * the node that runs a later child cares whether the action was tried, and there is at most one
 * such node: those above it run the action's own branch, and those beneath it are idle.
 */
final class Marks {
  /** Clearing this many words costs about as much as a test that the processor guesses wrong. */
  private static final int MIN_WORDS_IN_A_BUNDLE = 8;

  private final Occurrence owner;
  private final Inventory inventory;
  private final List<Slot> tried = new ArrayList<>();
  private final List<Slot> fresh = new ArrayList<>();
  private final Map<Integer, Routine> firstTries = new HashMap<>();
  private int count;
  private @Nullable Slot unsettled;

  Marks(Occurrence owner, Inventory inventory) {
    this.owner = owner;
    this.inventory = inventory;
  }

  /** The number of a new pair of marks. All come before any code is asked for. */
  int add() {
    return count++;
  }

  /** Sets both marks, and tells whether the action had not been tried. */
  Expr isFirstTry(int mark) {
    return firstTries
        .computeIfAbsent(mark / Slot.MAX_WIDTH, this::firstTry)
        .invoke(binary(literal(1), "<<", literal(mark % Slot.MAX_WIDTH)));
  }

  private Routine firstTry(int word) {
    Slot anyFresh = unsettled();
    Local action = new Local("action", TypeName.INT);
    Local untried = new Local("untried", TypeName.BOOLEAN);
    Stmt body =
        new Stmt.Let(
            untried,
            binary(binary(ref(tried.get(word)), "&", ref(action)), "==", literal(0)),
            seq(
                new Stmt.Include(tried.get(word), ref(action)),
                new Stmt.Include(fresh.get(word), ref(action)),
                fresh.size() == 1 ? NOTHING : put(bundle(anyFresh, word / bundleWords(), true)),
                // The halt of the whole tree comes next, and has an order of its own.
                new Stmt.Return(binary(ref(untried), "&&", isClear(Inherited.HALT_REQUESTED)))));
    return inventory.add(
        Routine.of(inventory.names.method("isFirstTryIn", owner), TypeName.BOOLEAN, body, action));
  }

  /** Leaves only those tried, from the first mark to the last, that started in this tick. */
  Stmt keepFresh(int first, int last) {
    unsettled();
    List<Stmt> code = new ArrayList<>();
    for (int word = first / Slot.MAX_WIDTH; word <= last / Slot.MAX_WIDTH; word++) {
      int offset = word * Slot.MAX_WIDTH;
      int mask = lowBits(last + 1 - offset) & ~lowBits(first - offset);
      Slot slot = tried.get(word);
      Expr kept = ref(fresh.get(word));
      if (mask != lowBits(slot.width())) {
        Expr others = binary(ref(slot), "&", literal(lowBits(slot.width()) & ~mask));
        kept = binary(others, "|", binary(kept, "&", literal(mask)));
      }
      code.add(new Stmt.Store(slot, kept));
    }
    return seq(code);
  }

  /** Ends the owner's tick: nothing is fresh any more. */
  Stmt settle() {
    Slot anyFresh = unsettled();
    if (fresh.size() == 1) {
      return clear(anyFresh);
    }
    List<Stmt> code = new ArrayList<>();
    for (int first = 0; first < fresh.size(); first += bundleWords()) {
      Stmt expire =
          put(
              fresh.subList(first, Math.min(fresh.size(), first + bundleWords())).stream()
                  .map(slot -> slot.at(0))
                  .toList());
      code.add(
          anyFresh.width() == 1
              ? expire
              : when(not(is(bundle(anyFresh, first / bundleWords(), false))), expire));
    }
    return seq(seq(code), clear(anyFresh));
  }

  /** A slot that is not zero while any mark is fresh. With many words, it tells which to clear. */
  Slot unsettled() {
    if (unsettled == null) {
      if (count > Slot.MAX_WIDTH) {
        unsettled = slot("unsettled", (words() - 1) / bundleWords() + 1);
      }
      addWords(fresh, "fresh");
      addWords(tried, "tried");
      unsettled = Objects.requireNonNullElse(unsettled, fresh.get(0));
    }
    return unsettled;
  }

  private static Slot.Bits bundle(Slot unsettled, int bundle, boolean isFresh) {
    return unsettled.width() == 1
        ? unsettled.at(isFresh ? 1 : 0)
        : unsettled.bit(bundle, unsettled.name() + "_" + bundle, isFresh);
  }

  private int words() {
    return (count - 1) / Slot.MAX_WIDTH + 1;
  }

  private int bundleWords() {
    return Math.max(MIN_WORDS_IN_A_BUNDLE, (int) Math.ceil(Math.sqrt(words())));
  }

  private void addWords(List<Slot> words, String role) {
    for (int left = count; left > 0; left -= Slot.MAX_WIDTH) {
      words.add(slot(role, left));
    }
  }

  private Slot slot(String role, int bits) {
    return inventory.slot(owner, role, lowBits(bits), Slot.Lifetime.ACTIVATION);
  }

  /** As many ones as fit a slot, up to this count. */
  private static int lowBits(int count) {
    return (int) ((1L << Math.max(0, Math.min(count, Slot.MAX_WIDTH))) - 1);
  }
}
