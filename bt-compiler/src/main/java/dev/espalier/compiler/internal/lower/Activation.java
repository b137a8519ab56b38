package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.either;
import static dev.espalier.compiler.internal.ir.Statements.fault;
import static dev.espalier.compiler.internal.ir.Statements.negate;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Flow;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a long action's life in the cursor of its region, with its start and its ending out of
 * line.
 *
 * <p>The cursor has a value for each clean-up, which means that this one and all later ones are
 * due, and it moves on just before a clean-up runs. So whatever throws, a halt finds the ones that
 * are still due and none that has run.
 */
final class Activation {
  private static final Local ACTION = new Local("action", TypeName.INT);
  private static final Local RESULT = new Local("result", Library.STATUS);
  private static final Local NAME = new Local("name", ClassName.get(String.class));

  /**
   * @param afterResultToo whether any ending owes it, and not only a halt
   */
  record Duty(String name, Stmt code, boolean afterResultToo) {}

  private final NodeLowering site;
  private final ProgramBuilder program;
  private final Region region;
  private final List<Duty> duties;

  /** The cursor's value before each duty, and for running where no duty is left by then. */
  private final List<Integer> values = new ArrayList<>();

  private final int running;

  /**
   * Whether the cursor is set at the start. Otherwise it is set when the action returns RUNNING.
   */
  private boolean isEarly;

  /**
   * @param inStart how many of the first duties the start itself discharges
   */
  Activation(NodeLowering site, List<Duty> duties, int inStart) {
    this.site = site;
    this.duties = duties;
    program = site.lowering.program;
    region = site.region();
    running = region.number(site.at);
    for (int i = 0; i < Math.max(duties.size(), inStart + 1); i++) {
      values.add(
          i == inStart
              ? running
              : region.addValue(site.at, "owes" + Names.capitalized(duties.get(i).name)));
    }
    for (int first = 0; first < duties.size(); first++) {
      Stream<Stmt> due =
          IntStream.range(first, duties.size())
              .mapToObj(
                  i ->
                      seq(
                          moveTo(after(i)),
                          site.lowering.tracing.blaming(site.at, duties.get(i).code)));
      region.halts.owe(values.get(first), seq(due.toList()));
    }
  }

  /** In the start: makes all duties due. */
  Stmt owe() {
    return values.get(0) == running ? oweTheRest() : moveTo(values.get(0));
  }

  /** In the start: strikes off the duties that it discharges. */
  Stmt oweTheRest() {
    isEarly = region.isAlone(site.at);
    return isEarly ? region.moveTo(own()) : NOTHING;
  }

  /**
   * Starts the action unless it is running.
   *
   * @param start may return STOPPED or FAILURE
   * @param isPlain whether it has nothing in it that is this action's own
   */
  Stmt begin(Stmt passOver, Stmt start, boolean isPlain, Stmt whenRunning) {
    Stmt body = seq(start, new Stmt.Return(Inherited.result(RUNNING)));
    Stmt call;
    // A method for one action alone is worth its room only if it has something to keep out of line.
    if ((region.size() > 1 || !isPlain) && program.hasRoomFor(body)) {
      Supplier<String> name =
          () -> isPlain ? region.method("start", "start") : program.names.method("start", site.at);
      Expr result = invoke(name, body, Map.of(ACTION, region.value(running)));
      Set<Stmt.Jump> returns = Flow.of(body).jumps();
      call =
          block(
              site.stem() + "Started",
              started -> {
                Map<Expr, Stmt> cases = new LinkedHashMap<>();
                cases.put(Inherited.STOPPED, new Stmt.Return(Inherited.STOPPED));
                if (returns.contains(new Stmt.Return(Inherited.result(FAILURE)))) {
                  cases.put(Inherited.result(FAILURE), site.exit(FAILURE));
                }
                cases.put(Inherited.result(RUNNING), started);
                return new Stmt.Dispatch(site.status(), result, cases);
              });
    } else {
      call = inPlace(start, Map.of());
    }
    // A start begins with a checkpoint, which so serves an action that carries on, too.
    return either(
        binary(negate(region.holds(site.at)), "||", Inherited.HALT_REQUESTED),
        seq(passOver, site.lowering.change(site.at, "starts", null), call),
        whenRunning);
  }

  /** For the result RUNNING. */
  Stmt carryOn() {
    return seq(isEarly ? NOTHING : region.keep(site.at), site.exit(RUNNING));
  }

  /** Ends the action with any other result. The release comes before the duties. */
  Stmt end(Local status, boolean mayBeNull, Stmt release) {
    List<Stmt> code = new ArrayList<>();
    List<Integer> due =
        IntStream.range(0, duties.size())
            .filter(i -> duties.get(i).afterResultToo)
            .boxed()
            .toList();
    for (int i = 0; i < due.size(); i++) {
      code.add(
          seq(
              moveTo(i + 1 < due.size() ? values.get(due.get(i + 1)) : 0),
              duties.get(due.get(i)).code));
    }
    boolean isPlain = due.isEmpty() && release.isEmpty();
    Expr name = isPlain ? ref(NAME) : site.name();
    Stmt check =
        mayBeNull
            ? when(binary(ref(RESULT), "==", literal(null)), fault("returnedNull", name))
            : NOTHING;
    Stmt ending = seq(release, due.isEmpty() ? region.leave(site.at, own()) : seq(code));
    Stmt body = seq(check, ending, new Stmt.Return(ref(RESULT)));
    Map<Local, Expr> arguments =
        Map.of(ACTION, region.value(running), RESULT, ref(status), NAME, site.name());
    if ((isPlain && region.size() == 1) || !program.hasRoomFor(body)) {
      return seq(inPlace(seq(check, ending), arguments), site.decided(ref(status)));
    }
    return site.decided(
        invoke(
            () -> isPlain ? region.method("end", "end") : program.names.method("end", site.at),
            body,
            arguments));
  }

  /** The position, as the methods that several may share know it. */
  private Expr own() {
    return region.size() == 1 ? region.value(running) : ref(ACTION);
  }

  private int after(int duty) {
    return duty + 1 < duties.size() ? values.get(duty + 1) : 0;
  }

  private Stmt moveTo(int value) {
    return region.moveTo(region.value(value));
  }

  private Expr invoke(Supplier<String> name, Stmt body, Map<Local, Expr> arguments) {
    List<Symbol> used = body.symbols();
    List<Local> parameters = Stream.of(ACTION, RESULT, NAME).filter(used::contains).toList();
    return program
        .change(name, Library.STATUS, body, parameters)
        .invoke(parameters.stream().map(arguments::get).toArray(Expr[]::new));
  }

  /** The code of such a method, where it would be called. */
  private Stmt inPlace(Stmt code, Map<Local, Expr> arguments) {
    if (code.equals(new Stmt.Return(Inherited.result(FAILURE)))) {
      return site.exit(FAILURE);
    }
    return code.map(inner -> inPlace(inner, arguments), expr -> inPlace(expr, arguments));
  }

  private Expr inPlace(Expr expr, Map<Local, Expr> arguments) {
    if (expr instanceof Expr.Ref ref && ref.symbol() instanceof Local local) {
      return local.equals(ACTION) ? region.value(running) : arguments.getOrDefault(local, expr);
    }
    return expr.mapOperands(operand -> inPlace(operand, arguments));
  }
}
