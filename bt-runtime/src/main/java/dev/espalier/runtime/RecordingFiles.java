package dev.espalier.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.runtime.support.Nullable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.concurrent.TimeUnit;

/** Puts a recorder's recordings on the disk, whole or not at all. */
final class RecordingFiles {
  /** A leaf that throws in every tick must neither fill the disk nor keep it busy. */
  private static final int MAX_FILES_FOR_THROWS = 10;

  private static final long NANOS_BETWEEN_LATER_SAVES = TimeUnit.MINUTES.toNanos(1);

  private final FlightRecorder recorder;
  private final File folder;
  private final String title;

  // These belong to the thread that ticks.
  private @Nullable File lastFile;
  private int filesForThrows;
  private int promptSavesLeft = MAX_FILES_FOR_THROWS;
  private long triedAtNanos;

  RecordingFiles(FlightRecorder recorder, File folder, String title) {
    this.recorder = recorder;
    this.folder = folder;
    this.title = title;
  }

  /** A save that fails counts too, or a full disk would hold up every tick. */
  void saveAfterThrow(long nanos) throws IOException {
    if (promptSavesLeft > 0) {
      promptSavesLeft--;
    } else if (nanos - triedAtNanos < NANOS_BETWEEN_LATER_SAVES) {
      return;
    }
    triedAtNanos = nanos;
    if (lastFile != null && filesForThrows == MAX_FILES_FOR_THROWS) {
      replace(lastFile);
    } else {
      lastFile = saveNew();
      filesForThrows++;
    }
  }

  File saveNew() throws IOException {
    if (!folder.mkdirs() && !folder.isDirectory()) {
      throw new IOException("Cannot make the folder " + folder);
    }
    File draft = draftIn(folder);
    try {
      writeTo(draft);
      for (int number = 1; ; number++) {
        File file = new File(folder, title + '-' + number + ".btrec");
        if (file.createNewFile()) {
          move(draft, file);
          return file;
        }
      }
    } finally {
      draft.delete();
    }
  }

  void replace(File file) throws IOException {
    File target = file.getCanonicalFile();
    if (target.exists() && !(target.isFile() && target.canWrite())) {
      throw new IOException("Cannot replace " + file + ": it is not a file that can be written");
    }
    File draft = draftIn(target.getParentFile());
    try {
      writeTo(draft);
      move(draft, target);
    } finally {
      draft.delete();
    }
  }

  private static File draftIn(@Nullable File folder) throws IOException {
    try {
      return File.createTempFile("espalier-", ".part", folder);
    } catch (IOException failure) {
      throw new IOException("Cannot write in " + folder + ": " + failure.getMessage(), failure);
    }
  }

  private void writeTo(File draft) throws IOException {
    try (FileOutputStream stream = new FileOutputStream(draft)) {
      recorder.write(new OutputStreamWriter(stream, UTF_8), FlightRecorder.BEGINNING);
      stream.getFD().sync();
    }
  }

  /**
   * Android 24 has no {@code Files.move}. Renaming is atomic too, but on Windows it may not replace
   * a file, so there the old one stays under another name until the new one is in place.
   */
  private static void move(File draft, File target) throws IOException {
    if (draft.renameTo(target)) {
      return;
    }
    File old = new File(draft.getPath() + ".old");
    if (!target.renameTo(old) || !draft.renameTo(target)) {
      old.renameTo(target);
      throw new IOException("Cannot replace " + target);
    }
    old.delete();
  }
}
