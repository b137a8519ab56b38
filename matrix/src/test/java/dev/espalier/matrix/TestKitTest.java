package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The test kit needs nothing but a test dependency, and leaves no class in the user's jar. */
class TestKitTest {
  private static final String KIT = "dev.espalier:bt-testkit:" + Scratch.VERSION;
  private static final String JUNIT = "org.junit.jupiter:junit-jupiter:6.1.3";
  private static final String SOURCE = "src/test/java/field/MissionTest.java";

  private static Project project() throws IOException {
    return Project.copyOf("incremental")
        .write(
            SOURCE,
            """
            package field;

            import dev.espalier.testkit.*;

            class MissionTest {
              @org.junit.jupiter.api.Test
              void stops() {
                Twin twin = Twin.of(RoverMission.class).set("isClear", true, false);
                twin.tick().assertStarted("beep", "wheels.drive");
                twin.tick().assertHalted("drive");
                Profile.of(meter -> meter.watch(new RoverMission(new Rover())).tick())
                    .worstTickNanos();
                System.out.println("The kit ran.");
              }

              public static void main(String[] args) {
                new MissionTest().stops();
              }
            }
            """);
  }

  @Test
  void underMaven() throws IOException {
    Project project = project();
    BuildTool.MAVEN.setUp(project);
    for (String library : List.of(KIT, JUNIT)) {
      project.edit(
          "pom.xml",
          "<dependencies>",
          "<dependencies><dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency>"
              .formatted((Object[]) library.split(":")));
    }
    project.edit(
        "pom.xml",
        "<plugins>",
        "<plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>");

    assertRan(Release.installed().maven(Jdk.JDK_17, project.folder(), "package").succeeds());
    try (ZipFile jar = new ZipFile(project.resolve("target/robot-1.jar").toFile())) {
      assertEquals(
          List.of("field/RoverMission.class"),
          jar.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.matches(".*RoverMission.*\\.class"))
              .toList());
    }
  }

  @Test
  void underGradle() throws IOException {
    Project project = project();
    BuildTool.GRADLE.setUp(project);
    project.write(
        "build.gradle",
        Files.readString(project.resolve("build.gradle"))
            + """
            dependencies {
              testImplementation('%s')
              testImplementation('%s')
              testRuntimeOnly('org.junit.platform:junit-platform-launcher:6.1.3')
            }
            test {
              useJUnitPlatform()
              testLogging.showStandardStreams = true
            }
            """
                .formatted(KIT, JUNIT));

    assertRan(
        BuildTool.GRADLE
            .run(project, "field.Rover", Jdk.JDK_17, Release.installed())
            .with("test", "--info")
            .succeeds());
  }

  @Test
  void underPlainJavacOnTheNewestJdk() throws IOException {
    Project project = project();
    Path classes = project.resolve("classes");
    Path tests = project.resolve("tests");
    String path = Scratch.path(classes, tests, Release.classPath(KIT, JUNIT));
    Release.javac(Jdk.JDK_25, classes)
        .with(Scratch.files(project.resolve("src/main"), ".java"))
        .succeeds();
    Jdk.JDK_25.javac("-cp", path, "-d", tests, project.resolve(SOURCE)).succeeds();

    assertRan(Jdk.JDK_25.java("-cp", path, "field.MissionTest").succeeds());
  }

  private static void assertRan(String output) {
    assertTrue(output.contains("The kit ran."), output);
  }
}
