package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Occurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Halts subtrees. A narrow one is swept by a mask. The halt of a wide one goes down only where
 * something can run, so that it costs the depth of a tree and not its size.
 *
 * <p>The wide halts are cases of one method, which is too large for the JIT to inline. Otherwise it
 * would copy them to every start that might take over, and have no budget left for the leaves.
 */
public final class Halts {
  /** A subtree with more nodes than this may spread over several words of state. */
  private static final int MAX_NARROW_SIZE = 24;

  private static final String METHOD = "haltPart";

  /** A case of the method. */
  private record Part(Constant number, Supplier<Stmt> code) {}

  private final ProgramBuilder program;
  private final Map<Occurrence, Supplier<Stmt>> shortCuts = new HashMap<>();
  private final Map<Occurrence, Stmt> calls = new HashMap<>();
  private final List<Part> parts = new ArrayList<>();
  private final Map<List<Integer>, Stmt> sweeps = new HashMap<>();

  Halts(ProgramBuilder program) {
    this.program = program;
  }

  /** Whether halting all of a subtree blindly would cost more than remembering which child runs. */
  public static boolean isWide(Occurrence at) {
    return at.node().size() > MAX_NARROW_SIZE;
  }

  /** Halts a subtree in which no tick has been cut short. */
  Stmt of(Occurrence at) {
    return isWide(at)
        ? calls.computeIfAbsent(at, key -> part(at, "subtree", () -> descend(at)))
        : sweep(at);
  }

  /** The same within a part, where a subtree that nothing else halts needs no case of its own. */
  public Stmt inPart(Occurrence at) {
    return isWide(at) && !calls.containsKey(at) ? descend(at) : of(at);
  }

  /** Calls code that is asked for only when all nodes have been lowered. */
  Stmt part(Occurrence at, String role, Supplier<Stmt> code) {
    Constant number = program.constant(at, role, parts.size());
    parts.add(new Part(number, code));
    return run(call(null, METHOD, ref(number)));
  }

  private Stmt descend(Occurrence at) {
    return seq(
        shortCuts.getOrDefault(at, () -> children(at, this::inPart)).get(),
        sweep(at, "own", at.number(), at.number()));
  }

  /** Halts a subtree in any state. */
  public Stmt sweep(Occurrence at) {
    return sweep(at, at);
  }

  /** Halts the siblings from the first to the last, in any state. */
  public Stmt sweep(Occurrence first, Occurrence last) {
    return sweep(
        first, first.equals(last) ? "state" : "onward", first.firstNumber(), last.number());
  }

  private Stmt sweep(Occurrence namesake, String role, int firstOwner, int lastOwner) {
    return sweeps.computeIfAbsent(
        List.of(firstOwner, lastOwner),
        key -> new Stmt.Halt(program.names.constant(namesake, role), firstOwner, lastOwner));
  }

  /** Gives a node that knows which of its children runs a faster way to halt them. */
  public void shortCut(Occurrence at, Supplier<Stmt> haltChildren) {
    shortCuts.put(at, haltChildren);
  }

  /** Halts a node's children in order, the wide ones by the given code. */
  public Stmt children(Occurrence at, Function<Occurrence, Stmt> haltWide) {
    List<Stmt> code = new ArrayList<>();
    Occurrence firstNarrow = null;
    for (Occurrence child : at.children()) {
      if (isWide(child)) {
        code.add(firstNarrow == null ? NOTHING : sweep(firstNarrow, at.child(child.index() - 1)));
        code.add(child.can(RUNNING) ? haltWide.apply(child) : NOTHING);
        firstNarrow = null;
      } else if (firstNarrow == null) {
        firstNarrow = child;
      }
    }
    return seq(seq(code), firstNarrow == null ? NOTHING : sweep(firstNarrow, at.lastChild()));
  }

  /** Comes last, because a node may be halted by code that was lowered before its own. */
  void writeMethod() {
    if (parts.isEmpty()) {
      return;
    }
    Local number = new Local("part", TypeName.INT);
    Stmt body =
        block(
            "halted",
            done -> {
              List<Stmt> cases = new ArrayList<>();
              // Writing a part may add another.
              while (cases.size() < parts.size()) {
                Part part = parts.get(cases.size());
                cases.add(seq(new Stmt.Comment(part.number().name()), part.code().get(), done));
              }
              return new Stmt.Switch(ref(number), 0, cases);
            });
    program.add(Routine.of(METHOD, TypeName.VOID, body, number));
  }
}
