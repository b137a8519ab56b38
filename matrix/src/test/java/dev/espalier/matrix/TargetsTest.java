package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rover, compiled once as Java 8, does the same on every JVM that it may be shipped to. */
class TargetsTest {
  private static final String MAIN = "dev.espalier.examples.rover.Endurance";
  private static final int TICKS = 200_000;

  private static String classPath;
  private static String trace;

  @BeforeAll
  static void compileAndRunOnJdk17() throws IOException {
    Path classes = Scratch.folder("rover");
    Path rover = Scratch.CHECKOUT.resolve("examples/src/main/java/dev/espalier/examples/rover");
    Release.javac(Jdk.JDK_17, classes, classes)
        .with(
            "--release",
            8,
            "-Xlint:all,-processing",
            "-Werror",
            Project.copyOf("endurance").javaFiles())
        .with(
            Stream.of("Rover", "RoverWorld", "RoverScenario")
                .map(name -> rover.resolve(name + ".java"))
                .toList())
        .succeeds();
    classPath = Scratch.path(classes, Release.runtime());
    trace = rover(Jdk.JDK_17.java(), TICKS).succeeds();
    assertTrue(
        trace.contains("  halt followPlannedPath\n") && trace.contains(TICKS + " ticks"), trace);
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_8", "JDK_25"})
  void otherJdks(Jdk jdk) throws IOException {
    assertSameTrace(jdk.java(), jdk == Jdk.JDK_8 ? "version \"1.8." : "version \"25");
  }

  @Test
  void theZeroInterpreter() throws IOException {
    assertSameTrace(
        new Command(
            Scratch.TOOLS.resolve("zero/usr/lib/jvm/java-17-openjdk-amd64/bin/java"), "-zero"),
        "Zero VM");
  }

  @Test
  void anImageOfJavaBase() throws IOException {
    Path image = Scratch.folder("jlink").resolve("image");
    Jdk.JDK_17.tool("jlink", "--add-modules", "java.base", "--output", image).succeeds();
    Path java = image.resolve("bin/java");

    assertEquals(1, new Command(java, "--list-modules").succeeds().lines().count());
    assertEquals(trace, rover(new Command(java), TICKS).succeeds());
  }

  @Test
  void thirtyTwoBitArm() throws IOException {
    Path root = Scratch.TOOLS.resolve("arm");
    assertSameTrace(
        new Command(
            Scratch.TOOLS.resolve("qemu/usr/bin/qemu-arm-static"),
            "-L",
            root,
            root.resolve("usr/lib/jvm/java-17-openjdk-armhf/bin/java"),
            "-Xmx32m",
            "-XX:+UseSerialGC"),
        "os.arch = arm");
  }

  @Test
  void afterProGuardWithNoRulesOfOurs() throws IOException {
    Project project = Project.create();
    Jdk.JDK_17
        .java(
            Jdk.QUICK,
            "-cp",
            Release.classPath("com.guardsquare:proguard-base:7.7.0"),
            "proguard.ProGuard")
        .with(
            "-injars",
            classPath.replace(File.pathSeparator, "(**.class)" + File.pathSeparator) + "(**.class)")
        .with(
            "-libraryjars",
            Jdk.JDK_8.home.resolve("jre/lib/rt.jar"),
            "-outjars",
            "rover.jar",
            "-printmapping",
            "names.txt")
        .with("-keep class " + MAIN + " { public static void main(java.lang.String[]); }")
        .in(project.folder())
        .succeeds();
    String names = Files.readString(project.resolve("names.txt"));

    assertFalse(names.contains("-> dev.espalier.examples.rover.RoverMission:"), "renamed");
    assertFalse(names.contains("dev.espalier.dsl."), "the builder is stripped");
    assertEquals(
        trace, Jdk.JDK_8.java("-cp", project.resolve("rover.jar"), MAIN, TICKS).succeeds());
  }

  @Test
  void aBillionTicksInFourMegabytesThatAreNeverCollected() throws IOException {
    String output = rover(withoutCollector(), 1_000_000_000).succeeds();

    assertTrue(output.contains("\n1000000000 ticks"), output);
  }

  @Test
  void thatHeapDoesNotSurviveOneObjectInAThousandTicks() throws IOException {
    String output = rover(withoutCollector().with("-Dlitter=true"), 1_000_000_000).fails();

    assertTrue(output.contains("OutOfMemoryError"), output);
  }

  private static Command withoutCollector() {
    return Jdk.JDK_17.java("-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-Xmx4m");
  }

  private static Command rover(Command java, int ticks) {
    return java.with("-cp", classPath, MAIN, ticks);
  }

  /** The JVM's report on itself shows that it is the one meant, and comes before the trace. */
  private static void assertSameTrace(Command java, String inReport) throws IOException {
    String output = rover(java.with("-XshowSettings:properties", "-showversion"), TICKS).succeeds();

    assertTrue(output.contains(inReport), output);
    assertTrue(
        output.endsWith("\n" + trace), () -> "Expected:\n" + trace + "\nbut got:\n" + output);
  }
}
