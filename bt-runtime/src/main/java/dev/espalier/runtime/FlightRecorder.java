package dev.espalier.runtime;

import dev.espalier.runtime.support.Nullable;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Objects;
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

  private static final long LOST = -2;
  private static final int DEFAULT_BYTES = 1 << 20;
  private static final int MIN_BYTES = 1 << 12;

  /** A reader that the ticks overtake begins again, this often. */
  private static final int MAX_READS = 10_000;

  /** A reader looks whether it has been overtaken after this many numbers. */
  private static final int STRIDE = 64;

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
  private final RecordingFiles files;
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

  private FlightRecorder(Outline outline, File folder, int bytes) {
    this.outline = outline;
    files = new RecordingFiles(this, Objects.requireNonNull(folder, "folder"), outline.title());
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

  /** The robot carries on, so this is no time to write a file. */
  @Override
  public void caught(int node, Throwable throwable) {
    add(node, 'x');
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
      files.saveAfterThrow(nanos);
    } catch (IOException failure) {
      first.addSuppressed(failure);
    }
  }

  /** Saves the recording as a new file in the folder, such as {@code RoverMission-1.btrec}. */
  public File save() throws IOException {
    return files.saveNew();
  }

  /**
   * Saves the recording in place of what the file held, and waits until it is on the disk. If that
   * fails, the file is as it was.
   */
  public void save(File file) throws IOException {
    files.replace(file);
  }

  /**
   * Writes the ticks that have settled since a position, as far as the ring still holds them, and
   * gives the position to go on from.
   *
   * @throws IOException also if a whole recording is asked for, and the ring is too small to give
   *     one of its ticks
   */
  public long write(Writer out, long since) throws IOException {
    ArrayDeque<String> lines = new ArrayDeque<>();
    long end = read(Math.max(since, 0), lines);
    if (since == BEGINNING) {
      for (int reads = 1; end == LOST && reads < MAX_READS; reads++) {
        end = read(0, lines);
      }
      if (end == LOST) {
        throw new IOException(
            "The recorder's ring of "
                + ring.length() * Integer.BYTES
                + " bytes holds no whole tick for long enough to be saved. Attach a larger one");
      }
      out.write("espalier-recording 1 " + outline.size() + '\n' + outline);
    }
    for (String line : lines) {
      out.write(line);
    }
    out.flush();
    return end == LOST ? since : end;
  }

  /**
   * Adds the lines from a position on, and gives the next position; or adds none, and gives LOST.
   */
  private long read(long from, ArrayDeque<String> lines) {
    long repeated;
    long repeatedNanos;
    // Made before the end is read, because a large array takes long enough for many ticks.
    int[] copy = new int[(int) Math.min(ring.length(), marks.get(PUBLISHED) - from)];
    do {
      repeated = marks.get(REPEATED_TICK);
      repeatedNanos = marks.get(REPEATED_NANOS + (int) (repeated & 1));
    } while (repeated != marks.get(REPEATED_TICK));
    long end = marks.get(PUBLISHED);
    if (copy.length < Math.min(ring.length(), end - from)) {
      copy = new int[(int) Math.min(ring.length(), end - from)];
    }
    long start = end - copy.length;
    int intact = copyNewestFirst(start, copy);

    int at = copy.length;
    while (at - TRAILER >= intact && at - TRAILER - (copy[at - 1] >> LETTER_BITS) >= intact) {
      lines.addFirst(line(copy, at));
      at -= TRAILER + (copy[at - 1] >> LETTER_BITS);
    }
    // After a loss, what goes before the first whole tick would be taken for part of another.
    boolean lost = start + at > from;
    while (lost && !lines.isEmpty() && lines.getFirst().charAt(0) != 'T') {
      lines.removeFirst();
    }
    if (lost && lines.isEmpty()) {
      return LOST;
    }
    if (repeated > (lines.isEmpty() ? 0 : joined(copy, copy.length - TRAILER))) {
      lines.add("= " + repeated + ' ' + repeatedNanos + '\n');
    }
    return end;
  }

  /**
   * The ticks overwrite the oldest numbers, so the newest can be had even if they go on meanwhile.
   * Gives the index from which the copy is intact.
   */
  private int copyNewestFirst(long start, int[] copy) {
    for (int end = copy.length; end > 0; end -= STRIDE) {
      int first = Math.max(0, end - STRIDE);
      for (int i = first; i < end; i++) {
        copy[i] = ring.get((int) (start + i) & (ring.length() - 1));
      }
      long overwritten = marks.get(CLAIMED) - ring.length() - start;
      if (overwritten > first) {
        return (int) Math.min(overwritten, end);
      }
    }
    return 0;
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
