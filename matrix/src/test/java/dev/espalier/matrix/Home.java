package dev.espalier.matrix;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * A user's home folder, whose Maven repository starts without Espalier. Everything else in it is a
 * link into the developer's own, so that nothing is downloaded twice.
 */
record Home(Path folder) {
  static Home create() throws IOException {
    Home home = new Home(Scratch.folder("home"));
    Path own = Path.of(Scratch.setting("localRepository"));
    link(own, home.repository(), "dev");
    link(own.resolve("dev"), home.repository().resolve("dev"), "espalier");
    return home;
  }

  private static void link(Path from, Path to, String except) throws IOException {
    Files.createDirectories(to);
    for (File group :
        Objects.requireNonNullElse(from.toFile().listFiles(File::isDirectory), new File[0])) {
      if (!group.getName().equals(except)) {
        Files.createSymbolicLink(to.resolve(group.getName()), group.toPath());
      }
    }
  }

  Path repository() {
    return folder.resolve(".m2/repository");
  }

  /** One of a module's files, such as {@code -sources.jar}. */
  Path artifact(String module, String ending) {
    return repository()
        .resolve(
            Path.of(
                "dev/espalier", module, Scratch.VERSION, module + "-" + Scratch.VERSION + ending));
  }

  Command maven(Jdk jdk, Path project, Object... arguments) {
    return new Command(
            Scratch.setting("maven"),
            "--batch-mode",
            "--no-transfer-progress",
            "-Dstyle.color=never",
            "-Dmaven.repo.local=" + repository())
        .with(arguments)
        .env("MAVEN_OPTS", Jdk.QUICK + " -XX:+UseSerialGC")
        .on(jdk)
        .in(project);
  }
}
