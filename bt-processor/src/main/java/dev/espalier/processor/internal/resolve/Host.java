package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.Tree;
import java.util.Optional;
import java.util.function.Consumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** What differs between compilers: how to get at source, and how to point into it. */
public interface Host {
  /** The file of a top-level type, if its source is at hand. */
  Optional<SourceFile> fileOf(TypeElement type);

  /** Prints a message at a piece of syntax, if the compiler can. */
  default boolean print(Diagnostic.Kind kind, String message, Tree tree, SourceFile file) {
    return false;
  }

  /** Whether {@link #afterAttribution} does anything. */
  default boolean showsAttribution() {
    return false;
  }

  /** Has the work done for each class that the compiler has typed, while it can still fail. */
  default void afterAttribution(Consumer<Attribution> work) {}

  /** Has the work done once the class files are written, if the compiler can. */
  default void afterCompilation(Runnable work) {}

  static Host of(ProcessingEnvironment environment) {
    return JavacHost.of(environment).orElseGet(() -> new ParsingHost(environment));
  }
}
