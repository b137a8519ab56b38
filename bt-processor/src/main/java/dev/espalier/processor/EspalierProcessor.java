package dev.espalier.processor;

import com.google.auto.service.AutoService;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Options;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Checks and compiles behavior trees.
 *
 * <p>This class names nothing from {@code com.sun.source}, so that it loads, and can say what is
 * wrong, on a JVM without a compiler.
 */
@AutoService(Processor.class)
public final class EspalierProcessor extends AbstractProcessor {
  private @Nullable Rounds rounds;

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(Library.ANNOTATIONS + ".*", Library.RESOURCES.canonicalName());
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Options.ALL;
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  // Unclaimed annotations are a warning under -Xlint:all, which users may have made an error.
  @SuppressWarnings("DoNotClaimAnnotations")
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (!hasCompiler()) {
      if (round.processingOver()) {
        processingEnv
            .getMessager()
            .printMessage(
                Diagnostic.Kind.ERROR,
                "["
                    + Problem.NO_SOURCE.code()
                    + "] Espalier reads the source of trees with the JDK's parser, and this JVM has none.\n  fix: run the compiler on a full JDK, 17 or later.");
      }
    } else {
      if (rounds == null) {
        rounds = new Rounds(processingEnv);
      }
      rounds.process(round);
    }
    return !annotations.isEmpty();
  }

  static boolean hasCompiler() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
  }
}
