package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Optional;
import java.util.function.Consumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;

/** Reads javac's own trees. */
record JavacHost(ProcessingEnvironment environment, Trees trees) implements Host {

  static Optional<Host> of(ProcessingEnvironment environment) {
    try {
      ProcessingEnvironment real = unwrapped(environment);
      return Optional.of(new JavacHost(real, Trees.instance(real)));
    } catch (IllegalArgumentException notJavac) {
      return Optional.empty();
    }
  }

  /** IntelliJ passes a proxy, and provides this way round it. */
  private static ProcessingEnvironment unwrapped(ProcessingEnvironment environment) {
    try {
      ClassLoader loader = environment.getClass().getClassLoader();
      Object inner =
          Class.forName("org.jetbrains.jps.javac.APIWrappers", true, loader)
              .getMethod("unwrap", Class.class, Object.class)
              .invoke(null, ProcessingEnvironment.class, environment);
      return inner instanceof ProcessingEnvironment real ? real : environment;
    } catch (ReflectiveOperationException notIntelliJ) {
      return environment;
    }
  }

  @Override
  public Optional<SourceFile> fileOf(TypeElement type) {
    return Optional.ofNullable(trees.getPath(type))
        .map(path -> SourceFile.of(path.getCompilationUnit(), trees.getSourcePositions()));
  }

  @Override
  public boolean showsAttribution() {
    return true;
  }

  @Override
  public void afterAttribution(Consumer<Attribution> work) {
    after(
        TaskEvent.Kind.ANALYZE,
        event -> {
          if (event.getTypeElement() != null) {
            TreePath unit = new TreePath(event.getCompilationUnit());
            work.accept(new Attributed(trees, event.getTypeElement(), unit));
          }
        });
  }

  /** Syntax that had an error has no answer; the compiler has said enough about it. */
  private record Attributed(Trees trees, TypeElement type, TreePath unit) implements Attribution {
    @Override
    public Optional<Element> elementOf(Tree tree) {
      return Optional.ofNullable(trees.getElement(new TreePath(unit, tree)))
          .filter(element -> element.asType().getKind() != TypeKind.ERROR);
    }

    @Override
    public Optional<TypeMirror> typeOf(Tree tree) {
      return Optional.ofNullable(trees.getTypeMirror(new TreePath(unit, tree)))
          .filter(found -> found.getKind() != TypeKind.ERROR);
    }
  }

  @Override
  public void afterCompilation(Runnable work) {
    after(TaskEvent.Kind.COMPILATION, event -> work.run());
  }

  private void after(TaskEvent.Kind kind, Consumer<TaskEvent> work) {
    JavacTask.instance(environment)
        .addTaskListener(
            new TaskListener() {
              @Override
              public void finished(TaskEvent event) {
                if (event.getKind() == kind) {
                  work.accept(event);
                }
              }
            });
  }

  @Override
  public boolean print(Diagnostic.Kind kind, String message, Tree tree, SourceFile file) {
    trees.printMessage(kind, message, tree, file.unit());
    return true;
  }
}
