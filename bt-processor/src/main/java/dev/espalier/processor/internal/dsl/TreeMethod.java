package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeVariableName;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.finding.BuilderMessages;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.TreeSource;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Contracts;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A method with {@code @BehaviorTree}. */
public final class TreeMethod implements TreeSource {
  private final Workspace workspace;
  private final ExecutableElement method;
  private final AnnotationMirror annotation;
  private final TypeMirror robot;
  private final Destination destination;

  public TreeMethod(Workspace workspace, ExecutableElement method) {
    this.workspace = workspace;
    this.method = method;
    annotation = Annotations.BEHAVIOR_TREE.on(method).orElseThrow();
    robot = findRobot();
    destination = new Destination(workspace, method, robot);
  }

  /** The robot, even if the signature is wrong, so that the placeholder class fits its users. */
  private TypeMirror findRobot() {
    return Stream.concat(
            method.getParameters().stream().map(Element::asType), Stream.of(method.getReturnType()))
        .filter(
            type -> workspace.is(type, Library.TREE_BUILDER) || workspace.is(type, Library.NODE))
        .<TypeMirror>flatMap(type -> ((DeclaredType) type).getTypeArguments().stream())
        .filter(type -> type.getKind() != TypeKind.WILDCARD)
        .findFirst()
        .orElseGet(() -> workspace.types().erasure(Members.ownerOf(method).asType()));
  }

  @Override
  public String className() {
    List<String> given = Annotations.values(annotation, "value");
    if (!given.isEmpty() && !given.get(0).isEmpty()) {
      return given.get(0);
    }
    String name = method.getSimpleName().toString();
    Element type = workspace.types().asElement(workspace.types().erasure(robot));
    return (type == null ? "" : type.getSimpleName())
        + name.substring(0, 1).toUpperCase(Locale.ROOT)
        + name.substring(1);
  }

  @Override
  public Origin origin() {
    return workspace.placeOf(method);
  }

  @Override
  public Target target() {
    String name = className();
    if (!JavaText.isClassName(name)) {
      throw JavaMessages.TREE_NAME_INVALID.reject(originOf(name), name);
    }
    boolean isUsable =
        robot.getKind() == TypeKind.TYPEVAR
            || (robot.getKind() == TypeKind.DECLARED
                && destination.canAccess(workspace.types().asElement(robot)));
    return new Target(
            ClassName.get(
                workspace.elements().getPackageOf(method).getQualifiedName().toString(), name),
            isUsable ? destination.name(robot) : ClassName.OBJECT,
            method.getTypeParameters().stream().map(TypeVariableName::get).toList(),
            Members.ownerOf(method).getSimpleName() + "." + method.getSimpleName() + "()")
        .withTracing(Annotations.values(annotation, "traced").contains("true"));
  }

  @Override
  public Optional<TreeModel> read(RunningProof proof, Consumer<Finding> report) {
    checkSignature();
    Evaluator evaluator = new Evaluator(destination, proof);
    Value.Builder builder = new Value.Builder(Typed.of(Expr.robot(), robot, true));
    Optional<TreeNode> tree = evaluator.tree(method, List.of(builder), this::origin);
    evaluator.findings.forEach(report);
    if (tree.isEmpty()
        || !evaluator.findings.stream().allMatch(each -> each.problem().isWarning())) {
      return Optional.empty();
    }
    Occurrence root = Occurrence.expand(tree.get());
    Target target = evaluator.bridge.xml.complete(target(), root);
    boolean haltFirst = !Annotations.values(annotation, "handover").contains("START_FIRST");
    Contract contract = new Contracts(destination).ofTree(annotation, this::originOf);
    InnerCalls calls = evaluator.leaves.innerCalls();
    return Optional.of(new TreeModel(target, root, haltFirst, contract, calls, origin()));
  }

  private Origin originOf(@Nullable String text) {
    return Annotations.BEHAVIOR_TREE.origin(workspace, method, text);
  }

  private void checkSignature() {
    String simpleRobot = robot.toString().replaceAll("[\\w.]*\\.", "");
    if (robot.getKind() == TypeKind.ERROR) {
      throw JavaMessages.UNKNOWN_TYPE.reject(origin(), robot);
    } else if (!method.getModifiers().contains(Modifier.STATIC)) {
      throw BuilderMessages.TREE_NOT_STATIC.reject(origin(), method.getSimpleName(), simpleRobot);
    } else if (method.getParameters().size() != 1 || !takesBuilder()) {
      throw BuilderMessages.TREE_PARAMETERS.reject(origin(), method.getSimpleName(), simpleRobot);
    } else if (workspace.as(method.getReturnType(), Library.NODE).isEmpty()) {
      throw BuilderMessages.TREE_RESULT.reject(origin(), method.getSimpleName(), simpleRobot);
    }
    destination.requireAccess(robot, this::origin);
  }

  private boolean takesBuilder() {
    return workspace.as(method.getParameters().get(0).asType(), Library.TREE_BUILDER).stream()
        .flatMap(builder -> builder.getTypeArguments().stream())
        .anyMatch(type -> type.getKind() != TypeKind.WILDCARD);
  }
}
