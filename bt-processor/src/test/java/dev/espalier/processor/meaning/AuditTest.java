package dev.espalier.processor.meaning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.processor.EspalierProcessor;
import dev.espalier.processor.diagnostics.ProgramBatch;
import dev.espalier.processor.harness.Compilation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Types;
import org.jetbrains.jps.javac.APIWrappers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults are planted in what the processor is told about types, and javac has to find them. */
class AuditTest {
  private static final String HEAD =
      """
      @SuppressWarnings("espalier") public class Bot {
      int n; static long limit;
      void go(long n) {} void go(double n) {}
      static Status level(long n) { return RUNNING; } static Status level(double n) { return SUCCESS; }
      static Node<Bot> sub(TreeBuilder<Bot> bt, long n) { return bt.succeed(); }
      static Node<Bot> sub(TreeBuilder<Bot> bt, double n) { return bt.fail(); }
      """;

  private static final String TREE =
      "@BehaviorTree static Node<Bot> tree(TreeBuilder<Bot> bt) { %s }";

  private static final String INFERRED =
      """
      interface Named {} class Motor {}
      class Servo extends Motor implements Named {} class Stepper extends Motor implements Named {}
      class Rover { Servo servo; Stepper stepper; boolean fine; void test(Object part) {} void test(%s part) {}
      @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) {
        return bt.action(r -> r.test(r.fine ? r.servo : r.stepper)); } }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return bt.action(r -> r.go(r.n)); | go(double), but to Java it is bots.Bot.go(long)",
        "return sub(bt, 1); | TreeBuilder, double), but to Java it is bots.Bot.sub("
      })
  void findsAWrongOverload(String body, String words) {
    assertMisread(TREE.formatted(body), words, "isAssignable[int, long]", types -> false);
  }

  @Test
  void findsAWrongOverloadThatTheProofHasFollowed() {
    Compilation planted =
        compile(
            "@Condition Status ok() { return level(n); }",
            "isAssignable[int, long]",
            types -> false);

    assertEquals(1, planted.errors().size());
    assertTrue(
        message(planted).matches("(?s)\\[Misread].*level\\(double\\).*level\\(long\\).*"),
        message(planted));
  }

  @Test
  void findsAWrongType() {
    assertMisread(
        TREE.formatted("return bt.condition(r -> r.n * limit > 0);"),
        "for int, but to Java it is long",
        "getPrimitiveType[LONG]",
        types -> types.getPrimitiveType(TypeKind.INT));
  }

  @Test
  void findsWhereJavaInfersMoreThanWeCan() {
    assertEquals(List.of("Misread"), ProgramBatch.of(INFERRED.formatted("Named")).codes(0));
    assertEquals(List.of(), ProgramBatch.of(INFERRED.formatted("Motor")).codes(0));
  }

  @Test
  void aRunThatTypesNothingRefusesWhatOnlyTheAuditCouldConfirm() {
    assertEquals(
        List.of("Unconfirmed"),
        ProgramBatch.of(INFERRED.formatted("Motor"), "-proc:only").codes(0));
    assertEquals(
        List.of(),
        ProgramBatch.of(
                INFERRED.formatted("Motor").replace("r.fine ? r.servo : r.stepper", "r.servo"),
                "-proc:only")
            .codes(0));
  }

  private static void assertMisread(
      String program, String words, String question, Function<Types, Object> lie) {
    assertEquals(List.of(), compile(program, "none", lie).errors());
    Compilation planted = compile(program, question, lie);

    assertTrue(
        message(planted).startsWith("[Misread]") && message(planted).contains(words),
        message(planted));
    assertEquals(2, planted.errors().get(0).line());
  }

  private static String message(Compilation compilation) {
    return compilation.errors().get(0).text();
  }

  private static Compilation compile(String program, String question, Function<Types, Object> lie) {
    OneLinePrograms batch = new OneLinePrograms(Map.of("bots.Bot", HEAD));
    batch.programs.put(0, Map.of("bots.Bot", program));
    Processor real = new EspalierProcessor();
    return batch.compile(
        proxy(
            Processor.class,
            (proxy, method, arguments) ->
                method.getName().equals("init")
                    ? method.invoke(
                        real, lying((ProcessingEnvironment) arguments[0], question, lie))
                    : method.invoke(real, arguments)));
  }

  private static ProcessingEnvironment lying(
      ProcessingEnvironment real, String question, Function<Types, Object> lie) {
    Types types =
        proxy(
            Types.class,
            (proxy, method, arguments) ->
                question.equals(method.getName() + Arrays.toString(arguments))
                    ? lie.apply(real.getTypeUtils())
                    : method.invoke(real.getTypeUtils(), arguments));
    return APIWrappers.wrap(real, Map.of("getTypeUtils", types));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(AuditTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
