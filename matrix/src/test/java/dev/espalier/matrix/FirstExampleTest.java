package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The first example compiles and runs with exactly the set-up that the manual gives. */
class FirstExampleTest {
  private static final String OUTPUT = "Cleaning\nCleaning\nSUCCESS\n";

  @ParameterizedTest
  @CsvSource({"MAVEN, JDK_17", "MAVEN, JDK_25", "GRADLE, JDK_17", "GRADLE, JDK_25"})
  void afterInstall(BuildTool tool, Jdk jdk) throws IOException {
    assertCleans(
        tool.run(project(tool), Manual.firstExample().qualifiedName(), jdk, Release.installed()));
  }

  @ParameterizedTest
  @CsvSource({"MAVEN, JDK_17", "MAVEN, JDK_25", "GRADLE, JDK_17", "GRADLE, JDK_25"})
  void fromAFileRepository(BuildTool tool, Jdk jdk) throws IOException {
    Project project = project(tool);
    tool.addRepository(project, Release.deployed());

    assertCleans(tool.run(project, Manual.firstExample().qualifiedName(), jdk, Home.create()));
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_17", "JDK_25"})
  void withJavacAfterInstall(Jdk jdk) throws IOException {
    assertCleans(javac(jdk, Release.installed()));
  }

  @Test
  void withJavacFromAFileRepository() throws IOException {
    Home home = Home.create();
    for (String module : List.of("bt-runtime", "bt-processor")) {
      home.maven(
              Jdk.JDK_17,
              Scratch.ROOT,
              Release.DEPENDENCY_PLUGIN + ":get",
              "-DremoteRepositories=team::::" + Release.deployed().toUri(),
              "-Dartifact=dev.espalier:" + module + ":" + Scratch.VERSION)
          .succeeds();
    }

    assertCleans(javac(Jdk.JDK_17, home));
    assertCleans(javac(Jdk.JDK_25, home));
  }

  @Test
  void theSetUpPageSaysTheSameAsTheReadme() throws IOException {
    assertEquals(Manual.mavenSetUp(), Manual.block("docs/setup.md", "<annotationProcessorPaths>"));
    assertEquals(Manual.gradleSetUp(), Manual.block("docs/setup.md", "annotationProcessor("));
  }

  @Test
  void aFreshHomeHasNoEspalier() throws IOException {
    assertTrue(
        javac(Jdk.JDK_17, Home.create())
            .fails()
            .contains("package dev.espalier.annotations does not exist"));
  }

  @ParameterizedTest
  @EnumSource(BuildTool.class)
  void inAModule(BuildTool tool) throws IOException {
    Project project =
        project(tool)
            .write("src/main/java/module-info.java", Manual.block("docs/setup.md", "requires"));
    assertCleans(
        tool.run(project, Manual.firstExample().qualifiedName(), Jdk.JDK_17, Release.installed()));
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_17", "JDK_25"})
  void onTheModulePath(Jdk jdk) throws IOException {
    Source example = Manual.firstExample();
    Project project =
        Project.create()
            .add(example)
            .write("src/main/java/module-info.java", Manual.block("docs/setup.md", "requires"));
    Path out = project.resolve("out");

    jdk.javac(
            "-d",
            out,
            "--module-path",
            Release.runtime(),
            "--processor-module-path",
            Release.processor(),
            project.javaFiles())
        .succeeds();

    assertCleans(
        jdk.java(
            "--module-path",
            Scratch.path(out, Release.runtime()),
            "--module",
            "robot/" + example.qualifiedName()));
  }

  private static Project project(BuildTool tool) throws IOException {
    Project project = Project.create().add(Manual.firstExample());
    tool.setUp(project);
    return project;
  }

  private static Command javac(Jdk jdk, Home home) throws IOException {
    Source example = Manual.firstExample();
    Project project = Project.create().write(example.simpleName() + ".java", example.text());
    return new Command("bash", "-e", "-c", Manual.javacSetUp())
        .env("HOME", home.folder())
        .on(jdk)
        .in(project.folder());
  }

  private static void assertCleans(Command command) throws IOException {
    String output = command.succeeds();
    assertTrue(output.contains(OUTPUT), output);
    assertFalse(output.contains("warning:") || output.contains("[WARNING]"), output);
  }
}
