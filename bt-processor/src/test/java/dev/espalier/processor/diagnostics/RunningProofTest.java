package dev.espalier.processor.diagnostics;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RunningProofTest {
  private static final String MAY_RUN = "ConditionMayRun";
  private static final String NOT_PROVED = "ConditionNotProved";

  private static String condition(String body) {
    return "Status last; Status poll() { return last; } @Condition Status ok() { " + body + " }";
  }

  @TestFactory
  Stream<DynamicTest> followsLocalsAndControlFlow() {
    return new Cases()
        .quiet(
            condition("return dev.espalier.runtime.Status.SUCCESS;"),
            condition("Status s = RUNNING; s = isSafe() ? SUCCESS : FAILURE; return s;"),
            condition("var s = RUNNING; if (isSafe()) s = SUCCESS; else s = FAILURE; return (s);"),
            condition("Status s = poll(); return s == RUNNING ? FAILURE : s;"),
            condition(
                "Status s = poll(); if (s != SUCCESS && s != FAILURE) throw new IllegalStateException(); return s;"),
            condition(
                "Status s = poll(); if (RUNNING.equals(s) || battery < 0) return FAILURE; return s;"),
            condition("Status s; while ((s = poll()) == RUNNING) {} return s;"),
            condition(
                "Status s = poll(); switch (s) { case RUNNING: return FAILURE; default: return s; }"),
            condition(
                "Status s = poll(); return switch (s) { case SUCCESS, FAILURE -> s; case RUNNING -> { yield FAILURE; } };"),
            condition(
                "Status s = RUNNING; switch (battery) { case 1: s = SUCCESS; break; default: s = FAILURE; } return s;"),
            condition("Status s = RUNNING; do { s = SUCCESS; } while (battery > 0); return s;"),
            condition(
                "Status s = RUNNING; while (true) { if (isSafe()) { s = SUCCESS; break; } } return s;"),
            condition("Status s = SUCCESS; try { return s; } finally { s = RUNNING; }"),
            condition("Status s = RUNNING; try { battery(); } finally { s = FAILURE; } return s;")
                + " void battery() {}",
            condition(
                "java.util.function.Supplier<Status> later = () -> { return RUNNING; }; return SUCCESS;"),
            condition("if (DEBUG) return RUNNING; return SUCCESS;")
                + " static final boolean DEBUG = false;")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> findsRunningOnEveryPath() {
    return new Cases()
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("Status s = RUNNING; if (isSafe()) s = SUCCESS; return s;"),
            "\"ok\"")
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status a = SUCCESS; Status b = SUCCESS; for (int i = 0; i < 3; i++) { a = b; b = RUNNING; } return a;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = SUCCESS; outer: for (;;) { for (;;) { s = RUNNING; if (isSafe()) break outer; s = FAILURE; } } return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = SUCCESS; for (int i = 0; i < 2; i++) { s = RUNNING; if (isSafe()) continue; s = FAILURE; } return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = SUCCESS; switch (battery) { case 1: s = RUNNING; case 2: return s; default: return FAILURE; }"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = RUNNING; switch (battery) { case 1 -> s = SUCCESS; case 2 -> s = FAILURE; } return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "return switch (mode) { case AUTO -> SUCCESS; case MANUAL -> { yield RUNNING; } };"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = SUCCESS; try { s = RUNNING; poll(); s = FAILURE; } catch (RuntimeException e) { return s; } return SUCCESS;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("try { return SUCCESS; } finally { if (isSafe()) return RUNNING; }"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = SUCCESS; for (;;) { try { break; } finally { s = RUNNING; } } return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition(
                "Status s = RUNNING; boolean b = isSafe() && (s = SUCCESS) != null; return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("Status s = RUNNING; assert (s = SUCCESS) != null; return s;"))
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("Status s = SUCCESS; String.valueOf(s = RUNNING); return s;"))
        .gets(MAY_RUN, "RUNNING", condition("Object o = RUNNING; return (Status) o;"))
        .gets(MAY_RUN, "RUNNING", condition("Status SUCCESS = RUNNING; return SUCCESS;"))
        .gets(
            NOT_PROVED,
            "poll(); if",
            condition("Status s = poll(); if (s == RUNNING && isSafe()) return FAILURE; return s;"),
            "can be overridden")
        .gets(
            NOT_PROVED,
            "last; return s",
            condition("Status s = SUCCESS; if (s != RUNNING) s = last; return s;"),
            "\"last\"")
        .gets(
            NOT_PROVED,
            "last; }",
            "Status last; @Condition Status ok() { { Status last = SUCCESS; } return last; }")
        .gets(NOT_PROVED, "last : FAILURE", condition("return last != RUNNING ? last : FAILURE;"))
        .gets(NOT_PROVED, "[0]", condition("return Status.values()[0];"))
        .gets(
            NOT_PROVED,
            "s : ",
            condition("for (Status s : Status.values()) { return s; } return FAILURE;"))
        .gets(NOT_PROVED, "s) {", "@Condition Status ok(Status s) { return s; }", "parameter")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> followsConstantsAndCalls() {
    return new Cases()
        .quiet(
            condition("return OK;")
                + " static final Status OK = Answers.YES; interface Answers { Status YES = Status.SUCCESS; }",
            condition("return of(isSafe());")
                + " private static Status of(boolean b) { return b ? SUCCESS : FAILURE; }",
            condition("return same(SUCCESS);") + " final Status same(Status s) { return s; }",
            condition("return decided(poll());")
                + " private Status decided(Status s) { return s == RUNNING ? FAILURE : s; }",
            condition("return even(4);")
                + " private Status even(int n) { return n == 0 ? SUCCESS : odd(n - 1); } private Status odd(int n) { return n == 0 ? FAILURE : even(n - 1); }",
            condition("var sensor = gps; return sensor.fix();")
                + " Gps gps; static final class Gps { Status fix() { return SUCCESS; } }",
            condition("return of(1);")
                + " static Status of(int n) { return SUCCESS; } static Status of(String s) { return RUNNING; }",
            condition("return other();") + " @Condition Status other() { return FAILURE; }")
        .gets(
            MAY_RUN, "BUSY; }", condition("return BUSY;") + " static final Status BUSY = RUNNING;")
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("return same(RUNNING);") + " static Status same(Status s) { return s; }")
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("return a(3);")
                + " private Status a(int n) { return n == 0 ? SUCCESS : b(n); } private Status b(int n) { return n == 2 ? RUNNING : a(n - 1); }")
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("return swap(SUCCESS, RUNNING, 1);")
                + " static Status swap(Status a, Status b, int n) { return n == 0 ? a : swap(b, a, n - 1); }")
        .gets(
            MAY_RUN,
            "RUNNING",
            condition("return of(\"\");")
                + " static Status of(int n) { return SUCCESS; } static Status of(String s) { return RUNNING; }")
        .gets(
            NOT_PROVED, "MAYBE; }", condition("return MAYBE;") + " static Status MAYBE = SUCCESS;")
        .gets(
            NOT_PROVED,
            "open(); }",
            condition("return open();") + " Status open() { return SUCCESS; }",
            "private, static or final")
        .gets(
            NOT_PROVED,
            ".answer",
            condition("return Library.answer();"),
            "not part of this compilation")
        .gets(
            NOT_PROVED,
            ".isReady",
            "Library library;\nreturn bt.condition(r -> r.library.isReady());",
            "return boolean")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> checksOverrides() {
    String base = "static class Base { @Condition Status ok() { return SUCCESS; } } ";
    String sensor = "interface Sensor { @Condition Status ok(); default void other() {} } ";
    return new Cases()
        .quiet(
            base
                + "static class Sub extends Base { Status ok() { return super.ok(); } Status ok(int overload) { return RUNNING; } }",
            base
                + "Base b = new Base() { Status ok() { return own(); } Status own() { return FAILURE; } };",
            sensor + "Sensor sensor = () -> SUCCESS;\nreturn bt.condition(r -> r.sensor.ok());")
        .gets(
            MAY_RUN,
            "RUNNING",
            base
                + "static class Mid extends Base {} static class Sub extends Mid { Status ok() { return RUNNING; } }")
        .gets(MAY_RUN, "RUNNING", base + "Base b = new Base() { Status ok() { return RUNNING; } };")
        .gets(MAY_RUN, "RUNNING", sensor + "Sensor sensor = () -> isSafe() ? SUCCESS : RUNNING;")
        .gets(
            MAY_RUN,
            "RUNNING",
            sensor + "void make() { Sensor local = () -> { return RUNNING; }; }")
        .gets(
            MAY_RUN,
            "RUNNING",
            base
                + "void make() { class Mid extends Base {} class Sub extends Mid { Status ok() { return RUNNING; } } }")
        .gets(
            MAY_RUN,
            "RUNNING",
            sensor + "enum Fake implements Sensor { A { public Status ok() { return RUNNING; } } }")
        .gets(
            MAY_RUN,
            "RUNNING",
            sensor
                + "static class Plain { public Status ok() { return RUNNING; } } static class Both extends Plain implements Sensor {}")
        .gets(
            MAY_RUN,
            "RUNNING",
            "static class Sub extends Library { public Status isReady() { return RUNNING; } }")
        .gets(
            NOT_PROVED,
            "SUCCESS; } };",
            base
                + "Base make(Status SUCCESS) { return new Base() { Status ok() { return SUCCESS; } }; }")
        .gets(
            MAY_RUN,
            "RUNNING",
            "@Condition Status ok() { return RUNNING; }\nreturn bt.sequence().condition(Rover::ok).condition(Rover::ok);")
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> takesNamesForWhatJavaDoes() {
    String checks = "static class Checks { static Status level() { return SUCCESS; } } ";
    String base = "static class Base { @Condition Status ok() { return SUCCESS; } } ";
    return new Cases()
        .gets(
            NOT_PROVED,
            ".level(); }",
            checks
                + condition(
                    "class Checks { static Status level() { return RUNNING; } } return Checks.level();"))
        .gets(
            NOT_PROVED,
            "level(); } }; } }",
            base
                + "static Status level() { return SUCCESS; } void make() { class Outer { Status level() { return RUNNING; } Base b = new Base() { Status ok() { return level(); } }; } }")
        .gets(
            NOT_PROVED,
            "of(1)",
            "static class Base { @Condition Status ok() { return SUCCESS; } Status of(int n) { return RUNNING; } } Base b = new Base() { Status ok() { return of(1); } Status of(long n) { return SUCCESS; } };")
        .gets(
            MAY_RUN,
            "RUNNING",
            "static class Top { Status raw() { return SUCCESS; } } static class Base extends Top { @Condition Status ok() { return SUCCESS; } Status raw() { return RUNNING; } } Base b = new Base() { Status ok() { return super.raw(); } };")
        .gets(
            MAY_RUN,
            "RUNNING",
            "final Status s = SUCCESS; "
                + condition("Status s = (s = RUNNING) != null ? s : s; return s;"))
        .tests();
  }

  @TestFactory
  Stream<DynamicTest> findsEveryImplementationOnceJavacHasTypedIt() {
    String sensor =
        "interface Sensor { @Condition Status ok(); } Status last; void use(Sensor s) {} ";
    return Stream.of(
            new Cases()
                .quiet(
                    sensor
                        + "static Status fine() { return FAILURE; } void make() { use(() -> SUCCESS); use(Rover::fine); }",
                    sensor
                        + "Object make() { java.util.function.Supplier<Status> other = () -> RUNNING; return other; }")
                .gets(MAY_RUN, "RUNNING", sensor + "void make() { use(() -> RUNNING); }"),
            new Cases()
                .gets(
                    MAY_RUN,
                    "RUNNING",
                    sensor
                        + "Object make() { return (Sensor & java.io.Serializable) () -> RUNNING; }"),
            new Cases()
                .gets(
                    MAY_RUN,
                    "RUNNING",
                    "void make() { interface Local { @Condition Status ok(); } Local local = () -> RUNNING; }"),
            new Cases()
                .gets(
                    NOT_PROVED,
                    "this::poll",
                    sensor + "Status poll() { return last; } Sensor s = this::poll;"),
            new Cases()
                .gets(
                    NOT_PROVED,
                    "record",
                    sensor + "void make() { record Fake(Status ok) implements Sensor {} }"),
            new Cases()
                .gets(
                    NOT_PROVED,
                    "class Both",
                    sensor
                        + "static class Plain { public Status ok() { return RUNNING; } } void make() { class Both extends Plain implements Sensor {} }"))
        .flatMap(Cases::tests);
  }
}
