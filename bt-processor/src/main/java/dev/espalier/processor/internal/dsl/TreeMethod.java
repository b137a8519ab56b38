package dev.espalier.processor.internal.dsl;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeVariableName;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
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

/** A method with {@code @BehaviorTree}. */
public final class TreeMethod implements TreeSource {
  private final Workspace workspace;
  private final ExecutableElement method;
  private final AnnotationMirror annotation;

  public TreeMethod(Workspace workspace, ExecutableElement method) {
    this.workspace = workspace;
    this.method = method;
    annotation = Annotations.BEHAVIOR_TREE.on(method).orElseThrow();
  }

  /**
   * The robot, even where the signature is wrong, so that the class that stands in for the tree
   * fits its users.
   */
  private TypeMirror robot() {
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
    String methodName = method.getSimpleName().toString();
    Element robot = workspace.types().asElement(workspace.types().erasure(robot()));
    return Annotations.values(annotation, "value").stream()
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse(
            (robot == null ? "" : robot.getSimpleName())
                + methodName.substring(0, 1).toUpperCase(Locale.ROOT)
                + methodName.substring(1));
  }

  @Override
  public Origin origin() {
    return workspace.placeOf(method);
  }

  @Override
  public Target target() {
    String name = className();
    if (!JavaText.isClassName(name)) {
      throw Problem.BAD_TREE_NAME.reject(
          Annotations.BEHAVIOR_TREE.origin(workspace, method, name),
          '"' + name + "\" is not a valid name for a class.");
    }
    Destination destination = new Destination(workspace, method, robot());
    boolean isUsable =
        robot().getKind() == TypeKind.TYPEVAR
            || (robot().getKind() == TypeKind.DECLARED
                && destination.canAccess(workspace.types().asElement(robot())));
    return new Target(
            ClassName.get(
                workspace.elements().getPackageOf(method).getQualifiedName().toString(), name),
            isUsable ? destination.name(robot()) : ClassName.OBJECT,
            method.getTypeParameters().stream().map(TypeVariableName::get).toList(),
            Members.ownerOf(method).getSimpleName() + "." + method.getSimpleName() + "()")
        .withTracing(Annotations.values(annotation, "traced").contains("true"));
  }

  @Override
  public Optional<TreeModel> read(RunningProof proof, Consumer<Finding> report) {
    Destination destination = new Destination(workspace, method, robot());
    checkSignature(destination);
    Evaluator evaluator = new Evaluator(destination, proof);
    Value.Builder builder = new Value.Builder(Typed.of(Expr.robot(), robot(), true));
    Value tree =
        evaluator.recovering(() -> evaluator.tree(method, builder, List.of(builder), this::origin));
    evaluator.findings().forEach(report);
    if (evaluator.findings().stream().anyMatch(finding -> !finding.problem().isWarning())
        || !(tree instanceof Value.Built built)) {
      return Optional.empty();
    }
    Occurrence root = Occurrence.expand(built.node());
    return Optional.of(
        new TreeModel(
            evaluator.bridge.xml.complete(target(), root),
            root,
            !Annotations.values(annotation, "handover").contains("START_FIRST"),
            new Contracts(destination)
                .ofTree(
                    annotation, text -> Annotations.BEHAVIOR_TREE.origin(workspace, method, text)),
            evaluator.leaves.innerCalls(),
            origin()));
  }

  private void checkSignature(Destination destination) {
    if (robot().getKind() == TypeKind.ERROR) {
      throw Problem.UNKNOWN_NAME.reject(
          origin(), "the type \"" + robot() + '"', "import it, or check its spelling.");
    }
    boolean takesBuilder =
        method.getParameters().size() == 1
            && workspace
                .as(method.getParameters().get(0).asType(), Library.TREE_BUILDER)
                .filter(
                    builder ->
                        builder.getTypeArguments().stream()
                            .anyMatch(robot -> robot.getKind() != TypeKind.WILDCARD))
                .isPresent();
    String fault =
        !method.getModifiers().contains(Modifier.STATIC)
            ? "is not static"
            : !takesBuilder
                ? "must take just a TreeBuilder of its robot"
                : workspace.as(method.getReturnType(), Library.NODE).isEmpty()
                    ? "does not return a Node"
                    : null;
    if (fault != null) {
      String robot = robot().toString().replaceAll("[\\w.]*\\.", "");
      throw Problem.BAD_SIGNATURE.reject(
          origin(),
          "The @BehaviorTree method \"" + method.getSimpleName() + "\" " + fault + ".",
          "declare it as static Node<"
              + robot
              + "> "
              + method.getSimpleName()
              + "(TreeBuilder<"
              + robot
              + "> bt).");
    }
    destination.requireAccess(robot(), this::origin);
  }
}
