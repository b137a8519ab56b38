package dev.espalier.examples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual from rotting: its Java is compiled code, and its links lead somewhere. */
class ManualTest {
  /** By ArchitecturePageTest, by DiagnosticsPageTest, and the last two by the matrix. */
  private static final Set<String> COMPILED_FROM_THE_PAGE =
      Set.of("architecture.md", "diagnostics.md", "recipes.md", "setup.md");

  /** Not the other modules' tests: their strings hold Java that is meant not to compile. */
  private static final List<String> SOURCE_FOLDERS =
      List.of("src", "target/generated-sources", "../benchmarks/src/main");

  private static final List<String> SOURCES = new ArrayList<>();

  @BeforeAll
  static void readSources() throws IOException {
    for (String folder : SOURCE_FOLDERS) {
      for (Path file : filesIn(folder, ".java")) {
        SOURCES.add(Snippet.squeeze(Files.readString(file)));
      }
    }
  }

  static List<Page> pages() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(Page.read(Path.of("../README.md"))));
    for (Path file : filesIn("../docs", ".md")) {
      pages.add(Page.read(file));
    }
    return pages;
  }

  static Stream<Page> pagesThatQuoteSources() throws IOException {
    return pages().stream().filter(page -> !COMPILED_FROM_THE_PAGE.contains(page.toString()));
  }

  @ParameterizedTest
  @MethodSource("pagesThatQuoteSources")
  void everyJavaBlockIsCompiledCode(Page page) {
    assertEquals(List.of(), blocksWithoutSource(page), page + " has Java that no source holds");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(Page page) throws IOException {
    assertEquals(List.of(), brokenLinks(page), page + " has broken links");
  }

  @Test
  void aRottenPageIsNoticed() throws IOException {
    // With escapes, so that this file is not a source that holds the block.
    String outOfOrder = "\nvoid\npark() {\n// ...\nclass\nBuggy {\n";
    String links = "[a](gone.md) [b](nodes.md#gone) [c](nodes.md#handover) [d](#top) [e](#end)";
    var page =
        new Page(Path.of("../docs/rotten.md"), "# Top\n```java" + outOfOrder + "```\n" + links);

    assertEquals(List.of(outOfOrder), blocksWithoutSource(page));
    assertEquals(List.of("gone.md", "nodes.md#gone", "#end"), brokenLinks(page));
  }

  private static List<String> blocksWithoutSource(Page page) {
    return page.blocks("java").stream()
        .filter(block -> SOURCES.stream().noneMatch(Snippet.of(block)::occursIn))
        .toList();
  }

  private static List<String> brokenLinks(Page page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : page.relativeLinks()) {
      if (!resolves(page, link)) {
        broken.add(link);
      }
    }
    return broken;
  }

  private static boolean resolves(Page page, String link) throws IOException {
    if (link.startsWith("#")) {
      return page.anchors().contains(link.substring(1));
    }
    String[] fileAndAnchor = link.split("#", 2);
    Path file = page.file().resolveSibling(fileAndAnchor[0]);
    return Files.exists(file)
        && (fileAndAnchor.length == 1 || Page.read(file).anchors().contains(fileAndAnchor[1]));
  }

  private static List<Path> filesIn(String folder, String extension) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(extension)).sorted().toList();
    }
  }
}
