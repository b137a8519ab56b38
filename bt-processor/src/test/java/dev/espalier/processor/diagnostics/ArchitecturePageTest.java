package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitecturePageTest {
  @Test
  void itsTreeBecomesTheSchemaAndTheJavaThatItShows() throws IOException {
    String page = Files.readString(Path.of("../docs/architecture.md"));
    List<String> blocks = Programs.blocks(page);
    String robot =
        "abstract class Sprinkler { @Condition abstract boolean isDry(); @Action abstract Status water(); %s }";
    ProgramBatch build = ProgramBatch.of(robot.formatted(blocks.get(0)), "-Aespalier.report=true");
    String source = build.generated(0, "SprinklerCycle.java").replaceAll("//.*|\\s", "");
    String schema =
        build
            .generated(0, "SprinklerCycle.report.txt")
            .replaceFirst("(?s).*its node:\\n", "")
            .stripIndent()
            .replace("\n  ", "\n")
            .strip();
    assertTrue(source.contains(blocks.get(1).replaceAll("\\s", "")), source);
    assertTrue(page.contains("```text\n" + schema + "\n```"), schema);
  }
}
