package dev.espalier.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.live.LiveFeed;
import dev.espalier.tools.internal.replay.Recording;
import dev.espalier.tools.internal.replay.Step;
import dev.espalier.tools.internal.view.LiveServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The two servers, without a browser. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveTest {
  static final InetSocketAddress ANY_LOCAL_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @TempDir Path folder;

  private static Socket connect(LiveFeed feed) throws IOException {
    return new Socket(feed.address().getAddress(), feed.address().getPort());
  }

  @Test
  void viewersThatNeverReadHoldUpNeitherTheTicksNorANewViewer() throws IOException {
    Flight flight = new Flight(CartErrand::new, folder);
    List<Socket> stalled = new ArrayList<>();
    try (LiveFeed feed = LiveFeed.start(flight.recorder, ANY_LOCAL_PORT)) {
      for (int i = 0; i < 6; i++) {
        stalled.add(connect(feed));
      }
      for (int i = 0; i < 300_000; i++) {
        flight.cart.safe = i % 2 == 1;
        flight.tick(1);
      }
      try (Socket viewer = connect(feed)) {
        Recording recording = new Recording(viewer.getInputStream(), "feed");
        List<Step> steps = recording.nextBatch();
        assertEquals(300_000, steps.get(steps.size() - 1).lastTick());
      }
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @Test
  void thePageIsServedOnlyToReadersWhoAskForThisMachine() throws IOException {
    try (LiveFeed feed =
            LiveFeed.start(new Flight(CartErrand::new, folder).recorder, ANY_LOCAL_PORT);
        LiveServer server = new LiveServer(feed.address(), ANY_LOCAL_PORT)) {
      assertEquals("200", status(server, "GET /", "localhost:1"));
      assertEquals("403", status(server, "GET /feed", "elsewhere.example"));
      assertEquals("405", status(server, "POST /feed", "localhost"));
      assertEquals("404", status(server, "GET /page.css", "localhost"));
    }
  }

  private static String status(LiveServer server, String request, String hostHeader)
      throws IOException {
    URI url = URI.create(server.url());
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket
          .getOutputStream()
          .write(
              (request + " HTTP/1.1\r\nHost: " + hostHeader + "\r\n\r\n")
                  .getBytes(StandardCharsets.UTF_8));
      return new BufferedReader(
              new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8))
          .readLine()
          .split(" ")[1];
    }
  }
}
