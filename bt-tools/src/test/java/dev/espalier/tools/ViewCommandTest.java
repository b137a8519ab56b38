package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.tools.internal.replay.Recording;
import dev.espalier.tools.internal.replay.Step;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewCommandTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void record() throws IOException {
    Flight flight = new Flight(CartErrand::new, folder);
    flight.tick(5);
    flight.cart.low = true;
    flight.tick(5);
    file = flight.save();
  }

  private static List<Step> steps(byte[] bytes) throws IOException {
    return new Recording(new ByteArrayInputStream(bytes), "test").all();
  }

  @Test
  void writesThePageBesideTheRecordingWithTheLayoutLibrarysLicence() throws IOException {
    Path page = folder.resolve("CartErrand-1.btrec.html");
    assertEquals(new Run(0, "The replay is at " + page.toUri() + "\n", ""), Run.of("view", file));
    assertTrue(Files.readString(page).contains("Permission to use, copy, modify"));
  }

  @Test
  void aFileCutAtAnyByteOrEndingInZerosOpensUpToItsLastWholeRecord() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    String text = new String(whole, StandardCharsets.ISO_8859_1);
    int firstRecord = text.indexOf("\nT 1 ") + 1;
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (length < firstRecord) {
        assertThrows(IOException.class, () -> steps(cut));
        continue;
      }
      List<Step> expected = steps(Arrays.copyOf(whole, text.lastIndexOf('\n', length - 1) + 1));
      assertEquals(expected, steps(cut));
      assertEquals(expected, steps(Arrays.copyOf(cut, 4096)));
    }
    assertEquals(
        List.of("1-1", "2-5", "6-6", "7-10"),
        steps(whole).stream().map(step -> step.tick() + "-" + step.lastTick()).toList());
  }

  @Test
  void saysWhereAFileIsDamagedAndShowsWhatCameBefore() throws IOException {
    Files.writeString(
        file, Files.readString(file).replace("\nT 6 500000000 ", "\nT 6 500000000 s99 "));
    Run run = Run.of("view", file);
    assertEquals(0, run.code());
    assertEquals(
        "warning: Line 17 of CartErrand-1.btrec is damaged: the tree has no node 99. The ticks before it are shown.\n",
        run.err());
  }

  @Test
  void aFileThatAWindowsEditorSavedReadsTheSame() throws IOException {
    String saved = "\uFEFF" + Files.readString(file).replace("\n", "\r\n");
    assertEquals(steps(Files.readAllBytes(file)), steps(saved.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void refusesOtherVersionsAndOtherFiles() throws IOException {
    Files.writeString(file, "espalier-recording 2 of another shape\n");
    assertEquals(
        new Run(
            1,
            "",
            "error: CartErrand-1.btrec is a recording of format 2, and this Espalier reads format 1\n"),
        Run.of("view", file));
    Files.writeString(file, "<root/>\n");
    assertTrue(
        Run.of("view", file).err().startsWith("error: CartErrand-1.btrec is not a recording"));
    Files.writeString(file, "espalier-recording 1 1\nTree\n2\tsequence\ta\t\tA.java:1\n");
    assertTrue(Run.of("view", file).err().contains("damaged tree: node 0 lacks children"));
    assertEquals(
        "error: " + folder.resolve("x") + ": no such file\n",
        Run.of("view", folder.resolve("x")).err());
  }

  @Test
  void neverWritesOverTheRecording() throws IOException {
    String before = Files.readString(file);
    assertEquals(
        1, Run.of("view", file, "-o", folder.resolve(".").resolve(file.getFileName())).code());
    assertEquals(before, Files.readString(file));
  }

  @Test
  void wantsEitherARecordingOrAnAddress() {
    assertEquals(2, Run.of("view").code());
    assertEquals(2, Run.of("view", file, "--live", "localhost").code());
    assertTrue(Run.of("view", "--live", "localhost:99999").err().contains("is no address"));
  }
}
