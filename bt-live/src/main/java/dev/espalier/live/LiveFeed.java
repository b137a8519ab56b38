package dev.espalier.live;

import dev.espalier.runtime.FlightRecorder;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Sends a recording, as it grows, to whoever connects. It reads nothing from them, and shares only
 * the recorder's ring with the thread that ticks: a viewer that falls behind misses ticks.
 */
public final class LiveFeed implements Closeable {
  /** The port that {@code view --live} tries unless it is told another. */
  public static final int DEFAULT_PORT = 5805;

  /** One more displaces the oldest, so that viewers that hang cannot lock out a new one. */
  private static final int MAX_VIEWERS = 4;

  private static final long PAUSE_MILLIS = 50;

  private final FlightRecorder recorder;
  private final ServerSocket server;
  private final Deque<Socket> viewers = new ArrayDeque<>();

  private LiveFeed(FlightRecorder recorder, ServerSocket server) {
    this.recorder = recorder;
    this.server = server;
  }

  /** Listens on the default port, for this machine alone. */
  public static LiveFeed start(FlightRecorder recorder) throws IOException {
    return start(recorder, new InetSocketAddress(InetAddress.getLoopbackAddress(), DEFAULT_PORT));
  }

  /** Listens on any address. All who can reach it can watch: there is no password. */
  public static LiveFeed start(FlightRecorder recorder, InetSocketAddress address)
      throws IOException {
    return start(recorder, new ServerSocket(), address);
  }

  static LiveFeed start(FlightRecorder recorder, ServerSocket server, InetSocketAddress address)
      throws IOException {
    try {
      server.bind(address);
    } catch (IOException failure) {
      server.close();
      throw new IOException("Cannot listen on " + address + ": " + failure.getMessage(), failure);
    }
    LiveFeed feed = new LiveFeed(recorder, server);
    inBackground(feed::accept);
    return feed;
  }

  /** Where it listens. */
  public InetSocketAddress address() {
    return new InetSocketAddress(server.getInetAddress(), server.getLocalPort());
  }

  /** Stops listening, and hangs up on the viewers. */
  @Override
  public synchronized void close() throws IOException {
    server.close();
    while (!viewers.isEmpty()) {
      viewers.remove().close();
    }
  }

  private void accept() throws InterruptedException {
    while (!server.isClosed()) {
      try {
        admit(server.accept());
      } catch (IOException passing) {
        // A viewer may hang up before it is accepted, and file descriptors may run out for a while.
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }

  private synchronized void admit(Socket viewer) throws IOException {
    if (server.isClosed()) {
      viewer.close();
      return;
    }
    viewers.removeIf(Socket::isClosed);
    if (viewers.size() == MAX_VIEWERS) {
      viewers.remove().close();
    }
    viewers.add(viewer);
    inBackground(() -> send(viewer));
  }

  private void send(Socket viewer) throws IOException, InterruptedException {
    try (Socket socket = viewer) {
      Writer out =
          new BufferedWriter(
              new OutputStreamWriter(socket.getOutputStream(), StandardCharsets.UTF_8));
      long position = FlightRecorder.BEGINNING;
      while (true) {
        position = recorder.write(out, position);
        // An empty line ends the batch, and lets each end notice when the other is gone.
        out.write('\n');
        out.flush();
        Thread.sleep(PAUSE_MILLIS);
      }
    }
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException ended) {
                // A closed socket is how each of these threads learns that its work is over.
              }
            },
            "espalier-live");
    thread.setDaemon(true);
    thread.start();
  }

  private interface Work {
    void run() throws IOException, InterruptedException;
  }
}
