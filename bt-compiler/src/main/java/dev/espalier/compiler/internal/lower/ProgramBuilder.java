package dev.espalier.compiler.internal.lower;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Schema;
import dev.espalier.compiler.internal.ir.Slot;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.ir.Timer;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the state and the methods that the rules ask for. */
public final class ProgramBuilder {
  public final Names names = new Names();

  /** What a reset does besides clearing slots, in order. */
  public final List<Stmt> renewals = new ArrayList<>();

  private final List<Slot> slots = new ArrayList<>();
  private final Map<Slot, Stmt> cleanUps = new HashMap<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Timer> timers = new ArrayList<>();
  private final Map<List<Object>, Slot> flags = new HashMap<>();
  private final List<Constant> constants = new ArrayList<>();
  private final List<Routine> routines = new ArrayList<>();

  /** A slot for the numbers from 0 to {@code max}. */
  public Slot slot(Occurrence owner, String role, int max, Lifetime lifetime) {
    int width = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(max));
    Slot slot = new Slot(names.constant(owner, role), owner.number(), role, width, lifetime);
    slots.add(slot);
    return slot;
  }

  /** The activation's flag with this role, made on first use, which may be by another node. */
  Slot flag(Occurrence owner, String role) {
    return flags.computeIfAbsent(
        List.of(owner, role), key -> slot(owner, role, 1, Lifetime.ACTIVATION));
  }

  /** Has a halt run the code if the flag is set. An owner's clean-ups run in its slots' order. */
  public void onHalt(Slot flag, Stmt cleanUp) {
    cleanUps.put(flag, cleanUp);
  }

  /** One with an initializer is final. */
  public Field field(
      Occurrence owner, String role, TypeName type, Lifetime lifetime, @Nullable Expr initializer) {
    String name = names.field(owner, role);
    boolean isFinal = initializer != null;
    return add(new Field(name, owner.number(), role, type, lifetime, initializer, isFinal));
  }

  /** A field whose value is made with the tree, and again by each reset. */
  Field remadeField(Occurrence owner, String role, TypeName type, Expr value) {
    String name = names.field(owner, role);
    Field field = add(new Field(name, owner.number(), role, type, Lifetime.KEPT, value, false));
    renewals.add(Statements.assign(field, value));
    return field;
  }

  private Field add(Field field) {
    fields.add(field);
    return field;
  }

  public Timer add(Timer timer) {
    timers.add(timer);
    return timer;
  }

  Constant constant(Occurrence owner, String role, int value) {
    Constant constant = new Constant(names.constant(owner, role), value);
    constants.add(constant);
    return constant;
  }

  public Routine add(Routine routine) {
    routines.add(routine);
    return routine;
  }

  /** With the root first and each method before those that it calls, as a reader wants them. */
  Lowered lowered(Occurrence tree, Routine root, List<Occurrence> handled) {
    List<Routine> topDown = new ArrayList<>(routines);
    Collections.reverse(topDown);
    slots.sort(Comparator.comparingInt(Slot::owner));
    Program program = new Program(root.name(), topDown, fields, constants);
    Schema schema = new Schema(tree.subtree(), slots, fields, timers);
    return new Lowered(
        program, schema, cleanUps, handled.stream().map(Occurrence::number).toList());
  }
}
