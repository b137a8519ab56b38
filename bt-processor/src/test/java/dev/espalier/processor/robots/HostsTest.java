package dev.espalier.processor.robots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.EspalierProcessor;
import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.util.Elements;
import org.jetbrains.jps.javac.APIWrappers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The processor under compilers that do not hand it javac's own environment. */
class HostsTest {
  private static final String ROVER =
      """
      package field;

      import dev.espalier.annotations.*;
      import dev.espalier.dsl.*;
      import dev.espalier.runtime.*;

      class Rover {
        final Behavior mission = new RoverMission(this);

        @Condition Status isClear() { return Status.%s; }
        @Action Status drive(String where) { return Status.RUNNING; }

        @BehaviorTree
        static Node<Rover> mission(TreeBuilder<Rover> bt) {
          return bt.reactiveSequence().condition(Rover::isClear).action(r -> r.drive("Süden"));
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void intelliJsWrapperGivesTheSameCode() throws IOException {
    write("anywhere", "SUCCESS");

    assertEquals(
        code(build("anywhere", "plain", UnaryOperator.identity())),
        code(build("anywhere", "wrapped", APIWrappers::wrap)));
  }

  @Test
  void intelliJsWrapperKeepsErrorsAtTheirExpression() throws IOException {
    write("anywhere", "RUNNING");

    Message error = onlyError(build("anywhere", "out", APIWrappers::wrap), "[ConditionMayRun]");

    assertEquals(10, error.line());
    assertEquals(ROVER.lines().toList().get(9).indexOf(".%s") + 1, error.column());
  }

  @Test
  void anUnknownCompilerGivesTheSameCodeInTheUsualLayout() throws IOException {
    write("src/main/java", "SUCCESS");

    assertEquals(
        code(build("src", "plain", UnaryOperator.identity())),
        code(build("src", "target/classes", HostsTest::unknown)));
  }

  @Test
  void anUnknownCompilerHasThePlaceOfAnErrorInItsText() throws IOException {
    write("src", "RUNNING");

    onlyError(build("src", "bin", HostsTest::unknown), "[ConditionMayRun] Rover.java:10:47: ");
  }

  @Test
  void aCompilerThatGivesNoSourcesGetsOneMessage() throws IOException {
    write("anywhere", "SUCCESS");

    Message error = onlyError(build("anywhere", "out", HostsTest::unknown), "[NoSource]");

    assertTrue(error.text().contains("-Aespalier.sources="), error::toString);
  }

  @Test
  void theOptionNamesASourceRoot() throws IOException {
    write("anywhere", "SUCCESS");

    assertTrue(code(build("anywhere", "out", readingFrom("anywhere"))).contains("robot.drive("));
  }

  @Test
  void aFileThatCannotBeDecodedOrParsedIsNotGuessedAt() throws IOException {
    write("anywhere", "SUCCESS");
    write("newer", "SUCCESS unheard of");
    Files.writeString(
        Files.createDirectories(folder.resolve("latin/field")).resolve("Rover.java"),
        ROVER.formatted("SUCCESS"),
        StandardCharsets.ISO_8859_1);

    onlyError(build("anywhere", "one", readingFrom("newer")), "[NoSource]");
    onlyError(build("anywhere", "two", readingFrom("latin")), "[NoSource]");
  }

  private UnaryOperator<ProcessingEnvironment> readingFrom(String root) {
    Map<String, String> options = Map.of("espalier.sources", folder.resolve(root).toString());
    return real -> answering(ProcessingEnvironment.class, unknown(real), "getOptions", options);
  }

  private void write(String root, String status) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve(root).resolve("field")).resolve("Rover.java"),
        ROVER.formatted(status));
  }

  private Compilation build(
      String sources, String output, UnaryOperator<ProcessingEnvironment> wrapper)
      throws IOException {
    Processor real = new EspalierProcessor();
    InvocationHandler wrapping =
        (proxy, method, arguments) ->
            method.getName().equals("init")
                ? method.invoke(real, wrapper.apply((ProcessingEnvironment) arguments[0]))
                : method.invoke(real, arguments);
    return new Javac()
        .files(folder.resolve(sources))
        .outputTo(folder.resolve(output))
        .processors(proxy(Processor.class, wrapping))
        .compile();
  }

  private static String code(Compilation build) {
    return build.generated("field/RoverMission.java");
  }

  private static Message onlyError(Compilation build, String start) {
    assertEquals(1, build.errors().size(), build.errors()::toString);
    Message error = build.errors().get(0);
    assertTrue(error.text().startsWith(start), error::toString);
    return error;
  }

  /** A compiler that has no syntax trees, and does not tell where an element came from. */
  private static ProcessingEnvironment unknown(ProcessingEnvironment real) {
    Elements elements = answering(Elements.class, real.getElementUtils(), "getFileObjectOf", null);
    return answering(ProcessingEnvironment.class, real, "getElementUtils", elements);
  }

  private static <T> T answering(Class<T> type, T real, String name, Object answer) {
    return proxy(
        type,
        (proxy, method, arguments) ->
            method.getName().equals(name) ? answer : method.invoke(real, arguments));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(HostsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
