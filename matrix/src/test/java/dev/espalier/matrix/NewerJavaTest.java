package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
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
}
