package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.EspalierProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hooks are found through the declared type of a receiver, and none is dropped in silence. */
class SubclassHooksTest {
  @TempDir Path folder;

  @Test
  void aHookThatTheTreeCannotSeeIsAnError() throws IOException {
    Files.writeString(
        folder.resolve("Rover.java"),
        """
        import dev.espalier.annotations.*;
        import dev.espalier.dsl.*;
        import dev.espalier.runtime.*;

        class Rover {
          interface Drives { @Action Status drive(); }

          static class Tracks implements Drives {
            public Status drive() { return Status.RUNNING; }
            @OnHalt("drive") void brake() {}
          }

          Drives any;
          Tracks tracks;

          @BehaviorTree
          static Node<Rover> mission(TreeBuilder<Rover> bt) {
            return bt.sequence()
                .action(r -> r.tracks.drive())
                .action(r -> r.any.drive());
          }
        }
        """);

    Build build = Build.of(folder, folder.resolve("out"), List.of(), new EspalierProcessor());

    assertEquals(
        List.of(
            "20: [BadLeaf] The @OnHalt hook \"brake\" of Tracks would not run, because the tree knows this receiver only as a Drives."),
        build.errors().stream()
            .map(
                error ->
                    error.getLineNumber()
                        + ": "
                        + error.getMessage(Locale.ROOT).lines().findFirst().orElseThrow())
            .toList());
  }
}
