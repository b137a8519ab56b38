package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A robot whose members come from Lombok, and whose superclass and parts from another processor.
 */
class OtherProcessorsTest {
  private static String others;

  @BeforeAll
  static void buildTheOtherProcessor() throws IOException {
    Project generator = Project.copyOf("generator");
    Jdk.JDK_17.javac("-proc:none", generator.javaFiles()).succeeds();
    others =
        Scratch.path(Release.classPath("org.projectlombok:lombok:1.18.48"), generator.folder());
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, true", "JDK_17, false", "JDK_25, true", "JDK_25, false"})
  void inEitherOrder(Jdk jdk, boolean espalierFirst) throws IOException {
    Project project = Project.copyOf("lombok");
    Path out = project.resolve("out");
    String processors =
        espalierFirst
            ? Scratch.path(Release.processor(), others)
            : Scratch.path(others, Release.processor());

    jdk.javac(
            "-Xlint:all,-processing",
            "-Werror",
            "-d",
            out,
            "-cp",
            Scratch.path(Release.runtime(), others),
            "-processorpath",
            processors,
            project.javaFiles())
        .succeeds();

    assertEquals(
        "wake\nblink 3\nmove 2.5\nRUNNING\nhold\n",
        jdk.java("-cp", Scratch.path(out, Release.runtime()), "field.Rover").succeeds());
  }
}
