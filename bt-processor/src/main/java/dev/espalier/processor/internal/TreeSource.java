package dev.espalier.processor.internal;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.processor.internal.body.RunningProof;
import java.util.Optional;
import java.util.function.Consumer;

/** A declaration that asks for a tree. */
public interface TreeSource {
  /** The simple name of the generated class, as written or implied. */
  String className();

  Origin origin();

  /** The class to generate, as far as it is known without a sound tree. */
  Target target();

  /** The tree, unless it has errors. All findings go to the report. */
  Optional<TreeModel> read(RunningProof proof, Consumer<Finding> report);
}
