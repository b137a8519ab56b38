package dev.espalier.processor.internal.body;

import com.sun.source.tree.MethodInvocationTree;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Knows which methods of the JDK make their caller wait. */
final class Waits {
  record Wait(SideEffects.Habit habit, String what) {}

  private record Entry(String type, String methods, String what) {}

  private static final String FUTURE = "blocks on a future";
  private static final String IO = "does I/O";

  private static final List<Entry> BLOCKING =
      List.of(
          new Entry("java.lang.Thread", "sleep", "sleeps"),
          new Entry("java.util.concurrent.TimeUnit", "sleep", "sleeps"),
          new Entry("java.util.concurrent.locks.LockSupport", "park.*", "sleeps"),
          new Entry("java.lang.Object", "wait", "waits"),
          new Entry("java.lang.Thread", "join", "waits"),
          new Entry("java.lang.Process", "waitFor", "waits"),
          new Entry("java.util.concurrent.CountDownLatch", "await", "waits"),
          new Entry("java.util.concurrent.CyclicBarrier", "await", "waits"),
          new Entry("java.util.concurrent.locks.Condition", "await.*", "waits"),
          new Entry("java.util.concurrent.Semaphore", "acquire.*", "waits"),
          new Entry("java.util.concurrent.BlockingQueue", "take|put", "waits"),
          new Entry("java.util.concurrent.ExecutorService", "invoke.*|awaitTermination", "waits"),
          new Entry("java.util.concurrent.Future", "get|join", FUTURE),
          new Entry("java.nio.file.Files", ".*", IO),
          new Entry(
              "java.io.File",
              "exists|length|lastModified|list.*|delete|mkdirs?|createNewFile|is(File|Directory)",
              IO),
          new Entry("java.io.InputStream", "read.*|transferTo", IO),
          new Entry("java.io.Reader", "read.*|lines", IO),
          new Entry("java.io.RandomAccessFile", "read.*|write.*", IO),
          new Entry("java.io.FileOutputStream", "write", IO),
          new Entry("java.io.OutputStreamWriter", "write|flush", IO),
          new Entry("java.net.URL", "open.*|getContent", IO),
          new Entry("java.net.Socket", "connect", IO),
          new Entry("java.net.ServerSocket", "accept", IO),
          new Entry("java.net.DatagramSocket", "receive", IO),
          new Entry("java.net.InetAddress", "getByName|getAllByName|isReachable", IO),
          new Entry("java.net.http.HttpClient", "send", IO));

  private static final Pattern ANY_NAME =
      Pattern.compile(
          BLOCKING.stream()
              .map(Entry::methods)
              .filter(names -> !names.equals(".*"))
              .collect(Collectors.joining("|")));

  private Waits() {}

  static Optional<Wait> of(
      Workspace workspace,
      TypeMirror receiver,
      ExecutableElement method,
      MethodInvocationTree call,
      Body around) {
    String name = method.getSimpleName().toString();
    String written = call.getMethodSelect().toString();
    if (written.matches("(java\\.lang\\.)?System\\.(out|err)\\.print.*")) {
      return Optional.of(new Wait(SideEffects.Habit.PRINTS, IO + " with " + written));
    } else if (!ANY_NAME.matcher(name).matches()
        && !Members.ownerOf(method).getSimpleName().contentEquals("Files")) {
      return Optional.empty();
    }
    Set<String> types =
        workspace.members().lineage(receiver).stream()
            .map(type -> type.getQualifiedName().toString())
            .collect(Collectors.toSet());
    if (types.contains("java.io.ByteArrayInputStream") || types.contains("java.io.StringReader")) {
      return Optional.empty();
    }
    return BLOCKING.stream()
        .filter(entry -> types.contains(entry.type()) && name.matches(entry.methods()))
        .filter(entry -> !looksFirst(entry, around))
        .findFirst()
        .map(entry -> new Wait(SideEffects.Habit.BLOCKS, entry.what() + " in " + written + "()"));
  }

  /** Code that asks whether a result or data is there does not wait for it. */
  private static boolean looksFirst(Entry entry, Body around) {
    String source = String.valueOf(around.code());
    return entry.what().equals(FUTURE)
        ? source.contains(".isDone()")
        : entry.what().equals(IO)
            && (source.contains(".available()") || source.contains(".ready()"));
  }

  static boolean opensSomething(TypeElement type) {
    return type.getQualifiedName()
        .toString()
        .matches(
            "java\\.io\\.(File(Input|Output)Stream|File(Reader|Writer)|RandomAccessFile)|java\\.net\\.Socket");
  }
}
