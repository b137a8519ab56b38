package dev.espalier.compiler.internal.store;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a model into arrays that each begin with a tag. What the model shares stays shared, so the
 * result is no larger than the model, and symbols keep their identity.
 */
final class Disassembly {
  private final IdentityHashMap<Object, Object> done = new IdentityHashMap<>();
  private final Map<Object, Object> plainValues = new HashMap<>();
  private final Map<Class<?>, Shape> shapes = new HashMap<>();

  @Nullable Object of(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (value.getClass().getPackageName().equals("java.lang")) {
      return plainValues.computeIfAbsent(value, first -> first);
    }
    Object key =
        value instanceof ClassName ? plainValues.computeIfAbsent(value, first -> first) : value;
    Object known = done.get(key);
    if (known == null) {
      known = takeApart(key);
      done.put(key, known);
    }
    return known;
  }

  private Object takeApart(Object value) {
    if (value instanceof List<?> list) {
      return tagged("list", list);
    } else if (value instanceof Set<?> set) {
      return tagged("set", inFixedOrder(set, set));
    } else if (value instanceof Map<?, ?> map) {
      return tagged(
          "map",
          inFixedOrder(map, map.keySet()).stream()
              .map(key -> Arrays.asList(key, map.get(key)))
              .toList());
    } else if (value instanceof Enum<?> constant) {
      return tagged("enum", List.of(tag(constant.getDeclaringClass()), constant.name()));
    } else if (value instanceof Occurrence root) {
      return tagged("tree", List.of(root.node()));
    } else if (value instanceof Origin at) {
      // The folder belongs to the machine that compiled the tree.
      return tagged(tag(Origin.class), List.of(at.file(), at.file(), at.line(), at.column()));
    } else if (value instanceof Target target && !target.typeVariables().isEmpty()) {
      // A variable may occur in its own bounds, so they are written here and not at each use.
      return tagged(
          "generic",
          List.of(
              new Target(target.name(), target.robot(), List.of(), target.source()),
              target.typeVariables(),
              target.typeVariables().stream().map(TypeVariableName::bounds).toList()));
    } else if (value instanceof TypeName type) {
      return type(type);
    }
    return tagged(
        tag(value.getClass()), shapes.computeIfAbsent(value.getClass(), Shape::of).parts(value));
  }

  private Object type(TypeName type) {
    if (type instanceof ClassName name) {
      return tagged("class", List.of(name.packageName(), name.simpleNames()));
    } else if (type instanceof ParameterizedTypeName generic) {
      return tagged(
          "parameterized",
          Arrays.asList(generic.rawType(), generic.typeArguments(), generic.enclosingType()));
    } else if (type instanceof ArrayTypeName array) {
      return tagged("array", List.of(array.componentType()));
    } else if (type instanceof WildcardTypeName wildcard) {
      return wildcard.lowerBounds().isEmpty()
          ? tagged("extends", wildcard.upperBounds())
          : tagged("super", wildcard.lowerBounds());
    } else if (type instanceof TypeVariableName variable) {
      return tagged("variable", List.of(variable.name()));
    }
    return tagged("primitive", List.of(type.box()));
  }

  /** The order of {@code Set.of} and {@code Map.of} changes from one JVM to the next. */
  private static List<?> inFixedOrder(Object collection, Collection<?> items) {
    return collection.getClass().getName().contains("Immutable")
        ? items.stream().sorted(Comparator.comparing(String::valueOf)).toList()
        : List.copyOf(items);
  }

  private static String tag(Class<?> type) {
    return type.getName().substring(Shape.HOME.length());
  }

  private Object tagged(String tag, List<? extends @Nullable Object> parts) {
    @Nullable Object[] array = new Object[1 + parts.size()];
    array[0] = of(tag);
    for (int i = 0; i < parts.size(); i++) {
      array[i + 1] = of(parts.get(i));
    }
    return array;
  }
}
