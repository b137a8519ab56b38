package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.processor.harness.Javac;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Keeps each piece of knowledge in main source to one home. */
class OneHomeTest {
  private static final Map<Path, String> SOURCES = new TreeMap<>();

  @BeforeAll
  static void read() throws IOException {
    for (String module : Path.of("..").toFile().list((folder, name) -> name.startsWith("bt-"))) {
      for (Path file : Javac.javaFiles(Path.of("..", module, "src/main/java"))) {
        SOURCES.put(file, Files.readString(file));
      }
    }
  }

  private static List<Path> filesWith(String pattern) {
    Pattern wanted = Pattern.compile(pattern);
    return SOURCES.keySet().stream()
        .filter(file -> wanted.matcher(SOURCES.get(file)).find())
        .toList();
  }

  private static String constant(Kind kind) {
    Enum<?> constant = (Enum<?>) kind;
    return constant.getDeclaringClass().getSimpleName() + "\\." + constant.name() + "\\b";
  }

  @Test
  void noKindIsNamedInMoreThanSixFiles() {
    for (Kind kind : Kinds.ALL) {
      List<Path> files = filesWith(constant(kind) + "|\"" + kind.traits().word() + '"');
      assertTrue(!files.isEmpty() && files.size() <= 6, kind + " is named in " + files);
    }
  }

  @Test
  void onlyTheFamiliesCompareKinds() {
    String any = Kinds.ALL.stream().map(OneHomeTest::constant).collect(Collectors.joining("|"));
    assertEquals(
        List.of(),
        filesWith("([=!]=|equals\\(|case)\\s*(" + any + ")(?!\\.)").stream()
            .filter(file -> !file.getParent().endsWith("kind"))
            .toList());
  }

  @Test
  void noClassNameIsUsedTwice() {
    Set<String> seen = new HashSet<>();
    assertEquals(
        List.of(),
        SOURCES.keySet().stream()
            .map(file -> file.getFileName().toString())
            .filter(name -> !name.equals("package-info.java") && !seen.add(name))
            .toList());
  }

  @Test
  void nothingReachesATreesPrivateStateByReflection() {
    // Eclipse's compiler has no public way to some facts.
    assertEquals(
        List.of("Eclipse.java"),
        filesWith("setAccessible|getDeclaredField|ObjectInputStream").stream()
            .map(file -> file.getFileName().toString())
            .toList());
  }
}
