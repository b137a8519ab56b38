package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Valid Java that a tree could not follow faithfully is an error at its line. */
class RefusalsTest {
  @Test
  void eachMarkedLineGetsItsErrorAndNoOtherAny() {
    String source =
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

          enum Gear { LOW { public String toString() { return "crawl"; } } }

          Drives any;
          Tracks tracks;
          int stop;
          String label;

          @BehaviorTree
          static Node<Rover> mission(TreeBuilder<Rover> bt) {
            int[] stops = {1, 2};
            return bt.sequence()
                .action(r -> r.tracks.drive())
                .action(r -> r.any.drive()) // [BadLeaf] The @OnHalt hook "brake" of Tracks would not run
                .action(r -> r.stop = stops[r.stop]) // [NotConstant] This index
                .action(r -> r.stop = stops[2]) // [BadCount] This index is outside
                .action(r -> stops[0] = 3) // [UnsupportedSyntax] A leaf cannot assign
                .action(r -> stops[0]++) // [UnsupportedSyntax] A leaf cannot assign
                .action(r -> r.label = "in " + Gear.LOW); // [Allocates] Joining strings
          }
        }
        """;
    List<String> lines = source.lines().toList();

    Compilation build = new Javac().source("Rover", source).compile();

    assertEquals(
        lines.stream().filter(line -> line.contains("// ")).count(),
        build.errors().size(),
        build.errors()::toString);
    for (Message error : build.errors()) {
      String marked = lines.get((int) error.line() - 1).replaceAll(".*// ", "");
      assertTrue(error.text().startsWith(marked), error::toString);
    }
  }
}
