package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.call;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Local;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the state and the methods that the rules ask for. */
public final class ProgramBuilder {
  /** A class holds some 18,000 methods. Beyond this many, code gets one only if it must. */
  private static final int MAX_OPTIONAL_METHODS = 4_000;

  private record Deferred(
      String name, Routine.Use use, Supplier<Stmt> body, List<Local> parameters) {}

  public final Names names = new Names();

  /** What a reset does besides clearing slots, in order. */
  public final List<Stmt> renewals = new ArrayList<>();

  private final NavigableMap<Integer, List<Slot>> slots = new TreeMap<>();
  private final List<Slot> cursors = new ArrayList<>();
  private final Map<Slot, Stmt> cleanUps = new HashMap<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Timer> timers = new ArrayList<>();
  private final Map<List<Object>, Slot> flags = new HashMap<>();
  private final List<Routine> routines = new ArrayList<>();
  private final Deque<Deferred> deferred = new ArrayDeque<>();
  private final Map<Stmt, Routine> changes = new HashMap<>();

  /** A slot for the numbers from 0 to {@code max}. */
  public Slot slot(Occurrence owner, String role, int max, Lifetime lifetime) {
    return add(new Slot(names.field(owner, role), owner.number(), role, max, false, lifetime));
  }

  /** The flag with this role, made on first use, which may be by another node. */
  public Slot flag(Occurrence owner, String role, Lifetime lifetime) {
    return flags.computeIfAbsent(
        List.of(owner, role),
        key -> add(new Slot(names.field(owner, role), owner.number(), role, 1, true, lifetime)));
  }

  /** One that lasts for the owner's activation. */
  public Slot flag(Occurrence owner, String role) {
    return flag(owner, role, Lifetime.ACTIVATION);
  }

  private Slot add(Slot slot) {
    slots.computeIfAbsent(slot.owner(), owner -> new ArrayList<>()).add(slot);
    return slot;
  }

  /** A slot that its region clears itself. */
  Slot cursor(String name, Occurrence owner, String role, int max, boolean isFlag) {
    Slot cursor = new Slot(name, owner.number(), role, max, isFlag, Lifetime.ACTIVATION);
    cursors.add(cursor);
    return cursor;
  }

  /** The slots that end with a node's activation, in the order in which they were made. */
  List<Slot> activation(Occurrence owner) {
    return slots.getOrDefault(owner.number(), List.of()).stream()
        .filter(slot -> slot.lifetime() == Lifetime.ACTIVATION)
        .toList();
  }

  /** Clears all slots of a lifetime, once every node has been lowered. */
  Stmt clearAll(Lifetime lifetime) {
    return seq(
        slots.values().stream()
            .flatMap(List::stream)
            .filter(slot -> slot.lifetime() == lifetime)
            .map(Statements::clear)
            .toList());
  }

  /** Has a halt run the code if the flag is set. An owner's clean-ups run in its slots' order. */
  public void onHalt(Slot flag, Stmt cleanUp) {
    cleanUps.put(flag, cleanUp);
  }

  @Nullable Stmt cleanUp(Slot flag) {
    return cleanUps.get(flag);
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

  public Routine add(Routine routine) {
    routines.add(routine);
    return routine;
  }

  /**
   * Calls a method whose body is asked for when all nodes have been lowered, and so have their
   * slots.
   */
  Stmt later(String name, Routine.Use use, Supplier<Stmt> body, Local... parameters) {
    deferred.add(new Deferred(name, use, body, List.of(parameters)));
    return run(call(null, name));
  }

  /** The method for code that runs only when something starts or ends. Equal code shares one. */
  Routine change(Supplier<String> name, TypeName returns, Stmt body, List<Local> parameters) {
    return changes.computeIfAbsent(
        body,
        key -> add(new Routine(name.get(), returns, parameters, body, Routine.Use.CHANGE, null)));
  }

  /** Whether {@link #change} would keep the class within its limits. */
  boolean hasRoomFor(Stmt body) {
    return changes.size() < MAX_OPTIONAL_METHODS || changes.containsKey(body);
  }

  /** Comes when all nodes have been lowered. Writing one method may ask for another. */
  void writeDeferred() {
    for (Deferred next = deferred.poll(); next != null; next = deferred.poll()) {
      add(new Routine(next.name, TypeName.VOID, next.parameters, next.body.get(), next.use, null));
    }
  }

  Lowered lowered(Occurrence tree, Routine root, Set<Slot> unused, List<Occurrence> handled) {
    List<Slot> all =
        Stream.concat(slots.values().stream().flatMap(List::stream), cursors.stream())
            .filter(slot -> !unused.contains(slot))
            .sorted(Comparator.comparingInt(Slot::owner))
            .toList();
    Schema schema = new Schema(tree.subtree(), all, fields, timers);
    return new Lowered(
        new Program(root.name(), routines, fields),
        schema,
        unused,
        handled.stream().map(Occurrence::number).toList());
  }
}
