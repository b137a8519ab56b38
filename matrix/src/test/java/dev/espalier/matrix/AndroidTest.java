package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Our run-time jars and the examples' generated classes call only what Android 7 has. */
class AndroidTest {
  private static final String CHECK =
      """
      <build><plugins><plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
        <version>1.28</version>
        <configuration>
          <signature>
            <groupId>net.sf.androidscents.signature</groupId>
            <artifactId>android-api-level-24</artifactId>
            <version>7.0_r2</version>
          </signature>
          <ignores><ignore>dev.espalier.examples.*</ignore></ignores>
        </configuration>
      </plugin></plugins></build>
      """;

  @Test
  void passesTheSignaturesOfApi24() throws IOException {
    Project project = Project.create().write("pom.xml", BuildTool.pom("android", CHECK));
    Path classes = Files.createDirectories(project.resolve("target/classes"));
    for (String jar : Release.runtime().split(File.pathSeparator, -1)) {
      Jdk.JDK_17.tool("jar", "xf", jar).in(classes).succeeds();
    }
    Path examples = Release.source().resolve("examples/target");
    Path generated = examples.resolve("generated-sources/annotations");
    for (Path source : Scratch.files(generated, ".java")) {
      Path compiled =
          examples
              .resolve("classes")
              .resolve(generated.relativize(source).toString().replace(".java", ".class"));
      if (Files.exists(compiled)) {
        Files.copy(compiled, classes.resolve(compiled.getFileName()));
      }
    }
    Command check = Release.installed().maven(Jdk.JDK_17, project.folder(), "animal-sniffer:check");

    assertTrue(Files.exists(classes.resolve("RoverMission.class")));
    check.succeeds();

    project.write("Newer.java", "class Newer { Object now = java.time.Instant.now(); }");
    Jdk.JDK_17.javac("-d", classes, project.resolve("Newer.java")).succeeds();
    assertTrue(check.fails().contains("java.time.Instant"));
  }
}
