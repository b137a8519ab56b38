package dev.espalier.processor.front;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.front.body.RunningProof;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Target;
import dev.espalier.processor.model.TreeModel;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.SourceVersion;

/** A declaration that asks for a tree. */
public interface TreeSource {
  /** The simple name of the generated class, as written or implied. */
  String className();

  Origin origin();

  /** The class to generate, as far as it is known without a sound tree. */
  Target target();

  /** The tree, unless it has errors. All findings go to the report. */
  Optional<TreeModel> read(RunningProof proof, Consumer<Finding> report);

  static boolean isClassName(String name) {
    return SourceVersion.isIdentifier(name)
        && !SourceVersion.isKeyword(name)
        && !Set.of("var", "yield", "record", "sealed", "permits").contains(name);
  }
}
