package dev.espalier.compiler.internal.store;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a class of the model is taken apart and put together: a record by its components, and any
 * other class by its first fields, which are the parameters of its longest constructor.
 */
record Shape(Constructor<?> constructor, List<Field> fields) {
  /** The prefix of every class that a blueprint can name. */
  static final String HOME = "dev.espalier.compiler.internal.";

  static Shape of(Class<?> type) {
    List<Field> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> !java.lang.reflect.Modifier.isStatic(field.getModifiers()))
            .toList();
    for (int count = fields.size(); count >= 0 && type.getName().startsWith(HOME); count--) {
      List<Field> first = fields.subList(0, count);
      Class<?>[] types = first.stream().map(Field::getType).toArray(Class<?>[]::new);
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (Arrays.equals(constructor.getParameterTypes(), types)) {
          constructor.setAccessible(true);
          first.forEach(field -> field.setAccessible(true));
          return new Shape(constructor, first);
        }
      }
    }
    throw new IllegalArgumentException("A blueprint cannot hold a " + type.getName());
  }

  List<@Nullable Object> parts(Object value) {
    List<@Nullable Object> parts = new ArrayList<>();
    try {
      for (Field field : fields) {
        parts.add(field.get(value));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return parts;
  }
}
