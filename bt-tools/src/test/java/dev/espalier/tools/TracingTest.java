package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.espalier.runtime.Outline;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TreeListener;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A traced tree and its recorder, as a user has them. */
class TracingTest {
  @TempDir Path folder;

  @Test
  void theTreeSaysWhichActionsRun() {
    Flight flight = new Flight(CartErrand::new, folder);
    assertEquals(List.of(), flight.tree.runningActions());
    flight.tick(1);
    assertEquals(List.of("drive", "scan"), flight.tree.runningActions());
    flight.cart.low = true;
    flight.tick(1);
    assertEquals(List.of("charge"), flight.tree.runningActions());
  }

  @Test
  void anActionStartsAfterTheHaltsOfItsHandover() {
    Flight flight = new Flight(CartErrand::new, folder);
    flight.tick(1);
    Outline outline = flight.tree.outline();
    List<String> heard = new ArrayList<>();
    flight.tree.addListener(
        new TreeListener() {
          @Override
          public void started(int node) {
            heard.add("+" + outline.name(node));
          }

          @Override
          public void halted(int node) {
            heard.add("-" + outline.name(node));
          }
        });
    flight.cart.low = true;
    flight.tick(1);
    assertEquals(
        "+isSafe +recharge +batteryBelow +hasDock -drive -timeout -scan -parallel +charge",
        String.join(" ", heard));
  }

  @Test
  void aListenerThatAlwaysThrowsStopsTheRobotLikeALeaf() {
    Flight flight = new Flight(CartErrand::new, folder);
    flight.tick(1);
    RuntimeException broken = new IllegalStateException("broken");
    flight.tree.addListener(
        new TreeListener() {
          @Override
          public void returned(int node, Status status) {
            throw broken;
          }

          @Override
          public void halted(int node) {
            throw broken;
          }

          @Override
          public void threw(int node, Throwable thrown) {
            throw broken;
          }

          @Override
          public void settled() {
            throw broken;
          }
        });
    assertSame(broken, assertThrows(IllegalStateException.class, flight.tree::tick));
    assertEquals(List.of(), flight.tree.runningActions());
  }

  @Test
  void aThrowSavesTheRecordingAfterTheHalts() throws IOException {
    Flight flight = new Flight(CartRivals::new, folder.resolve("not/made/yet"));
    flight.cart.scanning = Status.SUCCESS;
    flight.cart.whileDriving =
        () -> {
          throw new IllegalStateException("stalled");
        };
    assertThrows(IllegalStateException.class, flight.tree::tick);
    List<String> lines = Files.readAllLines(folder.resolve("not/made/yet/CartRivals-1.btrec"));
    assertEquals(
        List.of(
            "T 1 0 b3 b0 s0 b1 s1 b2 x2 h2 h3", "! 1 0 java.lang.IllegalStateException: stalled"),
        lines.subList(6, lines.size()));
  }

  @Test
  void anUntracedClassHoldsNothingOfTracing() throws IOException {
    assertTrue(bytes(CartErrand.class).contains("traceEnter"));
    assertFalse(
        Pattern.compile("\\btrace|Traced|Outline").matcher(bytes(CartUntraced.class)).find());
  }

  private static String bytes(Class<?> type) throws IOException {
    try (InputStream in = type.getResourceAsStream(type.getSimpleName() + ".class")) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  @Test
  void recordingAllocatesNothingWhileTheRingWrapsAround() {
    Flight flight = new Flight(CartErrand::new, folder);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    // The JVM allocates a little on its own account when it first links or compiles a method.
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 10_000; i++) {
        flight.cart.low = i % 3 == 0;
        flight.tick(3);
        flight.tree.halt();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertEquals(0, least);
  }
}
