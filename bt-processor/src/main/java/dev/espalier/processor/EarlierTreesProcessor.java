package dev.espalier.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Warns when a compilation leaves a tree of an earlier one stale. A file of subtree methods has no
 * annotation, so this sees every compilation, and claims nothing. javac stops calling processors
 * once all annotations are claimed: the name sorts before that of {@link EspalierProcessor}.
 */
@AutoService(Processor.class)
public final class EarlierTreesProcessor extends AbstractProcessor {
  private boolean isDone;

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (!isDone && EspalierProcessor.hasCompiler()) {
      StaleTrees.report(processingEnv, round.getRootElements());
    }
    isDone = true;
    return false;
  }
}
