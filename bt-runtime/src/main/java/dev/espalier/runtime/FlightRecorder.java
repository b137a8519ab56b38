package dev.espalier.runtime;

import dev.espalier.runtime.support.Nullable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Keeps a tree's latest ticks in a ring, and saves them when a leaf throws. A tick that does just
 * what the last one did takes no room. The thread that ticks never allocates or waits, unless
 * something threw; any thread may save. The file's format is in docs/viewing.md.
 */
public final class FlightRecorder implements TreeListener {
  /** The position from which {@link #write} gives a whole recording. */
  public static final long BEGINNING = -1;

  private static final int DEFAULT_BYTES = 1 << 20;
  private static final int MIN_BYTES = 1 << 12;

  /** A leaf that throws in every tick must neither fill the disk nor keep it busy. */
  private static final int MAX_FILES_FOR_THROWS = 10;

  private static final long NANOS_BETWEEN_LATER_SAVES = TimeUnit.MINUTES.toNanos(1);

  /** An event is a node above a letter, and a record ends in its length above a letter. */
  private static final int LETTER_BITS = 7;

  private static final int LETTER = (1 << LETTER_BITS) - 1;

  /** After a record's events come the tick, the time and that ending. */
  private static final int TRAILER = 5;

  // The marks. Readers check CLAIMED after copying, to learn what was overwritten meanwhile.
  private static final int CLAIMED = 0;
  private static final int PUBLISHED = 1;
  private static final int REPEATED_TICK = 2;

  /** Two marks, for even and odd ticks, so that a tick and its time can be read as a pair. */
  private static final int REPEATED_NANOS = 3;

  private final Outline outline;
  private final File folder;
  private final AtomicIntegerArray ring;
  private final AtomicLongArray marks = new AtomicLongArray(REPEATED_NANOS + 2);

  // The rest belongs to the thread that ticks. The events overwrite those of the last tick.
  private final int[] events;
  private int count;
  private int lastCount = -1;
  private boolean changed;
  private char kind = 'H';
  private long tick;
  private long nanos;
  private long head;
  private @Nullable Throwable thrown;
  private File lastFile;
  private int filesForThrows;
  private long savedAtNanos;

  private FlightRecorder(Outline outline, File folder, int bytes) {
    this.outline = outline;
    this.folder = Objects.requireNonNull(folder, "folder");
    lastFile = folder;
    ring = new AtomicIntegerArray(Integer.highestOneBit(bytes / Integer.BYTES));
    events = new int[Math.min(ring.length() / 4, 256 + 4 * outline.size())];
  }

  /** Records a tree in a ring of 1 MiB. Files go into the folder, which is made when needed. */
  public static FlightRecorder attach(TracedBehavior tree, File folder) {
    return attach(tree, folder, DEFAULT_BYTES);
  }

  /** The same with a ring of this many bytes, rounded down to a power of two; at least 4,096. */
  public static FlightRecorder attach(TracedBehavior tree, File folder, int bytes) {
    if (bytes < MIN_BYTES) {
      throw new IllegalArgumentException("A recorder needs at least 4096 bytes, not " + bytes);
    }
    FlightRecorder recorder = new FlightRecorder(tree.outline(), folder, bytes);
    tree.addListener(recorder);
    return recorder;
  }

  @Override
  public void tickBegan(long nanos) {
    this.nanos = nanos;
    tick++;
    kind = 'T';
  }

  @Override
  public void started(int node) {
    add(node, 'b');
  }

  @Override
  public void returned(int node, Status status) {
    add(node, status == Status.RUNNING ? 'r' : status == Status.SUCCESS ? 's' : 'f');
  }

  @Override
  public void skipped(int node) {
    add(node, 'k');
  }

  @Override
  public void halted(int node) {
    add(node, 'h');
  }

  @Override
  public void threw(int node, Throwable throwable) {
    add(node, 'x');
    if (thrown == null) {
      thrown = throwable;
    }
  }

  @Override
  public void settled() {
    if (kind == 'T' && !changed && count == lastCount) {
      marks.lazySet(REPEATED_NANOS + (int) (tick & 1), nanos);
      marks.lazySet(REPEATED_TICK, tick);
      count = 0;
    } else if (count > 0) {
      flush();
    }
    kind = 'H';
    Throwable first = thrown;
    if (first != null) {
      thrown = null;
      saveAfter(first);
    }
  }

  private void add(int node, char letter) {
    int event = node << LETTER_BITS | letter;
    int at = count;
    if (at < events.length && events[at] == event) {
      count = at + 1;
    } else {
      addChanged(event);
    }
  }

  private void addChanged(int event) {
    if (count == events.length) {
      flush();
      kind = '+';
    }
    changed = true;
    events[count++] = event;
  }

  private void flush() {
    long repeated = marks.get(REPEATED_TICK);
    if (repeated != 0) {
      append('=', repeated, marks.get(REPEATED_NANOS + (int) (repeated & 1)), 0);
      marks.lazySet(REPEATED_TICK, 0);
    }
    append(kind, tick, nanos, count);
    lastCount = kind == 'T' ? count : -1;
    count = 0;
    changed = false;
  }

