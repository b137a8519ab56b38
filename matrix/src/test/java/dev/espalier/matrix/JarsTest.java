package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is published for each module that users can depend on. */
class JarsTest {
  static List<String> modules() {
    return Stream.of(Scratch.CHECKOUT.toFile().list())
        .filter(
            name ->
                name.startsWith("bt-")
                    && Files.exists(Scratch.CHECKOUT.resolve(name).resolve("pom.xml")))
        .sorted()
        .toList();
  }

  @Test
  void nothingElseIsPublished() throws IOException {
    assertEquals(
        Stream.concat(modules().stream(), Stream.of("espalier-parent")).toList(),
        Stream.of(Release.deployed().resolve("dev/espalier").toFile().list()).sorted().toList());
  }

  @ParameterizedTest
  @MethodSource("modules")
  void hasAModuleName(String module) throws IOException {
    assertEquals(
        List.of(module.replace("bt-", "dev.espalier.")),
        ModuleFinder.of(Release.installed().artifact(module, ".jar")).findAll().stream()
            .map(found -> found.descriptor().name())
            .toList());
  }

  @ParameterizedTest
  @MethodSource("modules")
  void hasAllSourcesAndTheirJavadoc(String module) throws IOException {
    Set<String> classes = entries(module, ".jar", ".class");
    classes.removeIf(name -> name.contains("$"));
    if (module.equals("bt-processor")) {
      assertTrue(classes.removeAll(entries("bt-compiler", ".jar", ".class")));
    }
    Set<String> pages = entries(module, "-javadoc.jar", ".html");

    assertTrue(entries(module, "-sources.jar", ".java").containsAll(classes));
    assertTrue(pages.contains("index") && !Collections.disjoint(pages, classes));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void hasACompletePom(String module) throws IOException {
    String pom = Files.readString(Release.installed().artifact(module, ".pom"));
    String parent = Files.readString(Release.installed().artifact("espalier-parent", ".pom"));

    assertAll(
        () -> assertTrue(pom.contains("\n  <name>Espalier "), "name"),
        () -> assertTrue(pom.contains("\n  <description>"), "description"),
        () -> assertTrue(parent.contains("<name>Apache-2.0</name>"), "licence"));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void twoBuildsGiveTheSameBytes(String module) throws IOException {
    Path deployed = Release.deployed().resolve("dev/espalier").resolve(module);
    for (String ending : List.of(".jar", "-sources.jar", "-javadoc.jar", ".pom")) {
      // A deployed snapshot has a time and a build number in its name.
      List<Path> twins = Scratch.files(deployed, "-1" + ending);

      assertEquals(1, twins.size(), ending);
      assertEquals(
          -1, Files.mismatch(Release.installed().artifact(module, ending), twins.get(0)), ending);
    }
  }

  private static Set<String> entries(String module, String jar, String ending) throws IOException {
    try (ZipFile zip = new ZipFile(Release.installed().artifact(module, jar).toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(ending))
          .map(name -> name.substring(0, name.length() - ending.length()))
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }
}
