package dev.espalier.processor.internal.resolve;

import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** A tree knows only the declared type of a receiver, and not what a subtype's override adds. */
public record Overrides(Workspace workspace) {
  /** The attributes of a leaf's annotation that hold lists of names. */
  public static final List<String> NAMING = List.of("onlyIf", "unless", "uses");

  /** For each subtype in this compilation that has another method for the call, that method. */
  public Map<TypeElement, ExecutableElement> of(TypeMirror receiver, ExecutableElement method) {
    Map<TypeElement, ExecutableElement> overrides = new LinkedHashMap<>();
    for (TypeElement subtype : subtypes(receiver, method)) {
      ExecutableElement nearest =
          workspace.members().withOverridden(subtype.asType(), method).get(0);
      if (!nearest.equals(method)) {
        overrides.put(subtype, nearest);
      }
    }
    return overrides;
  }

  private List<TypeElement> subtypes(TypeMirror receiver, ExecutableElement method) {
    return workspace
        .members()
        .boundWith(receiver, method)
        .filter(bound -> Members.isVirtual(method))
        .map(bound -> workspace.subtypesOf(Mirrors.classOf(bound)))
        .orElse(List.of());
  }

  /** Refuses a call that may reach an override with more contracts in this role. */
  public void refuseLostContracts(Annotations role, Invoked call, Supplier<Origin> use) {
    TypeMirror type = call.receiver().actualType();
    List<AnnotationMirror> known = role.on(workspace, type, call.method());
    for (TypeElement subtype : subtypes(type, call.method())) {
      List<AnnotationMirror> own = role.on(workspace, subtype.asType(), call.method());
      Optional<String> added =
          added(attribute -> Contracts.values(own, attribute), known)
              .or(() -> ownGuard(subtype.asType(), type, own));
      if (added.isPresent()) {
        String declared = Mirrors.nameOf(workspace.members().classWith(type, call.method()));
        throw JavaMessages.SUBTYPE_ADDS_CONTRACT.reject(
            use.get(), added.get(), subtype.getSimpleName(), call.name(), declared);
      }
    }
  }

  /** A guard that the subtype would ask of itself, where the tree asks the robot. */
  private Optional<String> ownGuard(
      TypeMirror subtype, TypeMirror declared, List<AnnotationMirror> annotations) {
    return Stream.of("onlyIf", "unless")
        .flatMap(attribute -> Contracts.values(annotations, attribute).stream())
        .filter(name -> Contracts.belongsTo(workspace, subtype, name))
        .filter(name -> !Contracts.belongsTo(workspace, declared, name))
        .findFirst()
        .map(name -> "own condition \"" + name + '"');
  }

  /** The first thing that an override's attributes promise or cost beyond these annotations. */
  public static Optional<String> added(
      Function<String, List<String>> own, List<AnnotationMirror> known) {
    for (String attribute : NAMING) {
      for (String name : own.apply(attribute)) {
        if (!name.equals(Contracts.NOTHING) && !Contracts.values(known, attribute).contains(name)) {
          return Optional.of(attribute + " = \"" + name + '"');
        }
      }
    }
    Optional<Long> allowed = budget(Contracts.values(known, "maxMicros"));
    return budget(own.apply("maxMicros"))
        .filter(micros -> allowed.isPresent() && micros > allowed.get())
        .map(micros -> "maxMicros = " + micros);
  }

  private static Optional<Long> budget(List<String> values) {
    return Contracts.numbers(values).filter(micros -> micros >= 0).findFirst();
  }
}
