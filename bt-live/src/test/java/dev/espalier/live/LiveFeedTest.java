package dev.espalier.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.Outline;
import dev.espalier.runtime.TracedBehavior;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveFeedTest {
  @Test
  void outlastsFailuresOfAccept(@TempDir File folder) throws IOException {
    TracedBehavior tree =
        (TracedBehavior)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {TracedBehavior.class},
                (proxy, method, arguments) -> new Outline("Tree\n0\taction\tgo\t\tA.java:1\n"));
    ServerSocket failing =
        new ServerSocket() {
          private int calls;

          @Override
          public Socket accept() throws IOException {
            if (++calls <= 2) {
              throw new IOException("Too many open files");
            }
            return super.accept();
          }
        };
    InetAddress loopback = InetAddress.getLoopbackAddress();

    try (LiveFeed feed =
            LiveFeed.start(
                FlightRecorder.attach(tree, folder), failing, new InetSocketAddress(loopback, 0));
        Socket viewer = new Socket(loopback, feed.address().getPort())) {
      viewer.setSoTimeout(10_000);
      assertEquals(
          "espalier-recording 1 1",
          new BufferedReader(new InputStreamReader(viewer.getInputStream(), UTF_8)).readLine());
    }
  }
}
