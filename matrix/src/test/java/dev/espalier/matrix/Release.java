package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The project as users get it: built from a clone of the files in this checkout. */
final class Release {
  static final String DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

  private static final Map<List<String>, String> CLASS_PATHS = new HashMap<>();
  private static final Set<String> TRIED = new HashSet<>();

  private Release() {}

  /** The home of someone who has run {@code mvn install}. */
  static Home installed() throws IOException {
    return built("install", "UTC");
  }

  /** A file repository that {@code mvn deploy} filled, in another folder and time zone. */
  static Path deployed() throws IOException {
    Path repository = Scratch.ROOT.resolve("team-repository");
    built("deploy", "Asia/Tokyo", "-DaltDeploymentRepository=team::" + repository.toUri());
    return repository;
  }

  /** The clone that was installed, with all that its build left. */
  static Path source() throws IOException {
    return installed().folder().resolve("espalier");
  }

  static String runtime() throws IOException {
    return Scratch.path(
        installed().artifact("bt-runtime", ".jar"), installed().artifact("bt-annotations", ".jar"));
  }

  static String processor() throws IOException {
    return classPath("dev.espalier:bt-processor:" + Scratch.VERSION);
  }

  /** Compiles as a user would, into a folder that also takes the generated sources. */
  static Command javac(Jdk jdk, Path output, Object... libraries) throws IOException {
    return jdk.javac(
        "-d",
        output,
        "-processorpath",
        processor(),
        "-cp",
        Scratch.path(runtime(), Scratch.path(libraries)));
  }

  /** Libraries and all that they need, each as {@code group:artifact:version[:classifier]}. */
  static String classPath(String... libraries) throws IOException {
    if (!CLASS_PATHS.containsKey(List.of(libraries))) {
      String dependencies =
          Stream.of(libraries)
              .map(library -> (Object[]) (library + ":").split(":", -1))
              .map(
                  "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><classifier>%s</classifier></dependency>"
                      ::formatted)
              .collect(Collectors.joining("", "<dependencies>", "</dependencies>"));
      Project project = Project.create().write("pom.xml", BuildTool.pom("libraries", dependencies));
      dependencyGoal(project, "build-classpath", "-Dmdep.outputFile=path");
      CLASS_PATHS.put(List.of(libraries), Files.readString(project.resolve("path")));
    }
    return CLASS_PATHS.get(List.of(libraries));
  }

  static void dependencyGoal(Project project, String goal, Object... options) throws IOException {
    installed()
        .maven(Jdk.JDK_17, project.folder(), DEPENDENCY_PLUGIN + ":" + goal)
        .with(options)
        .succeeds();
  }

  /** The tests and style checks are left out, because {@code mvn verify} has just run them. */
  private static Home built(String goal, String timeZone, Object... options) throws IOException {
    Path done = Scratch.ROOT.resolve(goal + "-home");
    if (!Files.exists(done)) {
      assertTrue(TRIED.add(goal), "mvn " + goal + " has failed in an earlier test");
      Home home = Home.create();
      new Command("git", "clone", "--quiet", origin().toUri(), "espalier")
          .in(home.folder())
          .succeeds();
      home.maven(
              Jdk.JDK_17,
              home.folder().resolve("espalier"),
              goal,
              "-Dmaven.test.skip",
              "-Dspotless.check.skip",
              "-Dcheckstyle.skip")
          .with(options)
          .env("TZ", timeZone)
          .succeeds();
      Files.createSymbolicLink(done, home.folder());
    }
    return new Home(done.toRealPath());
  }

  /** A repository of the working tree, so that changes count before they are committed. */
  private static Path origin() throws IOException {
    Path origin = Scratch.ROOT.resolve("espalier.git");
    if (!Files.exists(origin)) {
      new Command("git", "init", "--quiet", "--bare", origin).succeeds();
      List<Object> git =
          List.of(
              "git",
              "--git-dir",
              origin,
              "--work-tree",
              Scratch.CHECKOUT,
              "-c",
              "user.name=matrix",
              "-c",
              "user.email=",
              "-c",
              "commit.gpgSign=false");
      new Command(git, "add", "--all").in(Scratch.CHECKOUT).succeeds();
      new Command(git, "commit", "--quiet", "--no-verify", "--message=Snapshot")
          .in(Scratch.CHECKOUT)
          .succeeds();
    }
    return origin;
  }
}
