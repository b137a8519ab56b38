package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Destination;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** What XML can name in the robot and in its parts, which are the objects in its fields. */
final class RobotParts {
  private static final int MAX_DEPTH = 3;

  /** A method, with the object that it is called on and the fields that lead there. */
  record Callee(Typed receiver, ExecutableElement method, List<String> path) {
    @Override
    public String toString() {
      return path.stream().map(field -> field + ".").collect(Collectors.joining())
          + PortTypes.brief(method);
    }
  }

  private record Part(Typed value, List<String> path, Set<Element> types) {}

  final Typed robot;
  final Set<String> nodeIds = new TreeSet<>();
  final Set<ExecutableElement> converters = new LinkedHashSet<>();
  private final Destination destination;
  private final Workspace workspace;
  private final Members members;
  private final Map<String, List<Callee>> byId = new HashMap<>();
  private final Map<String, List<Callee>> byName = new HashMap<>();
  private final Map<String, List<ExecutableElement>> callablesByType = new HashMap<>();
  private final Map<String, List<VariableElement>> partsByType = new HashMap<>();

  private final Map<String, List<VariableElement>> fields = new HashMap<>();

  RobotParts(Destination destination, Typed robot) {
    this.destination = destination;
    this.robot = robot;
    workspace = destination.workspace();
    members = workspace.members();
    Set<Element> seen = new HashSet<>();
    members.bounds(robot.type()).forEach(bound -> seen.add(bound.asElement()));
    Deque<Part> parts = new ArrayDeque<>(List.of(new Part(robot, List.of(), seen)));
    while (!parts.isEmpty()) {
      index(parts.pop(), parts);
    }
    fieldsOf(robot.type()).forEach(field -> add(fields, XmlNames.plain(name(field)), field));
  }

  /** The nearest methods that an ID names; for a built-in's ID, only those that claim it. */
  List<Callee> named(XmlNode node) {
    List<Callee> found = byId.getOrDefault(node.id(), List.of());
    if (found.isEmpty() && node.builtin().isEmpty()) {
      found = byName.getOrDefault(XmlNames.plain(node.id()), List.of());
    }
    List<Callee> fitting =
        found.stream().filter(callee -> isSubtree(callee.method) == node.isSubtree()).toList();
    return fitting.stream()
        .filter(callee -> callee.path.size() == fitting.get(0).path.size())
        .toList();
  }

  /** A method that would fit the ID if it were annotated. */
  Optional<String> unannotated(String id) {
    return members.names(robot.type()).stream()
        .filter(name -> XmlNames.plain(name).equals(XmlNames.plain(id)))
        .filter(name -> !members.methods(robot.type(), name).isEmpty())
        .sorted()
        .findFirst();
  }

  /** The robot's field for a key: that of the very name, or else the only one that reads alike. */
  Optional<VariableElement> field(String key) {
    List<VariableElement> similar = fields.getOrDefault(XmlNames.plain(key), List.of());
    List<VariableElement> own = similar.stream().filter(field -> !isStatic(field)).toList();
    return similar.stream()
        .filter(field -> name(field).equals(key))
        .findFirst()
        .or(() -> own.size() == 1 ? Optional.of(own.get(0)) : Optional.empty());
  }

  List<VariableElement> fields() {
    return fields.values().stream().flatMap(List::stream).toList();
  }

  Typed read(Typed owner, VariableElement field) {
    return Typed.of(
        new Expr.Member(isStatic(field) ? declaringType(field).expr() : owner.expr(), name(field)),
        members.typeOf(owner.type(), field),
        owner.fixed() && field.getModifiers().contains(Modifier.FINAL));
  }

