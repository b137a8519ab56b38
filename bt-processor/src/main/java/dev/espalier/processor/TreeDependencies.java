package dev.espalier.processor;

import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.processor.internal.body.RunningProof;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Inputs;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Sources;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import javax.lang.model.element.ExecutableElement;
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
        new TreeDependencies(Mirrors.fullName(owner), new TreeMap<>(), new TreeMap<>());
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
    List.copyOf(types).forEach(type -> types.addAll(workspace.subtypesOf(type)));
    workspace.inputs().of(owner).forEach(input -> types.add(input.type()));
    for (TypeElement type : types) {
      made.digest(workspace, type)
          .ifPresent(digest -> made.digests.put(Mirrors.fullName(type), digest));
    }
    return made;
  }

  /** Whether a type now says something else than when the trees were made. */
  boolean areOutdatedBy(Workspace workspace, TypeElement type) {
    return !digest(workspace, type)
        .equals(Optional.ofNullable(digests.get(Mirrors.fullName(type))));
  }

  private Optional<String> digest(Workspace workspace, TypeElement type) {
    Set<String> used = new HashSet<>();
    for (TypeElement parent : workspace.members().lineage(type)) {
      used.addAll(methods.getOrDefault(Mirrors.fullName(parent), Set.of()));
    }
    List<String> facts = used.isEmpty() ? List.of() : facts(workspace, type, used);
    // Compilers differ in the order of members.
    byte[] text =
        String.join("\n", facts.stream().sorted().toList()).getBytes(StandardCharsets.UTF_8);
    return facts.isEmpty()
        ? Optional.empty()
        : Optional.of(UUID.nameUUIDFromBytes(text).toString());
  }

  /** What a type says about the methods with these names. */
  private static List<String> facts(Workspace workspace, TypeElement type, Set<String> used) {
    Sources sources = workspace.sources();
    List<String> facts = new ArrayList<>();
    boolean hasSubtrees = false;
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      String name = Mirrors.nameOf(method);
      for (Annotations kind : Annotations.values()) {
        List<String> subjects =
            Annotations.HOOKS.contains(kind) ? kind.valuesOn(method, "value") : List.of(name);
        if (kind.on(method).isPresent() && !Collections.disjoint(used, subjects)) {
          List<List<String>> values =
              ATTRIBUTES.stream().map(each -> kind.valuesOn(method, each)).toList();
          // An override that only repeats the annotation adds nothing.
          if (!values.stream().allMatch(List::isEmpty)
              || workspace.members().withOverridden(type.asType(), method).size() == 1) {
            facts.add(kind + " " + name + " " + values);
          }
        }
      }
      if (used.contains(name + INSTANT) && new RunningProof(workspace).actions().mayRun(method)) {
        facts.add(name + " may run");
      }
      if (used.contains(name)
          && Mirrors.isStatic(method)
          && new Signatures(workspace).role(type.asType(), method).isEmpty()) {
        hasSubtrees = true;
        // Not the whole declaration, whose annotations javac rewrites.
        sources
            .treeOf(method)
            .ifPresent(tree -> facts.add(name + "(" + tree.getParameters() + ")" + tree.getBody()));
      }
    }
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      if (hasSubtrees && Mirrors.isStatic(field)) {
        sources
            .initializerOf(field)
            .ifPresent(value -> facts.add(field.getSimpleName() + " = " + value));
      }
    }
    return facts;
  }

  /** The owner, and then one line for each type: its name, its digest and its methods. */
  byte[] bytes() {
    StringBuilder text = new StringBuilder(owner).append('\n');
    Set<String> types = new LinkedHashSet<>(methods.keySet());
    types.addAll(digests.keySet());
    for (String type : types) {
      String names = String.join(" ", methods.getOrDefault(type, Set.of()));
      text.append(String.join("\t", type, digests.getOrDefault(type, ""), names)).append('\n');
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
