package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Source that only a newer JDK than ours accepts. */
class NewerJavaTest {
  @Test
  void moduleImportsAndUnnamedParameters() throws IOException {
    Project project = Project.copyOf("java25");
    Path out = project.resolve("out");

    Release.javac(Jdk.JDK_25, out, out).with(project.javaFiles()).succeeds();

    assertEquals(
        "left\nright\nSUCCESS\n",
        Jdk.JDK_25.java("-cp", Scratch.path(out, Release.runtime()), "Rover").succeeds());
  }

  @Test
  void theProofOfConditionsKnowsTheNewSwitches() throws IOException {
    Project project = Project.copyOf("switches");
    Path out = project.resolve("out");
    List<String> lines = Files.readAllLines(project.resolve("Sensor.java"));

    String output = Release.javac(Jdk.JDK_25, out, out).with(project.javaFiles()).fails();

    assertEquals(
        lines.stream()
            .filter(line -> line.contains("Status runs"))
            .map(line -> line.replaceAll(".*Status (runs\\w+).*", "$1"))
            .toList(),
        Pattern.compile("the condition \"(\\w+)\"")
            .matcher(output)
            .results()
            .map(match -> match.group(1))
            .distinct()
            .toList(),
        output);
  }
}