  private void append(char letter, long atTick, long atNanos, int length) {
    marks.lazySet(CLAIMED, head + length + TRAILER);
    for (int i = 0; i < length; i++) {
      put(events[i]);
    }
    put((int) (atTick >> Integer.SIZE));
    put((int) atTick);
    put((int) (atNanos >> Integer.SIZE));
    put((int) atNanos);
    put(length << LETTER_BITS | letter);
    marks.lazySet(PUBLISHED, head);
  }

  private void put(int value) {
    ring.lazySet((int) head++ & (ring.length() - 1), value);
  }

  /** By now the tree has halted, so the robot stands still while the disk works. */
  private void saveAfter(Throwable first) {
    String text = String.valueOf(first);
    int length = Math.min(text.length(), events.length);
    for (int i = 0; i < length; i++) {
      events[i] = Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i);
    }
    append('!', tick, nanos, length);
    lastCount = -1;
    try {
      if (filesForThrows < MAX_FILES_FOR_THROWS) {
        savedAtNanos = nanos;
        lastFile = save();
        filesForThrows++;
      } else if (nanos - savedAtNanos >= NANOS_BETWEEN_LATER_SAVES) {
        savedAtNanos = nanos;
        save(lastFile);
      }
    } catch (IOException failure) {
      first.addSuppressed(failure);
    }
  }

  /** Saves the recording as a new file in the folder, such as {@code RoverMission-1.btrec}. */
  public File save() throws IOException {
    if (!folder.mkdirs() && !folder.isDirectory()) {
      throw new IOException("Cannot make the folder " + folder);
    }
    for (int number = 1; ; number++) {
      File file = new File(folder, outline.title() + '-' + number + ".btrec");
      if (file.createNewFile()) {
        save(file);
        return file;
      }
    }
  }

  /** Saves the recording in place of what the file held, and waits until it is on the disk. */
  public void save(File file) throws IOException {
    try (FileOutputStream stream = new FileOutputStream(file)) {
      write(new OutputStreamWriter(stream, StandardCharsets.UTF_8), BEGINNING);
      stream.getFD().sync();
    }
  }

  /**
   * Writes the ticks that have settled since a position, as far as the ring still holds them, and
   * gives the position to go on from.
   */
  public long write(Writer out, long since) throws IOException {
    long repeated;
    long repeatedNanos;
    do {
      repeated = marks.get(REPEATED_TICK);
      repeatedNanos = marks.get(REPEATED_NANOS + (int) (repeated & 1));
    } while (repeated != marks.get(REPEATED_TICK));
    long end = marks.get(PUBLISHED);
    long start = Math.max(Math.max(since, 0), end - ring.length());
    int[] copy = new int[(int) (end - start)];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = ring.get((int) (start + i) & (ring.length() - 1));
    }
    long intact = Math.max(0, marks.get(CLAIMED) - ring.length() - start);

    ArrayDeque<String> lines = new ArrayDeque<>();
    int at = copy.length;
    while (at - TRAILER >= intact && at - TRAILER - (copy[at - 1] >> LETTER_BITS) >= intact) {
      lines.addFirst(line(copy, at));
      at -= TRAILER + (copy[at - 1] >> LETTER_BITS);
    }
    // After a loss, what goes before the first whole tick would be taken for part of another.
    boolean lost = start + at > Math.max(since, 0);
    while (lost && !lines.isEmpty() && lines.getFirst().charAt(0) != 'T') {
      lines.removeFirst();
    }
    if (lines.isEmpty() ? !lost && repeated > 0 : repeated > joined(copy, copy.length - TRAILER)) {
      lines.add("= " + repeated + ' ' + repeatedNanos + '\n');
    }
    if (since == BEGINNING) {
      out.write("espalier-recording 1 " + outline.size() + '\n' + outline);
    }
    for (String line : lines) {
      out.write(line);
    }
    out.flush();
    return lost && lines.isEmpty() ? Math.max(since, 0) : end;
  }

  private static String line(int[] copy, int end) {
    char letter = (char) (copy[end - 1] & LETTER);
    int trailer = end - TRAILER;
    StringBuilder line = new StringBuilder().append(letter).append(' ');
    line.append(joined(copy, trailer)).append(' ').append(joined(copy, trailer + 2));
    line.append(letter == '!' ? " " : "");
    for (int i = trailer - (copy[end - 1] >> LETTER_BITS); i < trailer; i++) {
      if (letter == '!') {
        line.append((char) copy[i]);
      } else {
        line.append(' ').append((char) (copy[i] & LETTER)).append(copy[i] >> LETTER_BITS);
      }
    }
    return line.append('\n').toString();
  }

  private static long joined(int[] copy, int at) {
    return (long) copy[at] << Integer.SIZE | (copy[at + 1] & 0xFFFFFFFFL);
  }
}
