package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.assign;
import static dev.espalier.compiler.internal.ir.Statements.run;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.ir.Statements.when;
import static dev.espalier.compiler.internal.model.Expr.binary;
import static dev.espalier.compiler.internal.model.Expr.call;
import static dev.espalier.compiler.internal.model.Expr.literal;
import static dev.espalier.compiler.internal.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Local;
import dev.espalier.compiler.internal.ir.Piece.Lifetime;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Statements;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.TreeModel;
import java.util.ArrayList;
import java.util.List;

/** The methods by which the application reaches a whole tree, and the trees nested in it. */
final class Resets {

  private final ProgramBuilder program;
  private final List<Stmt> nested = new ArrayList<>();

  Resets(ProgramBuilder program) {
    this.program = program;
  }

  /** Has a reset reach a nested tree, which may be null. */
  void include(Expr tree) {
    nested.add(when(binary(tree, "!=", literal(null)), run(call(tree, "reset"))));
  }

  void writeMethods(TreeModel tree) {
    Occurrence root = tree.root();
    // Nested trees come last, because theirs is the code that is likeliest to throw.
    Stmt kept = program.clearAll(Lifetime.KEPT);
    Stmt keys = seq(tree.target().stores().stream().map(Resets::renewal).toList());
    Stmt forget = seq(kept, keys, seq(program.renewals), seq(nested));
    program.add(Routine.overriding("forget", TypeName.VOID, forget));
    if (root.subtree().stream()
        .anyMatch(at -> at.traits().draws() && !isAnswered(at.node().detail()))) {
      Local seed = new Local("seed", TypeName.LONG);
      program.add(
          Routine.overriding(
              "reseed", TypeName.VOID, run(call(Inherited.DICE, "seed", ref(seed))), seed));
    }
    if (!nested.isEmpty()) {
      program.add(
          Routine.overriding(
              "forwardRequest", TypeName.VOID, run(call(Inherited.NEST, "requestHalt"))));
    }
  }

  private static Stmt renewal(Store store) {
    return switch (store.onReset()) {
      case KEEP -> Statements.NOTHING;
      case REMAKE -> assign(store, store.initializer());
      case CLEAR -> { // A key is made from its name and perhaps its first value.
        List<Expr> made = store.initializer().operands();
        Stmt reset = run(call(ref(store), "reset"));
        yield made.size() < 2 ? reset : seq(reset, run(call(ref(store), "set", made.get(1))));
      }
    };
  }

  /** Whether other code stands in for the draw. */
  private static boolean isAnswered(Detail detail) {
    return (detail instanceof Detail.Probability chance && chance.answer() != null)
        || (detail instanceof Detail.Weights odds && odds.answer() != null);
  }
}
