package dev.espalier.processor;

import dev.espalier.processor.blueprint.Blueprint;
import dev.espalier.processor.emit.Emitter;
import dev.espalier.processor.export.Exporter;
import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.front.TreeSource;
import dev.espalier.processor.front.body.Declarations;
import dev.espalier.processor.front.body.RunningProof;
import dev.espalier.processor.front.dsl.TreeMethod;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Target;
import dev.espalier.processor.model.TreeModel;
import dev.espalier.processor.resolve.Marks;
import dev.espalier.processor.resolve.Workspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Checks one type and compiles its trees. */
final class TypeWork {
  private final Workspace workspace;
  private final RunningProof proof;
  private final Output output;
  private final TypeElement type;
  private final List<Finding> findings = new ArrayList<>();

  TypeWork(Workspace workspace, RunningProof proof, Output output, TypeElement type) {
    this.workspace = workspace;
    this.proof = proof;
    this.output = output;
    this.type = type;
  }

  static List<TreeSource> treesOf(Workspace workspace, TypeElement type) {
    Stream<TreeSource> methods =
        ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .filter(method -> Marks.BEHAVIOR_TREE.on(method).isPresent())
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
        () -> findings.addAll(Declarations.check(workspace, proof, type)));
    Map<TreeSource, Optional<TreeModel>> trees = new LinkedHashMap<>();
    for (TreeSource tree : treesOf(workspace, type)) {
      trees.put(tree, Optional.empty());
      guarded(tree::origin, () -> trees.put(tree, tree.read(proof, findings::add)));
    }
    if (mayWait && findings.stream().anyMatch(finding -> finding.problem().mayResolveLater())) {
      return false;
    }
    trees.forEach(this::write);
    return true;
  }

  private void write(TreeSource tree, Optional<TreeModel> model) {
    List<String> source = new ArrayList<>();
    model.ifPresent(
        checked ->
            guarded(
                tree::origin,
                () -> {
                  Backend.Result result = Backend.compile(checked);
                  findings.addAll(result.findings());
                  Optional.ofNullable(result.source()).ifPresent(source::add);
                }));
    guarded(
        tree::origin,
        () -> {
          Target target = model.map(TreeModel::target).orElseGet(tree::target);
          output.write(
              target.name(),
              source.isEmpty() ? Emitter.placeholder(target) : source.get(0),
              type,
              tree.origin());
          if (!source.isEmpty()) {
            output.writeResource(
                Blueprint.resource(target.name().reflectionName()),
                Backend.onDeepStack(() -> Blueprint.bytes(model.orElseThrow())),
                type);
            output.writeResource(
                Exporter.resource(target.name().reflectionName()),
                Backend.onDeepStack(() -> Exporter.xml(model.orElseThrow()))
                    .getBytes(StandardCharsets.UTF_8),
                type);
          }
        });
  }

  /** Whatever goes wrong with one piece of work becomes a finding, and the others go on. */
  private void guarded(Supplier<Origin> origin, Runnable work) {
    try {
      work.run();
    } catch (Rejection rejection) {
      findings.add(rejection.finding());
    } catch (StackOverflowError tooDeep) {
      findings.add(
          Problem.TREE_TOO_LARGE.at(
              origin.get(), "This code is nested too deeply for the compiler's stack."));
    } catch (RuntimeException failure) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      findings.add(Problem.INTERNAL_ERROR.at(origin.get(), trace));
    }
  }
}
