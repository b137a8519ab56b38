package dev.espalier.benchmarks.xml;

import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.runtime.Behavior;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Draws values for the keys of a main tree, so that its scripts open different branches. A flag is
 * true one time in 4, a text is one that a script compares the key with, and all else is 1.
 */
final class Inputs {
  private static final Pattern COMPARISON = Pattern.compile("(\\w+)\\s*[=!]=\\s*'([^']*)'");

  private final Map<String, List<String>> textsByKey = new HashMap<>();
  private final Random random;

  Inputs(List<Path> files, long seed) throws IOException {
    random = new Random(seed);
    for (Path file : files) {
      Matcher found = COMPARISON.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
      while (found.find()) {
        textsByKey
            .computeIfAbsent(XmlNames.plain(found.group(1)), key -> new ArrayList<>())
            .add(found.group(2));
      }
    }
  }

  void draw(Behavior tree) throws ReflectiveOperationException {
    Method[] methods = tree.getClass().getMethods();
    Arrays.sort(methods, Comparator.comparing(Method::getName));
    for (Method method : methods) {
      if (method.getName().startsWith("set") && method.getParameterCount() == 1) {
        String key = XmlNames.plain(method.getName().substring("set".length()));
        method.invoke(tree, value(key, method.getParameterTypes()[0]));
      }
    }
  }

  private Object value(String key, Class<?> type) throws ReflectiveOperationException {
    if (type == boolean.class) {
      return random.nextInt(4) == 0;
    } else if (type.isPrimitive()) {
      return 1;
    } else if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), 1);
    }
    List<String> texts = textsByKey.getOrDefault(key, List.of("1"));
    Constructor<?> fromText = type.getDeclaredConstructor(String.class);
    fromText.trySetAccessible();
    return fromText.newInstance(texts.get(random.nextInt(texts.size())));
  }
}
