package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Operation;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replaces slots by bits of {@code int} fields. Each word gets one method that holds its clean-ups
 * in order, so a halt of any subtree is a mask test, and each hook is written once.
 */
public final class Packer {
  /** A halt of more words than this becomes a method, which all its uses share. */
  private static final int MAX_INLINE_WORDS = 2;

  private final Lowered lowered;
  private final Layout layout;
  private final Words words;
  private final List<Routine> routines = new ArrayList<>();
  private final Map<List<Integer>, Stmt> halts = new HashMap<>();
  private final Map<List<Integer>, Expr> rangeMasks = new HashMap<>();

  private Packer(Lowered lowered) {
    this.lowered = lowered;
    layout = new Layout(lowered.schema().slots());
    words = new Words(layout);
  }

  /** The program as it is emitted: packed, simplified and split. */
  public static Program pack(Lowered lowered) {
    return Splitter.split(Simplifier.simplify(new Packer(lowered).program()));
  }

  private Program program() {
    Program program = lowered.program();
    List<Routine> all = new ArrayList<>();
    for (Routine routine : program.routines()) {
      boolean isRoot = routine.name().equals(program.root());
      all.add(
          (isRoot ? routine.withBody(withoutFirstCheckpoint(routine.body())) : routine)
              .map(this::pack));
    }
    for (int word = 0; word < layout.words(); word++) {
      if (hasCleanUp(layout.in(word))) {
        all.add(haltRoutine(word));
      }
    }
    all.addAll(routines);
    List<Field> fields = Stream.concat(words.fields().stream(), program.fields().stream()).toList();
    List<Constant> constants =
        Stream.concat(words.constants().stream(), program.constants().stream()).toList();
    return new Program(program.root(), List.copyOf(all), fields, constants);
  }

  private Routine haltRoutine(int word) {
    Local mask = new Local("mask", TypeName.INT);
    List<Stmt> body = new ArrayList<>();
    for (Layout.Place place : layout.in(word)) {
      Stmt cleanUp = lowered.cleanUps().get(place.slot());
      if (cleanUp != null) {
        Expr flag = words.mask(place.slot());
        Expr due = binary(binary(words.word(word), "&", ref(mask)), "&", flag);
        body.add(
            Statements.when(binary(due, "!=", literal(0)), words.clear(word, flag), pack(cleanUp)));
      }
    }
    body.add(words.clear(word, ref(mask)));
    return Routine.of(haltName(word), TypeName.VOID, Statements.seq(body), mask);
  }

  private String haltName(int word) {
    return "halt" + words.suffix(word);
  }

  private Stmt pack(Stmt code) {
    if (code instanceof Stmt.Put put) {
      return words.put(put.bits());
    } else if (code instanceof Stmt.Store store) {
      return words.store(store.slot(), pack(store.value()));

    } else if (code instanceof Stmt.Increment increment) {
      return words.increment(increment.slot());
    } else if (code instanceof Stmt.Clear clear) {
      Map<Integer, List<Layout.Place>> places =
          layout.between(clear.firstOwner(), clear.lastOwner(), clear.lifetime());
      return range(clear.name(), places, false);
    } else if (code instanceof Stmt.Halt halt) {
      return halts.computeIfAbsent(List.of(halt.firstOwner(), halt.lastOwner()), key -> halt(halt));
    }
    return code.map(this::pack, this::pack);
  }

  private Expr pack(Expr expr) {
    boolean isNegated = expr instanceof Expr.Prefix not && not.operator().equals("!");
    Symbol symbol =
        (isNegated ? ((Expr.Prefix) expr).operand() : expr) instanceof Expr.Ref ref
            ? ref.symbol()
            : null;
    if (symbol instanceof Slot.Match match) {
      return words.test(match.bits(), isNegated);
    } else if (symbol instanceof Operation operation) {
      return isNegated ? Expr.not(pack(operation.java())) : pack(operation.java());
    }
    return symbol instanceof Slot slot ? words.read(slot) : expr.mapOperands(this::pack);
  }

  private Stmt halt(Stmt.Halt halt) {
    Map<Integer, List<Layout.Place>> places =
        layout.between(halt.firstOwner(), halt.lastOwner(), Lifetime.ACTIVATION);
    Stmt code = range(halt.name(), places, true);
    if (places.size() <= MAX_INLINE_WORDS) {
      return code;
    }
    Routine routine =
        Routine.of("halt" + halt.firstOwner() + "To" + halt.lastOwner(), TypeName.VOID, code);
    routines.add(routine);
    return Statements.run(routine.invoke());
  }

  private Stmt range(String name, Map<Integer, List<Layout.Place>> places, boolean cleansUp) {
    List<Stmt> code = new ArrayList<>();
    places.forEach(
        (word, inWord) -> {
          boolean callsHooks = cleansUp && hasCleanUp(inWord);
          if (!callsHooks && layout.fill(word, inWord)) {
            code.add(words.zero(word));
            return;
          }
          int bits = inWord.stream().mapToInt(Layout.Place::mask).sum();
          Expr mask =
              inWord.size() == 1
                  ? words.mask(inWord.get(0).slot())
                  : rangeMasks.computeIfAbsent(
                      List.of(word, bits),
                      key -> words.mask(places.size() == 1 ? name : name + "_" + word, word, bits));
          Expr anyDue = binary(binary(words.word(word), "&", mask), "!=", literal(0));
          Stmt hooks = Statements.when(anyDue, Statements.run(call(null, haltName(word), mask)));
          code.add(callsHooks ? hooks : words.clear(word, mask));
        });
    return Statements.seq(code);
  }

  private boolean hasCleanUp(List<Layout.Place> places) {
    return places.stream().anyMatch(place -> lowered.cleanUps().containsKey(place.slot()));
  }

  /** No leaf can have asked for a halt before the first is called. */
  private static Stmt withoutFirstCheckpoint(Stmt code) {
    if (code.equals(Statements.CHECKPOINT)) {
      return NOTHING;
    } else if (code instanceof Stmt.Block) {
      return code.map(Packer::withoutFirstCheckpoint);
    } else if (code instanceof Stmt.Join join) {
      return new Stmt.Join(join.label(), withoutFirstCheckpoint(join.body()), join.handler());
    } else if (code instanceof Stmt.Seq) {
      List<Stmt> parts = new ArrayList<>(code.parts());
      IntStream.range(0, parts.size())
          .filter(i -> !(parts.get(i) instanceof Stmt.Comment))
          .findFirst()
          .ifPresent(i -> parts.set(i, withoutFirstCheckpoint(parts.get(i))));
      return Statements.seq(parts);
    }
    return code;
  }
}
