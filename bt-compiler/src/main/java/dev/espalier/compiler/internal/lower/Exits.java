package dev.espalier.compiler.internal.lower;

import static dev.espalier.compiler.internal.ir.Statements.block;
import static dev.espalier.compiler.internal.ir.Statements.seq;
import static dev.espalier.compiler.internal.model.Outcome.FAILURE;
import static dev.espalier.compiler.internal.model.Outcome.RUNNING;
import static dev.espalier.compiler.internal.model.Outcome.SKIPPED;
import static dev.espalier.compiler.internal.model.Outcome.SUCCESS;

import dev.espalier.compiler.internal.ir.Label;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Outcome;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;

/** The ways out of a piece of code, one for each outcome that it asks for. */
final class Exits {
  private final String name;
  private final Map<Outcome, Label> labels = new EnumMap<>(Outcome.class);

  Exits(String name) {
    this.name = name;
  }

  /** The jump that ends the code with an outcome. */
  Stmt to(Outcome outcome) {
    String ending =
        switch (outcome) {
          case SUCCESS -> "Succeeded";
          case FAILURE -> "Failed";
          case RUNNING -> "Runs";
          case SKIPPED -> "Skipped";
        };
    return new Stmt.Break(labels.computeIfAbsent(outcome, key -> new Label(name + ending)));
  }

  /**
   * The code, followed by a handler for each outcome it has. A handler that does not jump goes on
   * to the next statement.
   */
  Stmt handle(Stmt code, Function<Outcome, Stmt> handlers) {
    return block(
        name,
        done -> {
          Stmt joined = code;
          for (Map.Entry<Outcome, Label> exit : labels.entrySet()) {
            joined =
                new Stmt.Join(exit.getValue(), joined, seq(handlers.apply(exit.getKey()), done));
          }
          return joined;
        });
  }
}
