package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowCommandTest {
  @TempDir Path folder;

  @Test
  void drawsAnXmlFile() throws Exception {
    Path file =
        Files.writeString(folder.resolve("a.xml"), "<root><Sequence><Go/></Sequence></root>");
    assertEquals(new Run(0, "root\n  Sequence\n    Go\n", ""), Run.of("show", file));
  }

  @Test
  void namesAMissingFile() {
    Path file = folder.resolve("absent.xml");
    assertEquals(new Run(1, "", "error: " + file + ": no such file\n"), Run.of("show", file));
  }
}
