package dev.espalier.tools.internal.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.espalier.tools.internal.replay.Recording;
import dev.espalier.tools.internal.replay.Step;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Serves the page, and passes a robot's live feed on to each browser that has it open. */
public final class LiveServer implements AutoCloseable {
  /** A feed sends something twenty times a second, so this much silence means that it is gone. */
  private static final int PATIENCE_MILLIS = 5000;

  /** A site can point its own name at this machine, so only addresses and localhost will do. */
  private static final Pattern OWN_HOST =
      Pattern.compile("(?i)(localhost|[0-9.]+|\\[[0-9a-f:.]+])(:\\d+)?");

  private final InetSocketAddress robot;
  private final InetSocketAddress address;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Starts to listen. The robot's name is looked up anew for each attempt to reach it. */
  public LiveServer(InetSocketAddress robot, InetSocketAddress address) throws IOException {
    this.robot = robot;
    this.address = address;
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException failure) {
      throw new IOException(
          "Cannot listen on " + text(address) + ": " + failure.getMessage(), failure);
    }
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  /** Where the page is. */
  public String url() {
    String host = address.getAddress().getHostAddress();
    return "http://"
        + text(InetSocketAddress.createUnresolved(host, server.getAddress().getPort()))
        + "/";
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String host = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), "");
      String path = exchange.getRequestURI().getPath();
      if (!OWN_HOST.matcher(host).matches()) {
        write(
            begin(exchange, 403, "text/plain"), "Open this page by its address, not by a name.\n");
      } else if (!exchange.getRequestMethod().equals("GET")) {
        exchange.sendResponseHeaders(405, -1);
      } else if (path.equals("/")) {
        write(begin(exchange, 200, "text/html"), Page.live());
      } else if (path.equals("/feed")) {
        relay(begin(exchange, 200, "text/event-stream"));
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  /** When this ends, the browser asks again. */
  private void relay(OutputStream browser) throws IOException {
    write(browser, "retry: 1000\n\n");
    String notice;
    try (Socket socket = new Socket()) {
      socket.connect(
          new InetSocketAddress(robot.getHostString(), robot.getPort()), PATIENCE_MILLIS);
      socket.setSoTimeout(PATIENCE_MILLIS);
      Recording feed = new Recording(socket.getInputStream(), text(robot));
      send(browser, Page.Message.of(feed.tree(), feed.nextBatch(), ""));
      while (!feed.ended()) {
        List<Step> steps = feed.nextBatch();
        send(browser, new Page.Message(null, null, steps, null));
      }
      notice =
          feed.damage().isEmpty() ? "The feed at " + text(robot) + " has ended." : feed.damage();
    } catch (IOException failure) {
      notice = "No feed from " + text(robot) + " (" + failure.getMessage() + ").";
    }
    send(browser, new Page.Message(null, null, null, notice + " Trying again."));
  }

  private static OutputStream begin(HttpExchange exchange, int status, String type)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    exchange.sendResponseHeaders(status, 0);
    return exchange.getResponseBody();
  }

  private static void send(OutputStream browser, Page.Message message) throws IOException {
    write(browser, "data: " + message.json() + "\n\n");
  }

  private static void write(OutputStream browser, String text) throws IOException {
    browser.write(text.getBytes(UTF_8));
    browser.flush();
  }

  private static String text(InetSocketAddress address) {
    String host = address.getHostString();
    return (host.matches("[^\\[]*:.*") ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
