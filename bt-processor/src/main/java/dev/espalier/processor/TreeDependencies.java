package dev.espalier.processor;

import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Inputs;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * What the trees of one type were made from. It is kept beside their classes, so that a later
 * compilation without that type can tell when it makes them stale.
 *
 * @param owner the qualified name of the type
 * @param methods the names of the leaves and subtree methods, for each type that was searched
 * @param digests for those types and their subtypes, of what they say about those methods
 */
record TreeDependencies(
    String owner, Map<String, Set<String>> methods, Map<String, String> digests) {
  static final String SUFFIX = ".inputs";

  /** Follows the name of an action whose body was found never to return RUNNING. */
  private static final String INSTANT = "!";

  private static final List<String> ATTRIBUTES =
      List.of("value", "onlyIf", "unless", "uses", "maxMicros");

  static String resource(TypeElement owner) {
    return TreeFormat.FOLDER + owner.getQualifiedName() + SUFFIX;
  }

  static TreeDependencies of(Workspace workspace, TypeElement owner) {
    TreeDependencies made =
        new TreeDependencies(owner.getQualifiedName().toString(), new TreeMap<>(), new TreeMap<>());
    Set<TypeElement> types = new HashSet<>();
    for (Inputs.Input input : workspace.inputs().of(owner)) {
      String name = input.type().getQualifiedName().toString();
      if (!name.startsWith("java.")
          && !workspace.members().declared(input.type(), input.method()).isEmpty()) {
        Set<String> names = made.methods.computeIfAbsent(name, key -> new TreeSet<>());
        names.add(input.method());
        if (input.isProvedInstant()) {
          names.add(input.method() + INSTANT);
        }
        types.add(input.type());
      }
    }
    List.copyOf(types).forEach(type -> types.addAll(workspace.heirsOf(type)));
    workspace.inputs().of(owner).forEach(input -> types.add(input.type()));
    types.forEach(
        type ->
            made.digest(workspace, type)
                .ifPresent(digest -> made.digests.put(type.getQualifiedName().toString(), digest)));
    return made;
  }

  /** Whether a type now says something else than when the trees were made. */
  boolean areOutdatedBy(Workspace workspace, TypeElement type) {
    return !digest(workspace, type)
        .equals(Optional.ofNullable(digests.get(type.getQualifiedName().toString())));
  }

  private Optional<String> digest(Workspace workspace, TypeElement type) {
    Set<String> used = new HashSet<>();
    workspace
        .members()
        .lineage(type)
        .forEach(
            parent ->
                used.addAll(methods.getOrDefault(parent.getQualifiedName().toString(), Set.of())));
    List<String> facts = new ArrayList<>();
    boolean hasSubtrees = false;
    for (ExecutableElement method :
        used.isEmpty()
            ? List.<ExecutableElement>of()
            : ElementFilter.methodsIn(type.getEnclosedElements())) {
      boolean isUsed = used.contains(method.getSimpleName().toString());
      for (Annotations mark : Annotations.values()) {
        AnnotationMirror annotation = mark.on(method).orElse(null);
        if (annotation != null
            && (Annotations.HOOKS.contains(mark)
                ? !Collections.disjoint(used, Annotations.values(annotation, "value"))
                : isUsed)) {
          List<List<String>> values =
              ATTRIBUTES.stream().map(name -> Annotations.values(annotation, name)).toList();
          // An override that only repeats the annotation adds nothing.
          if (values.stream().anyMatch(some -> !some.isEmpty())
              || workspace.members().withOverridden(type.asType(), method).size() == 1) {
            facts.add(mark + " " + method.getSimpleName() + " " + values);
          }
        }
      }
      if (used.contains(method.getSimpleName() + INSTANT)
          && new RunningProof(workspace).actions().mayRun(method)) {
        facts.add(method.getSimpleName() + " may run");
      }
      if (isUsed
          && method.getModifiers().contains(Modifier.STATIC)
          && new Signatures(workspace).role(type.asType(), method).isEmpty()) {
        hasSubtrees = true;
        // Not the whole declaration, whose annotations javac rewrites.
        workspace
            .sources()
            .treeOf(method)
            .ifPresent(
                tree ->
                    facts.add(tree.getName() + "(" + tree.getParameters() + ")" + tree.getBody()));
      }
    }
    for (VariableElement field :
        hasSubtrees
            ? ElementFilter.fieldsIn(type.getEnclosedElements())
            : List.<VariableElement>of()) {
      if (field.getModifiers().contains(Modifier.STATIC)) {
        workspace
            .sources()
            .initializerOf(field)
            .ifPresent(value -> facts.add(field.getSimpleName() + " = " + value));
      }
    }
    // Compilers differ in the order of members.
    Collections.sort(facts);
    return Optional.of(String.join("\n", facts))
        .filter(text -> !text.isEmpty())
        .map(text -> UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString());
  }

  /** The owner, and then one line for each type: its name, its digest and its methods. */
  byte[] bytes() {
    StringBuilder text = new StringBuilder(owner).append('\n');
    for (String type :
        Stream.concat(methods.keySet().stream(), digests.keySet().stream()).distinct().toList()) {
      text.append(
              String.join(
                  "\t",
                  type,
                  digests.getOrDefault(type, ""),
                  String.join(" ", methods.getOrDefault(type, Set.of()))))
          .append('\n');
    }
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }

  static TreeDependencies read(Path file) throws IOException {
    List<String> lines = Files.readAllLines(file);
    TreeDependencies read =
        new TreeDependencies(lines.isEmpty() ? "" : lines.get(0), new HashMap<>(), new HashMap<>());
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      if (fields.length == 3) {
        read.methods.put(fields[0], new HashSet<>(List.of(fields[2].split(" ", -1))));
        if (!fields[1].isEmpty()) {
          read.digests.put(fields[0], fields[1]);
        }
      }
    }
    return read;
  }
}
