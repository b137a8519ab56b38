package dev.espalier.processor.internal.dsl;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.kind.Answer;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import dev.espalier.processor.internal.body.ActionBodies;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.xml.BuilderFrontEnd;
import dev.espalier.processor.internal.xml.XmlSubtrees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** Lets the builder's trees and those from XML use each other, within one generated class. */
public final class XmlBridge implements BuilderFrontEnd {
  public final XmlSubtrees xml;
  private final Evaluator evaluator;
  private final RunningProof proof;

  XmlBridge(Evaluator evaluator, RunningProof proof) {
    this.evaluator = evaluator;
    this.proof = proof;
    xml = new XmlSubtrees(evaluator.destination, this);
  }

  /** For a tree whose top is in XML. */
  public static XmlBridge of(Destination destination, RunningProof proof) {
    return new Evaluator(destination, proof).bridge;
  }

  public List<Finding> findings() {
    return List.copyOf(evaluator.findings);
  }

  public InnerCalls innerCalls() {
    return evaluator.leaves.innerCalls();
  }

  /** The builder's {@code xml(file, tree, with..)}. */
  TreeNode call(Arguments arguments, Origin origin) {
    Element owner = evaluator.workspace.anchors().of(origin).orElseThrow().owner();
    List<String> names =
        IntStream.range(0, arguments.size())
            .mapToObj(i -> Objects.requireNonNull(arguments.label(i)))
            .toList();
    String file = names.isEmpty() ? "" : names.get(0);
    String id = names.size() < 2 ? "" : names.get(1);
    List<String> with = names.stream().skip(2).toList();
    XmlSubtrees.Request request =
        new XmlSubtrees.Request(owner, file, id, with, null, XmlRelease.UNSTATED, origin);
    // XML names the robot's fields anew in each port and script.
    Typed robot = arguments.builder.robot();
    return xml.build(request, robot.readFrom(robot.expr().spelledOut(), robot.fixed()))
        .orElseThrow(AlreadyReported::new);
  }

  @Override
  public TreeNode builderTree(
      ExecutableElement method, Typed robot, List<Typed> arguments, Origin use) {
    List<Value> values = new ArrayList<>();
    values.add(new Value.Builder(robot.seenAs(robotOf(method).orElse(robot.type()))));
    for (Typed argument : arguments) {
      values.add(
          new Value.Data(argument.seenAs(method.getParameters().get(values.size()).asType())));
    }
    Optional<TreeNode> tree = evaluator.tree(method, values, () -> use);
    return tree.orElseGet(() -> TreeNode.leaf(Answer.SUCCEED, Detail.NONE, use));
  }

  private Optional<TypeMirror> robotOf(ExecutableElement subtree) {
    return evaluator
        .workspace
        .as(subtree.getParameters().get(0).asType(), Library.TREE_BUILDER)
        .flatMap(builder -> builder.getTypeArguments().stream().findFirst())
        .map(evaluator.workspace::known);
  }

  @Override
  public void proveCondition(ExecutableElement condition, Origin use) {
    proof.check(condition, () -> use).forEach(this::report);
  }

  @Override
  public ActionBodies actions() {
    return proof.actions();
  }

  @Override
  public void report(Finding finding) {
    evaluator.findings.add(finding);
  }
}
