package dev.espalier.processor;

import dev.espalier.compiler.internal.Backend;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.processor.internal.TreeSource;
import dev.espalier.processor.internal.body.Declarations;
import dev.espalier.processor.internal.body.Implementations;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.dsl.TreeMethod;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Checks one type and compiles its trees. */
final class TypeCompilation {
  private final Workspace workspace;
  private final RunningProof proof;
  private final Implementations implementations;
  private final NestedTrees nested;
  private final Output output;
  private final TypeElement type;
  private final List<Finding> findings = new ArrayList<>();

  TypeCompilation(
      Workspace workspace,
      RunningProof proof,
      Implementations implementations,
      NestedTrees nested,
      Output output,
      TypeElement type) {
    this.workspace = workspace;
    this.proof = proof;
    this.implementations = implementations;
    this.nested = nested;
    this.output = output;
    this.type = type;
  }

  static List<TreeSource> treesOf(Workspace workspace, TypeElement type) {
    Stream<TreeSource> methods =
        ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .filter(method -> Annotations.BEHAVIOR_TREE.on(method).isPresent())
            .map(method -> new TreeMethod(workspace, method));
    return Stream.concat(methods, XmlTreeSource.on(workspace, type)).toList();
  }

  List<Finding> findings() {
    return findings;
  }

  /** Whether the work is done; if not, nothing was written and a later round has to try again. */
  boolean run(boolean mayWait) {
    guarded(
        () -> workspace.placeOf(type),
        () -> {
          findings.addAll(Declarations.check(workspace, proof, type));
          findings.addAll(implementations.prove(proof, type));
        });
    Map<TreeSource, Optional<TreeModel>> trees = new LinkedHashMap<>();
    for (TreeSource tree : treesOf(workspace, type)) {
      trees.put(tree, Optional.empty());
      guarded(
          tree::origin,
          () ->
              trees.put(
                  tree,
                  Backend.onDeepStack(
                      () ->
                          tree.read(proof, findings::add)
                              .map(model -> nested.resolve(type, model)))));
    }
    if (mayWait && findings.stream().anyMatch(finding -> finding.problem().mayResolveLater())) {
      return false;
    }
    trees.forEach(this::write);
    if (!trees.isEmpty()) {
      guarded(
          () -> workspace.placeOf(type),
          () ->
              output.writeResource(
                  TreeDependencies.resource(type),
                  TreeDependencies.of(workspace, type).bytes(),
                  type,
                  workspace.placeOf(type)));
    }
    return true;
  }

  private void write(TreeSource tree, Optional<TreeModel> model) {
    List<Backend.Result> compiled = new ArrayList<>();
    model.ifPresent(checked -> guarded(tree::origin, () -> compiled.add(Backend.compile(checked))));
    compiled.forEach(result -> findings.addAll(result.findings()));
    Optional<Backend.Product> product =
        compiled.stream().flatMap(result -> Stream.ofNullable(result.product())).findFirst();
    guarded(
        tree::origin,
        () -> {
          Target target = model.map(TreeModel::target).orElseGet(tree::target);
          output.write(
              target.name(),
              product.map(Backend.Product::source).orElseGet(() -> Emitter.placeholder(target)),
              type,
              tree.origin());
          product.ifPresent(
              made -> {
                made.resources()
                    .forEach(
                        (path, content) ->
                            output.writeResource(path, content, type, tree.origin()));
                output.writeReport(target.name(), made.report(), type);
              });
        });
  }

  /** Whatever goes wrong with one piece of work becomes a finding, and the others go on. */
  private void guarded(Supplier<Origin> origin, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | StackOverflowError failure) {
      findings.add(
          explain(
              failure instanceof CompletionException && failure.getCause() != null
                  ? failure.getCause()
                  : failure,
              origin));
    }
  }

  static Finding explain(Throwable failure, Supplier<Origin> origin) {
    if (failure instanceof Rejection rejection) {
      return rejection.finding();
    } else if (failure instanceof StackOverflowError) {
      return JavaMessages.STACK_OVERFLOW.at(origin.get());
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return JavaMessages.INTERNAL_ERROR.at(origin.get(), trace);
  }
}
