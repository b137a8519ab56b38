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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Data flows one way through the processor's packages. */
class ImportDirectionTest {
  private static final Path ROOT = Path.of("src/main/java/dev/espalier/processor");

  /**
   * What each package may import, besides its own sub-packages and the model. The entry package may
   * import all.
   */
  private static final Map<String, Set<String>> ALLOWED =
      Map.ofEntries(
          Map.entry("model", Set.of()),
          Map.entry("finding", Set.of()),
          Map.entry("blueprint", Set.of()),
          Map.entry("resolve", Set.of("finding")),
          Map.entry("front", Set.of("finding", "resolve")),
          Map.entry("ticks", Set.of()),
          Map.entry("check", Set.of("finding", "ticks")),
          Map.entry("ir", Set.of()),
          Map.entry("lower", Set.of("ir")),
          Map.entry("witness", Set.of("ir", "lower")),
          Map.entry("contract", Set.of("finding", "ticks", "check", "witness")),
          Map.entry("pack", Set.of("ir")),
          Map.entry("emit", Set.of("ir")),
          Map.entry("export", Set.of("front", "emit")));

  private record Import(String from, String file, String name) {}

  private static List<Import> imports() throws IOException {
    List<Import> imports = new ArrayList<>();
    try (Stream<Path> files = Files.walk(ROOT)) {
      for (Path file :
          files
              .filter(path -> Files.isRegularFile(path) && ROOT.relativize(path).getNameCount() > 1)
              .toList()) {
        Pattern.compile("^import (?:static )?(.*);", Pattern.MULTILINE)
            .matcher(Files.readString(file))
            .results()
            .forEach(
                match ->
                    imports.add(
                        new Import(
                            ROOT.relativize(file).getName(0).toString(),
                            file.getFileName().toString(),
                            match.group(1))));
      }
    }
    assertFalse(imports.isEmpty());
    return imports;
  }

  @Test
  void packagesImportOnlyEarlierStages() throws IOException {
    assertEquals(
        List.of(),
        imports().stream()
            .filter(one -> one.name().startsWith("dev.espalier."))
            .filter(
                one -> {
                  String to = one.name().split("\\.")[3];
                  return !to.equals("model")
                      && !to.equals(one.from())
                      && !ALLOWED.getOrDefault(one.from(), Set.of()).contains(to);
                })
            .toList());
  }

  @Test
  void onlyTheFrontEndsAndResolveKnowCompilerTypes() throws IOException {
    // The emitter's two are plain enums that JavaPoet asks for.
    assertEquals(
        List.of(),
        imports().stream()
            .filter(one -> !Set.of("front", "resolve").contains(one.from()))
            .filter(
                one ->
                    one.name()
                        .matches(
                            "(com\\.sun\\.source|javax\\.(lang\\.model|tools|annotation\\.processing))\\..*"))
            .filter(
                one ->
                    !(one.from().equals("emit")
                        && one.name().matches(".*\\.(Modifier|SourceVersion)")))
            .toList());
  }
}
