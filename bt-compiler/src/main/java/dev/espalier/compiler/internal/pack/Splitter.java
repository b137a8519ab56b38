package dev.espalier.compiler.internal.pack;

import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.CodeSize;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts methods that are still too large, which come from nodes with many children. */
final class Splitter {
  /** HotSpot compiles no method of over 8,000 bytes, and has a like budget for what it inlines. */
  private static final int MAX_BYTES = 2400;

  /** Less code than this is not worth the call that would replace it. */
  private static final int MIN_BYTES = 150;

  /** The codes by which a part reports a jump lie above those of {@code CompiledTree.encode}. */
  private static final int FIRST_JUMP_CODE = 8;

  private static final Expr CARRY_ON = literal(-1);

  private static final String DECODE = "decode";

  private final String name;
  private final TypeName type;
  private final List<Routine> parts = new ArrayList<>();

  private Splitter(Routine routine) {
    name = routine.name();
    type = routine.returns();
  }

  static Program split(Program program) {
    return program.withRoutines(
        program.routines().stream().flatMap(routine -> split(routine).stream()).toList());
  }

  /** The routine, and then the parts that were cut out of it. */
  static List<Routine> split(Routine routine) {
    Splitter splitter = new Splitter(routine);
    Stmt body = splitter.fit(routine.body());
    splitter.parts.add(
        0, splitter.parts.isEmpty() ? routine : routine.withBody(Simplifier.simplify(body)));
    return splitter.parts;
  }

  private Stmt fit(Stmt code) {
    int bytes = CodeSize.of(code);
    if (bytes <= MAX_BYTES) {
      return code;
    } else if (code instanceof Stmt.Switch choice && choice.cases().size() > 2) {
      // As many cases as fit a method on average, rounded down to a power of two.
      int fitting = (int) ((long) MAX_BYTES * choice.cases().size() / bytes);
      int bits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(Math.max(2, fitting));
      return fit(grouped(choice, bits));
    }
    Stmt fitted = code.map(this::fit);
    if (fitted instanceof Stmt.Seq) {
      return inRuns(fitted);
    } else if (CodeSize.of(fitted) <= MAX_BYTES) {
      return fitted;
    }
    return fitted.map(inner -> CodeSize.of(inner) > MIN_BYTES ? outline(inner) : inner);
  }

  private Stmt grouped(Stmt.Switch choice, int bits) {
    List<Stmt> cases = choice.cases();
    List<Stmt> groups = new ArrayList<>();
    for (int first = 0; first < cases.size(); first += 1 << bits) {
      List<Stmt> group = cases.subList(first, Math.min(cases.size(), first + (1 << bits)));
      groups.add(
          outline(
              fit(
                  new Stmt.Switch(
                      choice.subject(), choice.first() + first, group, choice.names()))));
    }
    return new Stmt.Switch(
        binary(choice.subject(), ">>", literal(bits)), choice.first() >> bits, groups);
  }

  /** Moves runs of statements into methods until the calls to them fit. */
  private Stmt inRuns(Stmt code) {
    if (CodeSize.of(code) <= MAX_BYTES) {
      return code;
    }
    List<Stmt> calls = new ArrayList<>();
    List<Stmt> run = new ArrayList<>();
    int bytes = 0;
    for (Stmt part : code.parts()) {
      int size = CodeSize.of(part);
      if (bytes > 0 && bytes + size > MAX_BYTES) {
        calls.add(outlineUnlessShort(run, bytes));
        run.clear();
        bytes = 0;
      }
      run.add(part);
      bytes += size;
    }
    calls.add(outlineUnlessShort(run, bytes));
    return inRuns(Statements.seq(calls));
  }

  private Stmt outlineUnlessShort(List<Stmt> run, int bytes) {
    return bytes > MIN_BYTES ? outline(Statements.seq(run)) : Statements.seq(run);
  }

  /** Moves code into a method, which reports each jump out of it by a code. */
  private Stmt outline(Stmt code) {

    Set<Local> declared = new HashSet<>();
    Set<Local> free = new LinkedHashSet<>();
    code.walk(
        statement -> {
          if (statement instanceof Stmt.Let let) {
            declared.add(let.local());
          }
        },
        expr -> {
          if (expr instanceof Expr.Ref ref
              && ref.symbol() instanceof Local local
              && !declared.contains(local)) {
            free.add(local);
          }
        });
    Flow flow = Flow.of(code);
    Map<Stmt, Stmt> reports = new HashMap<>();
    Map<Expr, Stmt> jumps = new LinkedHashMap<>();
    for (Stmt.Jump jump : flow.waysOut()) {
      if (!(jump instanceof Stmt.Return)) {
        Expr jumpCode = literal(FIRST_JUMP_CODE + jumps.size());
        reports.put(jump, new Stmt.Return(jumpCode));
        jumps.put(jumpCode, jump);
      }
    }
    String partName = name + "_" + (parts.size() + 1);
    Local exit = new Local("exit" + (parts.size() + 1), TypeName.INT);
    boolean returns = flow.jumps().stream().anyMatch(Stmt.Return.class::isInstance);
    boolean reportsNothing = jumps.isEmpty() && !returns && flow.completes();

    if (jumps.isEmpty() && !flow.completes() && !type.equals(TypeName.VOID)) {
      return new Stmt.Return(add(partName, type, code, free));
    } else if (reportsNothing) {
      return Statements.run(add(partName, TypeName.VOID, code, free));
    }
    Stmt body =
        Simplifier.simplify(Statements.seq(replace(code, reports), new Stmt.Return(CARRY_ON)));
    Expr invocation = add(partName, TypeName.INT, body, free);
    return Statements.block(
        "part" + parts.size(),
        done -> {
          Map<Expr, Stmt> all = new LinkedHashMap<>();
          if (flow.completes()) {
            all.put(CARRY_ON, done);
          }
          all.putAll(jumps);
          if (returns) {
            all.put(ref(exit), new Stmt.Return(call(null, DECODE, ref(exit))));
          }
          return dispatch(exit, invocation, all);
        });
  }

  private Expr add(String partName, TypeName returns, Stmt body, Set<Local> parameters) {
    Routine part = Routine.of(partName, returns, body, parameters.toArray(new Local[0]));
    parts.add(part);
    return part.invoke(parameters.stream().map(Expr::ref).toArray(Expr[]::new));
  }

  /** Takes the jump for the code that a part returns. The last jump needs no test. */
  private static Stmt dispatch(Local exit, Expr call, Map<Expr, Stmt> jumps) {
    List<Stmt> tests = new ArrayList<>();
    jumps.forEach(
        (code, jump) ->
            tests.add(
                tests.size() == jumps.size() - 1
                    ? jump
                    : Statements.when(binary(ref(exit), "==", code), jump)));
    return new Stmt.Let(exit, call, Statements.seq(tests));
  }

  private static Stmt replace(Stmt code, Map<Stmt, Stmt> jumps) {
    if (code instanceof Stmt.Return exit) {
      return new Stmt.Return(
          exit.value() instanceof Expr.Call call
                  && call.target() == null
                  && call.method().equals(DECODE)
              ? call.arguments().get(0)
              : call(null, "encode", exit.value()));
    }
    return code instanceof Stmt.Jump
        ? jumps.getOrDefault(code, code)
        : code.map(inner -> replace(inner, jumps));
  }
}
