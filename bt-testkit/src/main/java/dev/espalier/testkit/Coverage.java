package dev.espalier.testkit;

import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.AnnotationSupport.isAnnotated;
import static org.junit.platform.commons.support.ReflectionSupport.findNestedClasses;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.runtime.Behavior;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.Variants;
import dev.espalier.testkit.internal.twin.Preemption;
import dev.espalier.testkit.internal.twin.TickRecord;
import dev.espalier.testkit.internal.twin.TwinClass;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.opentest4j.AssertionFailedError;

/**
 * Makes twins of one tree, and tells which nodes and pre-emptions none of them reached. As a JUnit
 * extension it prints that after the last test of its class:
 *
 * <pre>
 * &#64;RegisterExtension static final Coverage COVERAGE = Coverage.of(RoverMission.class);
 * private final Twin rover = COVERAGE.twin();
 * </pre>
 */
public final class Coverage implements BeforeEachCallback, AfterAllCallback {
  private static final int MAX_LISTED = 40;

  private final Class<? extends Behavior> tree;
  private final List<NodeInfo> nodes;
  private final NameIndex<NodeInfo> names;
  private final Set<NodeInfo> reached = ConcurrentHashMap.newKeySet();
  private final Set<Preemption> seen = ConcurrentHashMap.newKeySet();
  private final Set<Method> testsRun = ConcurrentHashMap.newKeySet();
  private final Set<List<NodeInfo>> excused = ConcurrentHashMap.newKeySet();
  private boolean required;

  private Coverage(Class<? extends Behavior> tree) {
    this.tree = tree;
    NodeInfo root = Variants.model(tree).root();
    nodes = root.subtree().stream().filter(at -> !at.isNeverDrawn()).toList();
    names =
        NameIndex.ofNodes("node", tree.getSimpleName(), root.subtree(), name -> Optional.empty());
  }

  /** For a generated class. */
  public static Coverage of(Class<? extends Behavior> tree) {
    return new Coverage(tree);
  }

  /** Has a gap fail the test class, unless only some of its tests were run. */
  public Coverage required() {
    required = true;
    return this;
  }

  /** Leaves out a pre-emption that cannot happen, by the names in its line of the report. */
  public Coverage except(String cause, String victim) {
    for (NodeInfo from : names.find(cause)) {
      names.find(victim).forEach(to -> excused.add(List.of(from, to)));
    }
    return this;
  }

  /** A new twin, whose ticks and explorations count. */
  public Twin twin() {
    return new Twin(TwinClass.of(tree, null), this::note);
  }

  /** A new twin of one labelled subtree, whose ticks and explorations count. */
  public Twin twin(String label) {
    return new Twin(TwinClass.of(tree, label), this::note);
  }

  private void note(TickRecord record) {
    record.steps().forEach(step -> reached.add(step.at()));
    seen.addAll(Preemption.in(record.steps()));
  }

  /** Each node that was never ticked. One beneath another such node is not listed. */
  public List<String> missedNodes() {
    return nodes.stream()
        .filter(at -> !reached.contains(at))
        .filter(at -> at.parent() == null || isEntered(at.parent()))
        .map(at -> Phrases.placed(at, names))
        .toList();
  }

  /** A subtree's twin reaches nodes without those above them. */
  private boolean isEntered(NodeInfo at) {
    return reached.contains(at) || at.children().stream().anyMatch(this::isEntered);
  }

  /** Each way in which a running node can be halted by its parent, and never was. */
  public List<String> missedPreemptions() {
    return preemptions()
        .filter(each -> !seen.contains(each))
        .map(each -> each.text(names))
        .toList();
  }

  private Stream<Preemption> preemptions() {
    return nodes.stream()
        .flatMap(at -> Preemption.possibleAt(at).stream())
        .filter(preemption -> !excused.contains(List.of(preemption.cause(), preemption.victim())));
  }

  /** Fails with the report if anything was missed so far. */
  public void assertComplete() {
    if (!missedNodes().isEmpty() || !missedPreemptions().isEmpty()) {
      throw new AssertionFailedError(toString());
    }
  }

  /** The report. */
  @Override
  public String toString() {
    List<String> missed = missedPreemptions();
    long possible = preemptions().count();
    return String.format(
            Locale.ROOT,
            "Tests of %s reached %,d of %s and %,d of %s.",
            tree.getSimpleName(),
            reached.size(),
            Phrases.count(nodes.size(), "node"),
            possible - missed.size(),
            Phrases.count(possible, "pre-emption"))
        + section("Never ticked", missedNodes())
        + section("Never seen", missed);
  }

  private static String section(String title, List<String> answers) {
    if (answers.isEmpty()) {
      return "";
    }
    return answers.stream()
            .limit(MAX_LISTED)
            .collect(Collectors.joining("\n    ", "\n  " + title + ":\n    ", ""))
        + (answers.size() > MAX_LISTED
            ? "\n    and " + (answers.size() - MAX_LISTED) + " more"
            : "");
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    testsRun.add(context.getRequiredTestMethod());
  }

  @Override
  public void afterAll(ExtensionContext context) {
    // JUnit also calls this after each nested class.
    if (context.getParent().flatMap(ExtensionContext::getTestClass).isPresent()) {
      return;
    }
    if (required && ranAll(context.getRequiredTestClass())) {
      assertComplete();
    }
    System.out.println(this);
  }

  private boolean ranAll(Class<?> tests) {
    List<Method> own = findAnnotatedMethods(tests, Testable.class, HierarchyTraversalMode.TOP_DOWN);
    List<Class<?>> nested = findNestedClasses(tests, type -> isAnnotated(type, Nested.class));
    boolean ranOwn = own.stream().filter(Coverage::isEnabled).allMatch(testsRun::contains);
    return !isEnabled(tests) || (ranOwn && nested.stream().allMatch(this::ranAll));
  }

  private static boolean isEnabled(AnnotatedElement test) {
    return !isAnnotated(test, Disabled.class);
  }
}
