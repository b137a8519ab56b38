package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The recipes, exactly as the manual prints them. */
class RecipesTest {
  private static final String GDX = "com.badlogicgames.gdx:";

  @Test
  void theCommandRunsUnderAStandInForWpilib() throws IOException {
    Project project = Project.copyOf("wpilib").add(recipe("extends Command"));

    assertEquals(
        "drive\ndrive\nstop\nfinished\ndrive\nstop\ncancelled\n",
        compileAndRun(project, project.resolve("out"), "frc.robot.Match"));
  }

  @Test
  void theOpModeCompilesAgainstTheFtcSdk() throws IOException {
    Project project = Project.create().add(recipe("extends OpMode"));
    Release.dependencyGoal(
        project,
        "copy",
        "-Dartifact=org.firstinspires.ftc:RobotCore:10.1.1:aar",
        "-DoutputDirectory=.",
        "-Dmdep.stripVersion");
    Jdk.JDK_17.tool("jar", "xf", "RobotCore.aar", "classes.jar").in(project.folder()).succeeds();
    Path out = project.resolve("out");

    Release.javac(Jdk.JDK_17, out, project.resolve("classes.jar"))
        .with("--release", 8, project.javaFiles())
        .succeeds();

    assertEquals(1, Scratch.files(out, "ParkMission.class").size());
  }

  @Test
  void theGameRunsOnLibGdxsHeadlessBackend() throws IOException {
    Project project = Project.copyOf("libgdx").add(recipe("extends ApplicationAdapter"));
    String gdx =
        Release.classPath(
            GDX + "gdx-backend-headless:1.13.5", GDX + "gdx-platform:1.13.5:natives-desktop");

    String output = compileAndRun(project, gdx, "game.Headless");

    assertTrue(output.endsWith("walked, then stopped by dispose: true\n"), output);
  }

  private static Source recipe(String text) throws IOException {
    return new Source(Manual.block("docs/recipes.md", text));
  }

  private static String compileAndRun(Project project, Object libraries, String mainClass)
      throws IOException {
    Path out = project.resolve("out");
    Release.javac(Jdk.JDK_17, out, libraries).with(project.javaFiles()).succeeds();
    return Jdk.JDK_17
        .java(
            "-Djava.io.tmpdir=" + project.folder(),
            "-cp",
            Scratch.path(out, Release.runtime(), libraries),
            mainClass)
        .succeeds();
  }
}
