package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.CHECKPOINT;
import static dev.espalier.compiler.internal.ir.Statements.NOTHING;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Claim;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The halt-first rule: what each action has to halt just before it starts. */
public final class Takeovers {
  private final ProgramBuilder program;
  private final Halts halts;
  private final Tracing tracing;
  private final Exclusions exclusions;
  private final Map<Occurrence, ReactiveState> reactives = new HashMap<>();
  private final Map<Occurrence, List<Claim>> claimsOf = new HashMap<>();
  private final Map<List<Object>, Routine> methods = new HashMap<>();

  Takeovers(TreeModel tree, ProgramBuilder program, Halts halts, Tracing tracing) {
    this.program = program;
    this.halts = halts;
    this.tracing = tracing;
    exclusions = new Exclusions(tree, program, halts, this::of);
    for (Claim claim : tree.haltFirst() ? tree.root().claims() : List.<Claim>of()) {
      claimsOf.computeIfAbsent(claim.action(), key -> new ArrayList<>()).add(claim);
      if (claim.alsoInHalts()) {
        of(claim.reactive()).watch(claim.branch().index());
      }
    }
  }

  public ReactiveState of(Occurrence at) {
    ReactiveState reactive = reactives.get(at);
    if (reactive == null) {
      Occurrence parent = at.parent();
      ReactiveState above = parent != null && parent.traits().isReactive() ? of(parent) : null;
      reactive = new ReactiveState(at, above, program, halts);
      reactives.put(at, reactive);
    }
    return reactive;
  }

  /** What comes before an action starts. It gives up if a halt has been requested. */
  public Stmt beforeStart(Occurrence action) {
    List<Claim> claims = claimsOf.getOrDefault(action, List.of());
    List<Stmt> code = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= claims.size(); next++) {
      if (next == claims.size() || !goTogether(claims.get(next - 1), claims.get(next))) {
        Claim claim = claims.get(first);
        Stmt halt =
            Catches.beyond(
                action, claim.reactive(), haltLater(claims.subList(first, next)), program);
        code.add(
            claim.alsoInHalts()
                ? of(claim.reactive()).ifEvaluating(claim.branch().index(), halt)
                : halt);
        first = next;
      }
    }
    Stmt takeOver = seq(seq(code), exclusions.beforeStart(action, claims));
    return seq(
        // The halt of the whole tree has an order of its own.
        takeOver.isEmpty() ? NOTHING : CHECKPOINT,
        takeOver,
        // A hook of a halted branch may have asked for that, too.
        CHECKPOINT,
        tracing.start(action));
  }

  private static boolean goTogether(Claim inner, Claim outer) {
    return !outer.alsoInHalts() && Catches.between(inner.reactive(), outer.reactive()).isEmpty();
  }

  /** From the first wide node outwards, the claims are a method that actions beneath share. */
  private Stmt haltLater(List<Claim> claims) {
    if (claims.isEmpty()) {
      return NOTHING;
    }
    Claim claim = claims.get(0);
    RunningChild turn = of(claim.reactive()).turn();
    int child = claim.branch().index();
    List<Claim> outer = claims.subList(1, claims.size());
    if (!turn.isWide()) {
      return seq(turn.haltLater(child, claim.halted()), haltLater(outer));
    }
    List<Object> key =
        claims.stream().flatMap(each -> Stream.of(each.reactive(), each.halted())).toList();
    Routine method = methods.get(key);
    if (method == null) {
      Local reach = new Local("child", TypeName.INT);
      Stmt body = seq(turn.haltBeyond(ref(reach), claim.halted()), haltLater(outer));
      String name = program.names.method("takeOver", claim.reactive());
      method = program.add(Routine.of(name, TypeName.VOID, body, reach));
      methods.put(key, method);
    }
    return run(method.invoke(literal(turn.reach(child))));
  }
}
