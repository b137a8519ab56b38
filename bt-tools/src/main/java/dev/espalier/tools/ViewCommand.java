package dev.espalier.tools;

import dev.espalier.compiler.Refusal;
import dev.espalier.live.LiveFeed;
import dev.espalier.tools.internal.replay.Recording;
import dev.espalier.tools.internal.replay.Step;
import dev.espalier.tools.internal.view.LiveServer;
import dev.espalier.tools.internal.view.Page;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows what a tree did, or does. */
@Command(name = "view", description = "Turns a recording into a page, or follows a running tree.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ViewCommand implements Callable<Integer> {
  private static final Pattern ADDRESS = Pattern.compile("(\\[.+]|[^:/\\s]+)(?::(\\d{1,5}))?");

  static final class Replay {
    @Parameters(paramLabel = "RECORDING", description = "A file that a FlightRecorder saved.")
    private Path file;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Where the page goes. Default: RECORDING.html.")
    private @Nullable Path output;
  }

  static final class Live {
    @Option(
        names = "--live",
        required = true,
        paramLabel = "HOST[:PORT]",
        description =
            "Follows the LiveFeed there, until you press Ctrl+C. Default port: "
                + LiveFeed.DEFAULT_PORT
                + ".")
    private String robot;

    @Option(
        names = "--listen",
        paramLabel = "HOST[:PORT]",
        description = "Where to serve the page. Default: loopback, on any free port.")
    private String listen = InetAddress.getLoopbackAddress().getHostName();
  }

  static final class Mode {
    @ArgGroup(exclusive = false)
    private @Nullable Replay replay;

    @ArgGroup(exclusive = false)
    private Live live;
  }

  @Spec private CommandSpec spec;

  @ArgGroup(multiplicity = "1")
  private Mode mode;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (mode.replay != null) {
      replay(mode.replay.file, mode.replay.output);
    } else {
      follow(mode.live);
    }
    return 0;
  }

  private void replay(Path file, @Nullable Path output) throws IOException {
    Path page = output != null ? output : Path.of(file + ".html");
    if (Files.isDirectory(file)) {
      throw new Refusal(file + " is a folder. Name one of the recordings in it.");
    } else if (Files.exists(page) && Files.isSameFile(page, file)) {
      throw new Refusal("The page would overwrite the recording " + file + ".");
    }
    try (InputStream in = Files.newInputStream(file)) {
      Recording recording = new Recording(in, String.valueOf(file.getFileName()));
      List<Step> steps = recording.all();
      if (!recording.damage().isEmpty()) {
        spec.commandLine().getErr().println("warning: " + recording.damage());
      }
      Files.writeString(page, Page.replay(recording.tree(), steps, recording.damage()));
    }
    spec.commandLine()
        .getOut()
        .println("The replay is at " + page.toAbsolutePath().normalize().toUri());
  }

  private void follow(Live live) throws IOException, InterruptedException {
    InetSocketAddress listen = address(live.listen, 0);
    try (LiveServer server =
        new LiveServer(
            address(live.robot, LiveFeed.DEFAULT_PORT),
            new InetSocketAddress(listen.getHostString(), listen.getPort()))) {
      spec.commandLine().getOut().println("The live view is at " + server.url());
      new CountDownLatch(1).await();
    }
  }

  private static InetSocketAddress address(String text, int defaultPort) {
    Matcher parts = ADDRESS.matcher(text);

    int port =
        !parts.matches()
            ? -1
            : parts.group(2) == null ? defaultPort : Integer.parseInt(parts.group(2));
    if (port < 0 || port > 0xFFFF) {
      throw new Refusal(
          '"' + text + "\" is no address. Write HOST or HOST:PORT, as in localhost:5805.");
    }
    return InetSocketAddress.createUnresolved(parts.group(1), port);
  }
}
