package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A build without a clean follows each edit or fails, whichever file the edit was in. */
class IncrementalTest {
  @ParameterizedTest
  @EnumSource(BuildTool.class)
  void followsEditsInOtherFiles(BuildTool tool) throws IOException {
    Project project = Project.copyOf("incremental");
    tool.setUp(project);
    Command run = tool.run(project, "field.Rover", Jdk.JDK_17, Release.installed());
    assertSays("trace: beep 1, drive, RUNNING.", run.succeeds());

    project.edit("Routes.java", "r.beep(1)", "r.beep(2)");
    assertSays("trace: beep 2, drive, RUNNING.", run.succeeds());

    project.edit("Tuning.java", "BEEPS = 1", "BEEPS = 2");
    assertSays("trace: beep 2, beep 2, drive, RUNNING.", run.succeeds());

    project.edit(
        "Wheels.java", "void brake()", "@dev.espalier.annotations.OnHalt(\"drive\") void brake()");
    assertSays("trace: beep 2, beep 2, drive, RUNNING, brake.", run.succeeds());

    project.edit("Checks.java", "Status.FAILURE", "Status.RUNNING");
    assertSays("[ConditionMayRun]", run.fails());
    assertSays("[ConditionMayRun]", run.fails());

    project.edit("Checks.java", "Status.RUNNING", "Status.FAILURE");
    assertSays("trace: beep 2, beep 2, drive, RUNNING, brake.", run.succeeds());

    project.edit("Missions.java", "@BehaviorTree", "");
    assertSays("cannot find symbol", run.fails());
  }

  @ParameterizedTest
  @EnumSource(BuildTool.class)
  void followsEditsInAnotherModule(BuildTool tool) throws IOException {
    Project project = Project.copyOf("incremental");
    tool.setUp(project);
    Project parts = new Project(project.resolve("parts"));
    for (String file :
        List.of("src/main/java/field/Tuning.java", "src/main/java/field/Wheels.java")) {
      parts.write(file, Files.readString(project.resolve(file)));
      Files.delete(project.resolve(file));
    }
    Command run =
        tool == BuildTool.MAVEN ? mavenReactor(project, parts) : gradleBuild(project, parts);
    assertSays("trace: beep 1, drive, RUNNING.", run.succeeds());

    parts.edit("Tuning.java", "BEEPS = 1", "BEEPS = 2");
    assertSays("trace: beep 1, beep 1, drive, RUNNING.", run.succeeds());

    parts.edit(
        "Wheels.java", "void brake()", "@dev.espalier.annotations.OnHalt(\"drive\") void brake()");
    assertSays("trace: beep 1, beep 1, drive, RUNNING, brake.", run.succeeds());
  }

  @ParameterizedTest
  @CsvSource({"MAVEN, resources", "MAVEN, java/field", "GRADLE, resources", "GRADLE, java/field"})
  void anEditToXmlIsFollowed(BuildTool tool, String folder) throws IOException {
    Project project = Project.copyOf("xml");
    String file = "src/main/" + folder + "/speech.xml";
    String tree =
        "<root BTCPP_format='4'><BehaviorTree ID='Main'><Say text='%s'/></BehaviorTree></root>";
    tool.setUp(project.write(file, tree.formatted("one")));
    Command run = tool.run(project, "field.Speaker", Jdk.JDK_17, Release.installed());
    assertSays("says one", run.succeeds());

    project.write(file, tree.formatted("two"));
    assertSays("says two", run.succeeds());
  }

  @Test
  void underGradleAFileThatIsNotWatchedGetsAWarning() throws IOException {
    Project project = Project.copyOf("xml");
    project.write(
        "trees/speech.xml",
        "<root BTCPP_format='4'><BehaviorTree ID='Main'><Say text='one'/></BehaviorTree></root>");
    project.edit("Speaker.java", "\"speech.xml\"", "\"../../../../trees/speech.xml\"");
    BuildTool.GRADLE.setUp(project);

    assertSays(
        "[UnwatchedXml]",
        BuildTool.GRADLE.run(project, "field.Speaker", Jdk.JDK_17, Release.installed()).succeeds());
  }

  private static Command mavenReactor(Project robot, Project parts) throws IOException {
    robot.edit(
        "pom.xml",
        "<dependencies>",
        "<dependencies><dependency><groupId>team</groupId><artifactId>parts</artifactId><version>1</version></dependency>");
    robot.edit("pom.xml", "<properties>", "<properties><exec.skip>false</exec.skip>");
    parts
        .write("pom.xml", BuildTool.pom("parts", Manual.mavenSetUp()))
        .edit("pom.xml", "<properties>", "<properties><exec.skip>true</exec.skip>");
    Project all = new Project(robot.resolve("all"));
    all.write(
            "pom.xml",
            BuildTool.pom(
                "all",
                "<packaging>pom</packaging><modules><module>../parts</module><module>..</module></modules>"))
        .edit("pom.xml", "<properties>", "<properties><exec.skip>true</exec.skip>");
    return BuildTool.MAVEN.run(all, "field.Rover", Jdk.JDK_17, Release.installed());
  }

  private static Command gradleBuild(Project robot, Project parts) throws IOException {
    robot.edit(
        "build.gradle", "dependencies {", "dependencies {\n  implementation(project(':parts'))");
    robot.write("settings.gradle", "include('parts')\n");
    parts.write("build.gradle", "plugins { id('java-library') }\n" + Manual.gradleSetUp());
    return BuildTool.GRADLE.run(robot, "field.Rover", Jdk.JDK_17, Release.installed());
  }

  private static void assertSays(String text, String output) {
    assertTrue(output.contains(text), () -> "No \"" + text + "\" in:\n" + output);
  }
}
