package dev.espalier.processor;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Options;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.body.Implementations;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Anchors;
import dev.espalier.processor.internal.resolve.Audit;
import dev.espalier.processor.internal.resolve.Host;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Works through the types of each round, and holds over those that name something which another
 * processor may yet generate.
 */
final class Rounds {
  private final ProcessingEnvironment environment;
  private final Host host;
  private final Anchors anchors = new Anchors();
  private final Set<String> waiting = new LinkedHashSet<>();
  private final Set<String> treeNames = new HashSet<>();
  private final Set<String> typeNames = new LinkedHashSet<>();
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Implementations implementations = new Implementations();
  private final Output output;
  private @Nullable Audit earlierAudit;

  /** Made when javac has typed its first class; none if it never does. */
  private @Nullable Workspace afterRounds;

  private int idleRounds;
  private boolean saidNoSource;

  Rounds(ProcessingEnvironment environment) {
    this.environment = environment;
    host = Host.of(environment);
    output = new Output(environment);
  }

  void process(RoundEnvironment round) {
    Workspace workspace = new Workspace(environment, host, anchors, treeNames, typeNames);
    List<TypeElement> types = new ArrayList<>();
    waiting.forEach(name -> workspace.find(name).ifPresent(types::add));
    waiting.clear();
    withNested(round.getRootElements()).filter(each -> !output.isOurs(each)).forEach(types::add);
    for (TypeElement type : types) {
      typeNames.add(Mirrors.fullName(type));
      TypeCompilation.treesOf(workspace, type).forEach(tree -> treeNames.add(tree.className()));
    }

    // A processor that runs after this one may get its first call only in a round without new
    // types. A second such round ends the wait, and leaves time to write the placeholders.
    idleRounds = round.getRootElements().isEmpty() ? idleRounds + 1 : 0;
    boolean mayWait = idleRounds < 2 && !round.processingOver();
    RunningProof proof = new RunningProof(workspace);
    implementations.survey(workspace, proof, types);
    NestedTrees nested = new NestedTrees(workspace, proof, types);
    for (TypeElement type : types) {
      List<Finding> found = new ArrayList<>();
      if (new TypeCompilation(workspace, proof, implementations, nested, output, type, found)
          .run(mayWait)) {
        found.forEach(finding -> keep(finding, type, workspace));
      } else {
        waiting.add(Mirrors.fullName(type));
      }
    }
    if (!waiting.isEmpty()) {
      try {
        output.askForAnotherRound(
            workspace.find(waiting.iterator().next()).orElseThrow(), workspace);
      } catch (Rejection unwritable) {
        findings.add(unwritable.finding());
      }
    }
    if (earlierAudit != null) {
      workspace.audit().inherit(earlierAudit);
    }
    earlierAudit = workspace.audit();
    // An earlier error would make javac list every use of a class that is yet to be generated.
    if (round.processingOver()) {
      Reporter reporter = new Reporter(environment.getMessager(), workspace);
      findings.forEach(reporter::print);
      if (!round.errorRaised() && findings.stream().noneMatch(reporter::failsTheBuild)) {
        awaitAudit(workspace.audit(), reporter);
      }
    }
  }

  /** javac types the user's code after the last round, with elements that it has made anew. */
  private void awaitAudit(Audit notes, Reporter reporter) {

    host.afterAttribution(
        javac -> {
          if (afterRounds == null) {
            afterRounds = new Workspace(environment, host, anchors, treeNames, typeNames);
            afterRounds.audit().inherit(notes);
          }
          Workspace workspace = afterRounds;
          try {
            workspace.audit().differences(javac).forEach(reporter::print);
            implementations.check(workspace, javac).forEach(reporter::print);
          } catch (RuntimeException | StackOverflowError failure) {
            reporter.print(TypeCompilation.explain(failure, () -> workspace.placeOf(javac.type())));
          }
        });
    host.afterCompilation(
        () -> {
          if (afterRounds == null) {
            notes.unconfirmed().forEach(reporter::print);
          }
        });
  }

  /** Where the compiler withholds a file that it is compiling, that is the one thing to say. */
  private void keep(Finding finding, TypeElement type, Workspace workspace) {
    if (!Set.of(Problem.NO_SOURCE, Problem.CONDITION_NOT_PROVED).contains(finding.problem())
        || workspace.sources().fileOf(type).isPresent()) {
      findings.add(finding);
    } else if (!saidNoSource) {
      saidNoSource = true;
      Origin place = workspace.placeOf(type);
      findings.add(JavaMessages.SOURCE_WITHHELD.at(place, type.getSimpleName(), Options.SOURCES));
    }
  }

  static Stream<TypeElement> withNested(Collection<? extends Element> elements) {
    return ElementFilter.typesIn(elements).stream()
        .flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getEnclosedElements())));
  }
}
