package dev.espalier.processor;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.Backend;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.processor.internal.TreeSource;
import dev.espalier.processor.internal.body.Declarations;
import dev.espalier.processor.internal.body.Implementations;
import dev.espalier.processor.internal.body.RobotFacts;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.dsl.TreeMethod;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Checks one type and compiles its trees. What it finds is added to the findings. */
record TypeCompilation(
    Workspace workspace,
    RunningProof proof,
    Implementations implementations,
    NestedTrees nested,
    Output output,
    TypeElement type,
    List<Finding> findings) {

  static List<TreeSource> treesOf(Workspace workspace, TypeElement type) {
    Stream<TreeSource> methods =
        ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .filter(method -> Annotations.BEHAVIOR_TREE.on(method).isPresent())
            .map(method -> new TreeMethod(workspace, method));
    return Stream.concat(methods, XmlTreeSource.on(workspace, type)).toList();
  }

  /** Whether the work is done; if not, nothing was written and a later round has to try again. */
  boolean run(boolean mayWait) {
    guarded(this::place, this::check);
    Map<TreeSource, Optional<TreeModel>> trees = new LinkedHashMap<>();
    for (TreeSource tree : treesOf(workspace, type)) {
      trees.put(tree, Optional.empty());
      guarded(tree::origin, () -> trees.put(tree, Backend.onDeepStack(() -> read(tree))));
    }
    if (mayWait && findings.stream().anyMatch(finding -> finding.problem().mayResolveLater())) {
      return false;
    }
    trees.forEach((tree, model) -> guarded(tree::origin, () -> write(tree, model)));
    if (!trees.isEmpty()) {
      guarded(this::place, this::writeDependencies);
    }
    return true;
  }

  private Origin place() {
    return workspace.placeOf(type);
  }

  private void check() {
    findings.addAll(Declarations.check(workspace, proof, type));
    findings.addAll(implementations.prove(proof, type));
  }

  private Optional<TreeModel> read(TreeSource tree) {
    return tree.read(proof, findings::add).map(model -> nested.resolve(type, model));
  }

  private void writeDependencies() {
    byte[] content = TreeDependencies.of(workspace, type).bytes();
    output.writeResource(TreeDependencies.resource(type), content, type, place());
  }

  private void write(TreeSource tree, Optional<TreeModel> model) {
    Backend.Product product = model.flatMap(checked -> compile(tree, checked)).orElse(null);
    Target target = model.map(TreeModel::target).orElseGet(tree::target);
    String source = product == null ? Emitter.placeholder(target) : product.source();
    Origin origin = tree.origin();
    output.write(
        target.name(),
        JavaText.withoutNeedlessImports(source, name -> isTaken(target.name().peerClass(name))),
        type,
        origin);
    if (product != null) {
      product.resources().forEach((path, bytes) -> output.writeResource(path, bytes, type, origin));
      output.writeReport(target.name(), product.report(), type);
    }
  }

  private boolean isTaken(ClassName name) {
    return workspace.find(name.canonicalName()).isPresent()
        || workspace.treeName(name.simpleName()).isPresent();
  }

  private Optional<Backend.Product> compile(TreeSource tree, TreeModel model) {
    try {
      Backend.Result result =
          Backend.compile(model, new RobotFacts(workspace, model.target().robot(), type));
      findings.addAll(result.findings());
      return Optional.ofNullable(result.product());
    } catch (RuntimeException | StackOverflowError failure) {
      findings.add(explain(failure, tree::origin));
      return Optional.empty();
    }
  }

  /** Whatever goes wrong with one piece of work becomes a finding, and the others go on. */
  private void guarded(Supplier<Origin> origin, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | StackOverflowError failure) {
      findings.add(explain(failure, origin));
    }
  }

  static Finding explain(Throwable failure, Supplier<Origin> origin) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return explain(failure.getCause(), origin);
    } else if (failure instanceof Rejection rejection) {
      return rejection.finding();
    } else if (failure instanceof StackOverflowError) {
      return JavaMessages.STACK_OVERFLOW.at(origin.get());
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return JavaMessages.INTERNAL_ERROR.at(origin.get(), trace);
  }
}
