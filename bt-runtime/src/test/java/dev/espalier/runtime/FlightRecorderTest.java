package dev.espalier.runtime;

import static dev.espalier.runtime.FlightRecorder.BEGINNING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
  private static final String HEADER = "espalier-recording 1 1\nTree\n0\taction\tgo\t\tA.java:1\n";

  /** The tests play the tree's part themselves. */
  private static final class Silent implements TracedBehavior {
    @Override
    public Outline outline() {
      return new Outline("Tree\n0\taction\tgo\t\tA.java:1\n");
    }

    @Override
    public void addListener(TreeListener listener) {}

    @Override
    public boolean isRunning(int node) {
      return false;
    }

    @Override
    public List<String> runningActions() {
      return List.of();
    }

    @Override
    public Status tick() {
      return Status.FAILURE;
    }

    @Override
    public Status status() {
      return Status.FAILURE;
    }

    @Override
    public void halt() {}

    @Override
    public void requestHalt() {}

    @Override
    public void reset() {}
  }

  @TempDir File folder;
  private FlightRecorder recorder;

  @BeforeEach
  void attach() {
    recorder = FlightRecorder.attach(new Silent(), folder, 4096);
  }

  private void tick(long nanos, int... runningNodes) {
    recorder.tickBegan(nanos);
    for (int node : runningNodes) {
      recorder.returned(node, Status.RUNNING);
    }
    recorder.settled();
  }

  private void tickThatThrows(long nanos, Throwable thrown) {
    recorder.tickBegan(nanos);
    recorder.threw(0, thrown);
    recorder.settled();
  }

  private String records() throws IOException {
    StringWriter out = new StringWriter();
    recorder.write(out, BEGINNING);
    assertTrue(out.toString().startsWith(HEADER));
    return out.toString().substring(HEADER.length());
  }

  @Test
  void ticksThatRepeatTakeOneRecordHoweverManyTheyAre() throws IOException {
    for (int i = 1; i <= 100_000; i++) {
      tick(-i, 0);
    }
    assertEquals("T 1 -1 r0\n= 100000 -100000\n", records());
    tick(7, 0, 1);
    tick(8, 0);
    assertEquals("T 1 -1 r0\n= 100000 -100000\nT 100001 7 r0 r1\nT 100002 8 r0\n", records());
  }

  @Test
  void aHaltBetweenTicksHasItsOwnRecordUnlessNothingRan() throws IOException {
    tick(10, 0);
    recorder.settled();
    tick(20, 0);
    recorder.halted(0);
    recorder.settled();
    tick(30, 0);
    assertEquals("T 1 10 r0\n= 2 20\nH 2 20 h0\nT 3 30 r0\n", records());
  }

  @Test
  void aLongTickGoesOnInFurtherRecords() throws IOException {
    tick(1, new int[257]);
    assertEquals("T 1 1" + " r0".repeat(256) + "\n+ 1 1 r0\n", records());
  }

  @Test
  void aFullRingKeepsTheLatestTicksAndBeginsWithAWholeOne() throws IOException {
    for (int i = 1; i <= 3000; i++) {
      tick(i, (i + 1) / 2);
      if (i > 1000) {
        List<String> lines = records().lines().toList();
        assertTrue(lines.get(0).startsWith("T ") && lines.size() > 180, lines::toString);
        assertTrue(lines.get(lines.size() - 1).startsWith(" " + i + " " + i, 1));
      }
    }
  }

  @Test
  void aFollowerGetsWhatIsNewAndSkipsWhatItMissed() throws IOException {
    tick(1, 1);
    long position = recorder.write(new StringWriter(), BEGINNING);
    tick(2, 1);
    tick(3, 2);
    StringWriter news = new StringWriter();
    position = recorder.write(news, position);
    assertEquals("= 2 2\nT 3 3 r2\n", news.toString());

    IntStream.rangeClosed(4, 1000).forEach(i -> tick(i, i));
    news = new StringWriter();
    recorder.write(news, position);
    assertEquals(records(), news.toString());
  }

  @Test
  void anotherThreadNeverReadsATornRecord() throws IOException {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> ticking =
        CompletableFuture.runAsync(
            () -> {
              for (long i = 1; !done.get(); i++) {
                int node = (int) (i / 2 % 1000);
                tick(i * 0x1_0000_0001L, node, node);
              }
            });
    try {
      for (int checked = 0; checked < 100_000 && !ticking.isDone(); ) {
        long last = 0;
        for (String line : records().lines().toList()) {
          long i = Long.parseLong(line.split(" ")[1]);
          String events = (" r" + i / 2 % 1000).repeat(2);
          String time = i + " " + i * 0x1_0000_0001L;
          assertEquals(i % 2 == 0 || i == 1 ? "T " + time + events : "= " + time, line);
          assertTrue(last == 0 || i == last + 1, "a tick is missing before " + line);
          last = i;
          checked++;
        }
      }
    } finally {
      done.set(true);
      ticking.join();
    }
  }

  @Test
  void aThrowIsSavedWithItsMessageAndOverwritesNoEarlierFile() throws IOException {
    Path earlier = Files.writeString(folder.toPath().resolve("Tree-1.btrec"), "yesterday");
    tickThatThrows(5, new IllegalStateException("no\nlidar ✗"));
    assertEquals("yesterday", Files.readString(earlier));
    assertEquals(
        HEADER + "T 1 5 x0\n! 1 5 java.lang.IllegalStateException: no lidar ✗\n",
        Files.readString(earlier.resolveSibling("Tree-2.btrec")));
  }

  @Test
  void endlessThrowsMakeTenFilesAndRenewTheLastOnceAMinute() throws IOException {
    for (int second = 1; second <= 100; second++) {
      tickThatThrows(TimeUnit.SECONDS.toNanos(second), new Error("at " + second));
    }
    assertEquals(10, folder.list().length);
    assertTrue(Files.readString(folder.toPath().resolve("Tree-10.btrec")).endsWith("at 70\n"));
  }

  @Test
  void aSaveThatFailsIsToldInTheThrowable() throws IOException {
    File notAFolder = Files.createFile(folder.toPath().resolve("file")).toFile();
    recorder = FlightRecorder.attach(new Silent(), notAFolder);
    Throwable thrown = new Error();
    tickThatThrows(1, thrown);
    assertEquals("Cannot make the folder " + notAFolder, thrown.getSuppressed()[0].getMessage());
  }

  @Test
  void aSaveThatFailsLeavesTheOldFileWholeAndNoOther() throws IOException {
    Path file = Files.writeString(folder.toPath().resolve("run.btrec"), "yesterday");
    tick(1, new int[2000]);

    IOException failure = assertThrows(IOException.class, () -> recorder.save(file.toFile()));
    assertThrows(IOException.class, recorder::save);

    assertTrue(failure.getMessage().contains("ring of 4096 bytes"), failure.getMessage());
    assertEquals("yesterday", Files.readString(file));
    assertEquals(List.of("run.btrec"), List.of(folder.list()));
  }

  @Test
  void aSaveThroughALinkReplacesTheFileBehindIt() throws IOException {
    Path file = Files.writeString(folder.toPath().resolve("run.btrec"), "yesterday");
    Path link = Files.createSymbolicLink(folder.toPath().resolve("latest.btrec"), file);
    tick(1, 0);

    recorder.save(link.toFile());

    assertTrue(Files.isSymbolicLink(link));
    assertEquals(HEADER + "T 1 1 r0\n", Files.readString(file));
  }

  @Test
  void savesThatKeepFailingAreTriedTenTimesAndThenOnceAMinute() throws IOException {
    Path place = Files.createFile(folder.toPath().resolve("runs"));
    recorder = FlightRecorder.attach(new Silent(), place.toFile());
    int failures = 0;
    for (int second = 1; second <= 69; second++) {
      Throwable thrown = new Error();
      tickThatThrows(TimeUnit.SECONDS.toNanos(second), thrown);
      failures += thrown.getSuppressed().length;
    }
    Files.delete(place);

    tickThatThrows(TimeUnit.SECONDS.toNanos(70), new Error("with room again"));

    assertEquals(10, failures);
    assertTrue(Files.readString(place.resolve("Tree-1.btrec")).endsWith("with room again\n"));
  }

  @Test
  void aSaveDuringFastTickingIsNeverEmpty() throws IOException {
    AtomicBoolean done = new AtomicBoolean();
    tick(0, 0);
    CompletableFuture<Void> ticking =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 1; !done.get(); i++) {
                tick(i, i % 1000, i % 7);
              }
            });
    try {
      for (int save = 0; save < 3000; save++) {
        assertTrue(records().startsWith("T "));
      }
    } finally {
      done.set(true);
      ticking.join();
    }
  }
}
