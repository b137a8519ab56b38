package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.processor.internal.body.KeyAccess;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a method that XML calls.
 *
 * @param port the name of its attribute
 * @param isExact whether the name was spelled out, so that case and underscores count
 * @param access for a key, what the method does with it
 */
record Parameter(
    Role role,
    String port,
    boolean isExact,
    TypeMirror type,
    @Nullable String defaultValue,
    boolean isOptional,
    KeyAccess access) {
  enum Role {
    /** An input, passed as its value. */
    VALUE,
    /** A port that is passed as its key. */
    KEY,
    CHILDREN,
    STATE,
    /** The name that the XML gives this place of the node. */
    NAME
  }

  /** Those of a method, without a subtree method's builder. */
  static List<Parameter> of(RobotParts.Callee callee, PortTypes types, Origin use) {
    Workspace workspace = types.workspace;
    TypeMirror owner = callee.receiver().type();
    ExecutableElement method = callee.method();
    List<? extends TypeMirror> declared =
        ((ExecutableType) workspace.members().typeOf(owner, method)).getParameterTypes();
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {

      TypeMirror type =
          method.getTypeParameters().isEmpty()
              ? declared.get(i)
              : workspace.types().erasure(declared.get(i));
      if (type.getKind() == TypeKind.ERROR) {
        throw JavaMessages.UNKNOWN_TYPE.reject(workspace.originOf(method).orElse(use), type);
      } else if (!workspace.is(type, Library.TREE_BUILDER)) {
        types.destination.requireAccess(type, () -> use);
        KeyAccess access =
            types.isKey(type) ? KeyAccess.of(workspace, method, i) : KeyAccess.UNKNOWN;
        int index = i;
        List<? extends Element> versions =
            workspace.members().withOverridden(owner, method).stream()
                .map(version -> version.getParameters().get(index))
                .toList();
        String name = method.getParameters().get(i).getSimpleName().toString();
        parameters.add(of(name, type, versions, types, access));
      }
    }
    return parameters;
  }

  /** The versions are its declarations in the method and in those that the method overrides. */
  private static Parameter of(
      String name,
      TypeMirror type,
      List<? extends Element> versions,
      PortTypes types,
      KeyAccess access) {
    Optional<AnnotationMirror> port = annotation(versions, XmlAnnotations.PORT);
    Function<String, Optional<String>> attribute =
        key -> port.flatMap(found -> Annotations.values(found, key).stream().findFirst());
    Optional<String> exact = attribute.apply("value").filter(value -> !value.isEmpty());
    Role role = types.isKey(type) ? Role.KEY : Role.VALUE;
    if (new Signatures(types.workspace).isHandle(type)) {
      role = Role.CHILDREN;
    } else if (annotation(versions, XmlAnnotations.NODE_STATE).isPresent()) {
      role = Role.STATE;
    } else if (exact.orElse(name).equals("name") && types.isText(type)) {
      role = Role.NAME;
    }
    String defaultValue = attribute.apply("defaultValue").orElse(null);
    boolean isOptional = attribute.apply("optional").equals(Optional.of("true"));
    return new Parameter(
        role, exact.orElse(name), exact.isPresent(), type, defaultValue, isOptional, access);
  }

  private static Optional<AnnotationMirror> annotation(
      List<? extends Element> versions, String name) {
    return versions.stream().flatMap(one -> XmlAnnotations.on(one, name).stream()).findFirst();
  }

  /** The type of the values that pass through it; nothing for an AnyKey. */
  Optional<TypeMirror> valueType(PortTypes types) {
    return role == Role.KEY ? types.held(type) : Optional.of(type);
  }

  boolean isPort() {
    return role == Role.VALUE || role == Role.KEY;
  }

  boolean writes() {
    return role == Role.KEY && !isOptional;
  }

  boolean answersTo(String attribute) {
    return isPort()
        && (isExact
            ? port.equals(attribute)
            : XmlNames.plain(port).equals(XmlNames.plain(attribute)));
  }
}
