package dev.espalier.processor;

import com.google.auto.service.AutoService;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Options;
import dev.espalier.compiler.internal.model.Origin;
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
    if (hasCompiler()) {
      if (rounds == null) {
        rounds = new Rounds(processingEnv);
      }
      rounds.process(round);
    } else if (round.processingOver()) {
      Finding finding = JavaMessages.NO_COMPILER.at(new Origin("", "", 0, 0));
      String text = "[" + finding.problem().code() + "] " + finding.text();
      processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, text);
    }
    return !annotations.isEmpty();
  }

  static boolean hasCompiler() {
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent();
  }
}
