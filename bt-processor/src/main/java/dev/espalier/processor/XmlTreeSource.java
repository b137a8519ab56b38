package dev.espalier.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeVariableName;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.XmlRelease;
import dev.espalier.processor.internal.TreeSource;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.dsl.XmlBridge;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import dev.espalier.processor.internal.xml.XmlAnnotations;
import dev.espalier.processor.internal.xml.XmlSubtrees;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** One {@code @XmlTree} on a robot class. */
final class XmlTreeSource implements TreeSource {
  private final Workspace workspace;
  private final TypeElement robot;
  private final AnnotationMirror annotation;
  private final Destination destination;
  private @Nullable XmlBridge bridge;

  private XmlTreeSource(Workspace workspace, TypeElement robot, AnnotationMirror annotation) {
    this.workspace = workspace;
    this.robot = robot;
    this.annotation = annotation;
    destination = new Destination(workspace, robot, robot.asType());
  }

  static Stream<TreeSource> on(Workspace workspace, TypeElement type) {
    Stream<AnnotationMirror> repeated =
        XmlAnnotations.on(type, "XmlTrees").stream()
            .flatMap(container -> container.getElementValues().values().stream())
            .flatMap(
                value -> value.getValue() instanceof List<?> all ? all.stream() : Stream.empty())
            .map(value -> ((AnnotationValue) value).getValue())
            .filter(AnnotationMirror.class::isInstance)
            .map(AnnotationMirror.class::cast);
    return Stream.concat(XmlAnnotations.on(type, "XmlTree").stream(), repeated)
        .map(annotation -> new XmlTreeSource(workspace, type, annotation));
  }

  @Override
  public String className() {
    return text("value").isEmpty() ? robot.getSimpleName() + "Tree" : text("value");
  }

  @Override
  public Origin origin() {
    return workspace.placeOf(robot);
  }

  @Override
  public Target target() {
    if (!JavaText.isClassName(className())) {
      throw JavaMessages.TREE_NAME_INVALID.reject(origin(), className());
    }
    String home = Mirrors.fullName(workspace.elements().getPackageOf(robot));
    Target target =
        new Target(
                ClassName.get(home, className()),
                destination.canAccess(robot) ? destination.name(robot.asType()) : ClassName.OBJECT,
                robot.getTypeParameters().stream().map(TypeVariableName::get).toList(),
                text("file").replaceAll(".*[/\\\\]", ""))
            .withTracing(text("traced").equals("true"));
    return bridge == null ? target : bridge.xml.withKeys(target);
  }

  @Override
  public Optional<TreeModel> read(RunningProof proof, Consumer<Finding> report) {
    destination.requireAccess(robot, this::origin);
    bridge = XmlBridge.of(destination, proof);
    Optional<TreeNode> top;
    try {
      top = bridge.xml.build(request(), Typed.of(Expr.robot(), robot.asType(), true));
    } finally {
      bridge.findings().forEach(report);
    }
    if (top.isEmpty() || !bridge.findings().stream().allMatch(each -> each.problem().isWarning())) {
      return Optional.empty();
    }
    Occurrence root = Occurrence.expand(top.get());
    Target target = bridge.xml.complete(target(), root);
    boolean haltFirst = !text("handover").equals("START_FIRST");
    Contract contract = new Contracts(destination).ofTree(annotation, name -> origin());
    return Optional.of(
        new TreeModel(target, root, haltFirst, contract, bridge.innerCalls(), origin()));
  }

  private XmlSubtrees.Request request() {
    String release = text("writtenFor");
    List<String> with = Annotations.values(annotation, "with");
    List<String> inputs = Annotations.values(annotation, "inputs");
    XmlRelease stated = release.isEmpty() ? XmlRelease.UNSTATED : XmlRelease.valueOf(release);
    return new XmlSubtrees.Request(
        robot, text("file"), text("tree"), with, inputs, stated, origin());
  }

  private String text(String attribute) {
    return String.join("", Annotations.values(annotation, attribute));
  }
}
