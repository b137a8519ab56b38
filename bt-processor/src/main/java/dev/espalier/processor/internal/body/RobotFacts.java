package dev.espalier.processor.internal.body;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.SourceFacts;
import dev.espalier.processor.internal.resolve.Workspace;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Answers the compiler's questions about the source, as it asks them. */
public final class RobotFacts implements SourceFacts {
  private final Workspace workspace;
  private final QuietMethods quiet;

  public RobotFacts(Workspace workspace, TypeName robot, TypeElement holder) {
    this.workspace = workspace;
    quiet = new QuietMethods(workspace, robot, holder);
  }

  @Override
  public boolean isQuiet(String method) {
    return quiet.areQuiet(method);
  }

  @Override
  public boolean isEnumConstant(TypeName type, String name) {
    return type instanceof ClassName owner
        && workspace.find(owner.canonicalName()).stream()
            .flatMap(found -> found.getEnclosedElements().stream())
            .anyMatch(
                member ->
                    member.getKind() == ElementKind.ENUM_CONSTANT
                        && member.getSimpleName().contentEquals(name));
  }
}
