package dev.espalier.compiler.internal.store;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Undoes a {@link Disassembly}. */
final class Assembly {
  private final IdentityHashMap<Object, Object> done = new IdentityHashMap<>();
  private final Map<Class<?>, Shape> shapes = new HashMap<>();

  @Nullable Object of(@Nullable Object value) throws ReflectiveOperationException {
    if (!(value instanceof Object[] array)) {
      return value;
    }
    Object known = done.get(array);
    if (known == null) {
      List<Object> parts = new ArrayList<>();
      for (int i = 1; i < array.length; i++) {
        parts.add(of(array[i]));
      }
      known = build((String) array[0], Collections.unmodifiableList(parts));
      done.put(array, known);
    }
    return known;
  }

  private Object build(String tag, List<Object> parts) throws ReflectiveOperationException {
    return switch (tag) {
      case "list" -> parts;
      case "set" -> Collections.unmodifiableSet(new LinkedHashSet<>(parts));
      case "map" -> map(parts);
      case "enum" -> named((String) parts.get(0)).getField((String) parts.get(1)).get(null);
      case "tree" -> Occurrence.expand((TreeNode) parts.get(0));
      case "generic" -> generic((Target) parts.get(0), types(parts.get(1)), (List<?>) parts.get(2));
      case "class" -> className((String) parts.get(0), (List<?>) parts.get(1));
      case "parameterized" ->
          parts.get(2) instanceof ParameterizedTypeName outer
              ? outer.nestedClass(
                  ((ClassName) parts.get(0)).simpleName(), List.of(types(parts.get(1))))
              : ParameterizedTypeName.get((ClassName) parts.get(0), types(parts.get(1)));
      case "array" -> ArrayTypeName.of((TypeName) parts.get(0));
      case "extends" -> WildcardTypeName.subtypeOf((TypeName) parts.get(0));
      case "super" -> WildcardTypeName.supertypeOf((TypeName) parts.get(0));
      case "variable" -> TypeVariableName.get((String) parts.get(0));
      case "primitive" -> primitive((TypeName) parts.get(0));
      default ->
          shapes.computeIfAbsent(named(tag), Shape::of).constructor().newInstance(parts.toArray());
    };
  }

  private static Class<?> named(String tag) throws ClassNotFoundException {
    return Class.forName(Shape.HOME + tag);
  }

  private static Map<Object, Object> map(List<Object> entries) {
    Map<Object, Object> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(((List<?>) entry).get(0), ((List<?>) entry).get(1)));
    return Collections.unmodifiableMap(map);
  }

  private static Target generic(Target plain, TypeName[] variables, List<?> bounds) {
    return new Target(
        plain.name(),
        plain.robot(),
        IntStream.range(0, variables.length)
            .mapToObj(i -> ((TypeVariableName) variables[i]).withBounds(types(bounds.get(i))))
            .toList(),
        plain.source());
  }

  private static ClassName className(String home, List<?> names) {
    return ClassName.get(
        home,
        (String) names.get(0),
        names.stream().skip(1).map(String.class::cast).toArray(String[]::new));
  }

  private static TypeName primitive(TypeName boxed) {
    return boxed.equals(TypeName.VOID.box()) ? TypeName.VOID : boxed.unbox();
  }

  private static TypeName[] types(Object list) {
    return ((List<?>) list).stream().map(TypeName.class::cast).toArray(TypeName[]::new);
  }
}
