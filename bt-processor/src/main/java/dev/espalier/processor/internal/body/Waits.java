package dev.espalier.processor.internal.body;

import static dev.espalier.compiler.internal.finding.BodyMessages.FUTURE;
import static dev.espalier.compiler.internal.finding.BodyMessages.IO;
import static dev.espalier.compiler.internal.finding.BodyMessages.SLEEPS;
import static dev.espalier.compiler.internal.finding.BodyMessages.WAITS;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Knows which methods of the JDK make their caller wait. */
final class Waits {
  private record Blocker(String type, String methods, String what) {}

  private static final List<Blocker> BLOCKING =
      List.of(
          new Blocker("java.lang.Thread", "sleep", SLEEPS),
          new Blocker("java.util.concurrent.TimeUnit", "sleep", SLEEPS),
          new Blocker("java.util.concurrent.locks.LockSupport", "park.*", SLEEPS),
          new Blocker("java.lang.Object", "wait", WAITS),
          new Blocker("java.lang.Thread", "join", WAITS),
          new Blocker("java.lang.Process", "waitFor", WAITS),
          new Blocker("java.util.concurrent.CountDownLatch", "await", WAITS),
          new Blocker("java.util.concurrent.CyclicBarrier", "await", WAITS),
          new Blocker("java.util.concurrent.locks.Condition", "await.*", WAITS),
          new Blocker("java.util.concurrent.Semaphore", "acquire.*", WAITS),
          new Blocker("java.util.concurrent.BlockingQueue", "take|put", WAITS),
          new Blocker("java.util.concurrent.ExecutorService", "invoke.*|awaitTermination", WAITS),
          new Blocker("java.util.concurrent.Future", "get|join", FUTURE),
          new Blocker("java.nio.file.Files", ".*", IO),
          new Blocker(
              "java.io.File",
              "exists|length|lastModified|list.*|delete|mkdirs?|createNewFile|is(File|Directory)",
              IO),
          new Blocker("java.io.InputStream", "read.*|transferTo", IO),
          new Blocker("java.io.Reader", "read.*|lines", IO),
          new Blocker("java.io.RandomAccessFile", "read.*|write.*", IO),
          new Blocker("java.io.FileOutputStream", "write", IO),
          new Blocker("java.io.OutputStreamWriter", "write|flush", IO),
          new Blocker("java.net.URL", "open.*|getContent", IO),
          new Blocker("java.net.Socket", "connect", IO),
          new Blocker("java.net.ServerSocket", "accept", IO),
          new Blocker("java.net.DatagramSocket", "receive", IO),
          new Blocker("java.net.InetAddress", "getByName|getAllByName|isReachable", IO),
          new Blocker("java.net.http.HttpClient", "send", IO));

  private Waits() {}

  /** The wording for how a call in this body waits, if it does. */
  static Optional<String> of(TypeMirror receiver, ExecutableElement method, Body around) {
    String name = method.getSimpleName().toString();
    Set<String> types =
        around.scope().workspace().members().lineage(receiver).stream()
            .map(type -> type.getQualifiedName().toString())
            .collect(Collectors.toSet());
    if (types.contains("java.io.ByteArrayInputStream") || types.contains("java.io.StringReader")) {
      return Optional.empty();
    }
    return BLOCKING.stream()
        .filter(blocker -> types.contains(blocker.type()) && name.matches(blocker.methods()))
        .map(Blocker::what)
        .filter(what -> !asksFirst(what, around))
        .findFirst();
  }

  /** Code that asks whether a result or data is there does not wait for it. */
  private static boolean asksFirst(String what, Body around) {
    String source = String.valueOf(around.code());
    return what.equals(FUTURE)
        ? source.contains(".isDone()")
        : what.equals(IO) && (source.contains(".available()") || source.contains(".ready()"));
  }

  static boolean opensSomething(TypeElement type) {
    return type.getQualifiedName()
        .toString()
        .matches(
            "java\\.io\\.(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile)|java\\.net\\.Socket");
  }
}