  /** Parts are indexed nearest first. */
  private void index(Part part, Deque<Part> further) {
    TypeMirror type = part.value.type();
    for (ExecutableElement method : callables(type)) {
      if (XmlAnnotations.isConverter(method)) {
        converters.add(method);
      } else if (part.path.isEmpty() || !isSubtree(method)) {
        index(
            new Callee(isStatic(method) ? declaringType(method) : part.value, method, part.path),
            type);
      }
    }
    for (VariableElement field : partsOf(type, MAX_DEPTH - part.path.size())) {
      Typed value = read(part.value, field);
      Element element = workspace.types().asElement(value.type());
      if (!part.types.contains(element)) {
        Set<Element> seen = new HashSet<>(part.types);
        seen.add(element);
        List<String> path = Stream.concat(part.path.stream(), Stream.of(name(field))).toList();
        further.add(new Part(value, path, seen));
      }
    }
  }

  /** The leaves, subtree methods and converters of a type. */
  private List<ExecutableElement> callables(TypeMirror type) {
    return callablesByType.computeIfAbsent(type.toString(), key -> findCallables(type));
  }

  private List<ExecutableElement> findCallables(TypeMirror type) {
    return members.names(type).stream()
        .sorted()
        .flatMap(name -> members.methods(type, name).stream())
        .filter(
            method ->
                isSubtree(method)
                    || XmlAnnotations.isConverter(method)
                    || new Signatures(workspace).role(type, method).isPresent())
        .toList();
  }

  /** The fields that lead to such methods within so many steps. Most large objects have none. */
  private List<VariableElement> partsOf(TypeMirror type, int steps) {
    String key = steps + " " + type;
    List<VariableElement> found = steps == 0 ? List.of() : partsByType.get(key);
    if (found == null) {
      found =
          fieldsOf(type).stream()
              .filter(field -> !isStatic(field))
              .filter(field -> hasCallables(members.typeOf(type, field), steps - 1))
              .toList();
      partsByType.put(key, found);
    }
    return found;
  }

  private boolean hasCallables(TypeMirror type, int steps) {
    return type.getKind() == TypeKind.DECLARED
        && destination.canAccess(workspace.types().asElement(type))
        && !(callables(type).isEmpty() && partsOf(type, steps).isEmpty());
  }

  private void index(Callee callee, TypeMirror owner) {
    List<String> ids =
        members.withOverridden(owner, callee.method).stream()
            .flatMap(method -> XmlAnnotations.on(method, XmlAnnotations.NODE_ID).stream())
            .flatMap(annotation -> Annotations.values(annotation, "value").stream())
            .distinct()
            .toList();
    ids.forEach(id -> add(byId, id, callee));
    nodeIds.addAll(ids);
    for (String name : ids.isEmpty() ? List.of(name(callee.method)) : ids) {
      if (!callee.path.isEmpty()) {
        add(byName, XmlNames.plain(String.join("", callee.path) + name), callee);
      }
      if (ids.isEmpty()) {
        add(byName, XmlNames.plain(name), callee);
        nodeIds.add(XmlNames.capitalized(name));
      }
    }
  }

  private List<VariableElement> fieldsOf(TypeMirror type) {
    return members.names(type).stream()
        .sorted()
        .flatMap(name -> members.field(type, name).stream())
        .filter(destination::canAccess)
        .toList();
  }

  private boolean isSubtree(ExecutableElement method) {
    return isStatic(method)
        && workspace.as(method.getReturnType(), Library.NODE).isPresent()
        && !method.getParameters().isEmpty()
        && workspace.is(method.getParameters().get(0).asType(), Library.TREE_BUILDER);
  }

  private Typed declaringType(Element member) {
    TypeElement owner = Members.ownerOf(member);
    TypeMirror type = workspace.types().erasure(owner.asType());
    return Typed.of(new Expr.TypeRef(ClassName.get(owner)), type, true);
  }

  static boolean isStatic(Element member) {
    return member.getModifiers().contains(Modifier.STATIC);
  }

  private static String name(Element element) {
    return element.getSimpleName().toString();
  }

  private static <T> void add(Map<String, List<T>> index, String key, T value) {
    index.computeIfAbsent(key, unused -> new ArrayList<>()).add(value);
  }
}
