package dev.espalier.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A program to run. Its output is what it wrote to both streams. */
final class Command {
  /** Only against a hang: a busy machine must not fail a test. */
  private static final int MAX_MINUTES = 25;

  private final ProcessBuilder process = new ProcessBuilder(new ArrayList<>());

  Command(Object... words) {
    process.directory(Scratch.ROOT.toFile()).redirectErrorStream(true);
    process
        .environment()
        .keySet()
        .removeAll(Set.of("CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    env("LC_ALL", "C.UTF-8").with(words);
  }

  /** Adds words, or collections of them. */
  Command with(Object... words) {
    for (Object word : words) {
      if (word instanceof Collection<?> several) {
        with(several.toArray());
      } else {
        process.command().add(word.toString());
      }
    }
    return this;
  }

  Command in(Path folder) {
    process.directory(folder.toFile());
    return this;
  }

  Command env(String name, Object value) {
    process.environment().put(name, value.toString());
    return this;
  }

  /** Makes this the JDK that scripts and build tools find. */
  Command on(Jdk jdk) {
    return env("JAVA_HOME", jdk.home)
        .env("PATH", Scratch.path(jdk.home.resolve("bin"), System.getenv("PATH")));
  }

  String succeeds() throws IOException {
    return run(true);
  }

  String fails() throws IOException {
    return run(false);
  }

  private String run(boolean shouldSucceed) throws IOException {
    Path log = Files.createTempFile(Scratch.ROOT, "command-", ".log");
    Process running = process.redirectOutput(log.toFile()).start();
    running.getOutputStream().close();
    boolean ended =
        running
            .onExit()
            .thenApply(done -> true)
            .completeOnTimeout(false, MAX_MINUTES, TimeUnit.MINUTES)
            .join();
    if (!ended) {
      running.descendants().forEach(ProcessHandle::destroyForcibly);
      running.destroyForcibly();
    }
    String output = new String(Files.readAllBytes(log), UTF_8);
    assertTrue(
        ended && shouldSucceed == (running.exitValue() == 0),
        () ->
            (ended ? "Exit status " + running.exitValue() : "No end")
                + " of "
                + String.join(" ", process.command())
                + "\n"
                + output);
    return output;
  }
}
