package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Data flows one way through the modules and their packages. */
class ImportDirectionTest {
  private static final Pattern IMPORT = Pattern.compile("(?m)^import (?:static )?(.*);");
  private static final Pattern STAGE =
      Pattern.compile("dev\\.espalier\\.compiler\\.internal\\.([a-z]+)\\..*");

  /** What each package of the compiler may import, besides the model. */
  private static final Map<String, Set<String>> ALLOWED =
      Map.ofEntries(
          Map.entry("script", Set.of("finding", "xml")),
          Map.entry("kind", Set.of("ir", "lower", "summary")),
          Map.entry("xml", Set.of("finding", "kind")),
          Map.entry("store", Set.of("kind", "xml")),
          Map.entry("keys", Set.of("finding", "xml", "script")),
          Map.entry("check", Set.of("finding", "summary")),
          Map.entry("lower", Set.of("ir")),
          Map.entry("witness", Set.of("ir", "lower")),
          Map.entry("contract", Set.of("finding", "summary", "check", "witness")),
          Map.entry("pack", Set.of("ir")),
          Map.entry("emit", Set.of("ir")),
          Map.entry("export", Set.of("xml", "emit", "store")),
          Map.entry("scaffold", Set.of("finding", "xml", "script", "keys", "emit")));

  private record Import(String from, String name) {}

  private static List<Import> imports(String module) throws IOException {
    List<Import> imports = new ArrayList<>();
    Path root = Path.of("..", module, "src/main/java");
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String from = root.relativize(file).toString().replaceAll("[/\\\\]", ".");
        IMPORT
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> imports.add(new Import(from, match.group(1))));
      }
    }
    assertFalse(imports.isEmpty());
    return imports;
  }

  private static String stage(String name) {
    Matcher stage = STAGE.matcher(name);
    return stage.matches() ? stage.group(1) : "";
  }

  @Test
  void stagesImportOnlyEarlierOnes() throws IOException {
    assertEquals(
        List.of(),
        imports("bt-compiler").stream()
            .filter(one -> !stage(one.from).isEmpty() && one.name.startsWith("dev.espalier."))
            .filter(one -> !List.of("model", stage(one.from)).contains(stage(one.name)))
            .filter(
                one -> !ALLOWED.getOrDefault(stage(one.from), Set.of()).contains(stage(one.name)))
            .toList());
  }

  @Test
  void theCompilerNeedsNoJavaCompiler() throws IOException {
    // Modifier and SourceVersion are plain enums, which JavaPoet needs too.
    assertEquals(
        List.of(),
        imports("bt-compiler").stream()
            .filter(
                one ->
                    one.name.matches(
                        "(com\\.sun\\.source|javax\\.(lang\\.model|tools|annotation\\.processing))\\..*"))
            .filter(one -> !one.name.matches(".*\\.(Modifier|SourceVersion)"))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bt-testkit", "bt-tools"})
  void theKitAndTheToolsUseThePublicFaceAlone(String module) throws IOException {
    assertEquals(
        List.of(),
        imports(module).stream()
            .filter(
                one -> one.name.matches("dev\\.espalier\\.(processor|compiler\\.internal)\\..*"))
            .toList());
  }
}
