package dev.espalier.processor.lower;

import static dev.espalier.processor.ir.Statements.assign;
import static dev.espalier.processor.ir.Statements.run;
import static dev.espalier.processor.ir.Statements.seq;
import static dev.espalier.processor.ir.Statements.when;
import static dev.espalier.processor.model.Expr.binary;
import static dev.espalier.processor.model.Expr.call;
import static dev.espalier.processor.model.Expr.literal;
import static dev.espalier.processor.model.Expr.ref;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.ir.Inherited;
import dev.espalier.processor.ir.Local;
import dev.espalier.processor.ir.Routine;
import dev.espalier.processor.ir.Slot;
import dev.espalier.processor.ir.Statements;
import dev.espalier.processor.ir.Stmt;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Kind;
import dev.espalier.processor.model.Occurrence;
import dev.espalier.processor.model.Store;
import dev.espalier.processor.model.TreeModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The methods by which the application reaches a whole tree, and the trees that are nested in it.
 */
final class Resets {
  private static final Set<Kind> RANDOM =
      Set.of(Kind.CHANCE, Kind.RANDOM_SEQUENCE, Kind.RANDOM_FALLBACK);

  private final Inventory inventory;
  private final List<Stmt> nested = new ArrayList<>();

  Resets(Inventory inventory) {
    this.inventory = inventory;
  }

  /** Has a reset reach a nested tree, which may be null. */
  void include(Expr tree) {
    nested.add(when(binary(tree, "!=", literal(null)), run(call(tree, "reset"))));
  }

  void writeMethods(TreeModel tree) {
    Occurrence root = tree.root();
    // Nested trees come last, because theirs is the code that is likeliest to throw.
    inventory.add(
        Routine.overriding(
            "forget",
            TypeName.VOID,
            seq(
                new Stmt.Clear("ALL_KEPT", 0, root.number(), Slot.Lifetime.KEPT),
                seq(tree.target().stores().stream().map(Resets::renewal).toList()),
                seq(inventory.renewals),
                seq(nested))));
    if (root.subtree().stream().anyMatch(at -> RANDOM.contains(at.kind()))) {
      Local seed = new Local("seed", TypeName.LONG);
      inventory.add(
          Routine.overriding(
              "reseed", TypeName.VOID, run(call(Inherited.DICE, "seed", ref(seed))), seed));
    }
    if (!nested.isEmpty()) {
      inventory.add(
          Routine.overriding(
              "forwardRequest", TypeName.VOID, run(call(Inherited.NEST, "requestHalt"))));
    }
  }

  private static Stmt renewal(Store store) {
    return switch (store.onReset()) {
      case KEEP -> Statements.NOTHING;
      case REMAKE -> assign(store, store.initializer());
      case CLEAR ->
          seq(
              run(call(ref(store), "reset")),
              // A key is made from its name and perhaps its first value.
              seq(
                  ((Expr.New) store.initializer())
                      .arguments().stream()
                          .skip(1)
                          .map(first -> run(call(ref(store), "set", first)))
                          .toList()));
    };
  }
}
