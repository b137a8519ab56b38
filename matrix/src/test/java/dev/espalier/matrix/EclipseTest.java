package dev.espalier.matrix;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Eclipse's compiler, which VS Code runs too, agrees with javac. */
class EclipseTest {
  private static final Path ROBOTS = Scratch.CHECKOUT.resolve("bt-processor/src/test/robots");

  @ParameterizedTest
  @EnumSource(names = {"JDK_17", "JDK_25"})
  void generatesTheSameCode(Jdk jdk) throws IOException {
    Path library = Scratch.folder("library");
    Release.javac(jdk, library, library)
        .with("--release", 17, Scratch.files(ROBOTS.resolve("library"), ".java"))
        .succeeds();
    Path examples = Scratch.CHECKOUT.resolve("examples/src/main");
    String libraries = Scratch.path(library, examples.resolve("resources"));
    List<Object> sources =
        List.of(Scratch.files(ROBOTS.resolve("team"), ".java"), Scratch.files(examples, ".java"));
    Path byJavac = Scratch.folder("javac");
    Path byEclipse = Scratch.folder("eclipse");

    Release.javac(jdk, byJavac, libraries).with(sources).succeeds();
    String warnings = eclipse(jdk, byEclipse, libraries).with(sources).succeeds();

    assertTrue(Files.exists(byEclipse.resolve("dev/espalier/examples/rover/RoverMission.java")));
    assertFalse(warnings.contains(" in " + byEclipse), warnings);
    assertEquals("", new Command("diff", "-r", "-x", "*.class", byJavac, byEclipse).succeeds());
  }

  @ParameterizedTest
  @EnumSource(names = {"JDK_17", "JDK_25"})
  void reportsTheSameErrors(Jdk jdk) throws IOException {
    Project project = Project.copyOf("mistakes");
    Path none = Scratch.folder("none");
    String byJavac =
        Release.javac(jdk, Scratch.folder("javac"), none).with(project.javaFiles()).fails();
    String byEclipse =
        eclipse(jdk, Scratch.folder("eclipse"), none).with(project.javaFiles()).fails();
    List<String> lines = Files.readAllLines(project.resolve("Mistakes.java"));
    Set<String> marked =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains("// ["))
            .mapToObj(i -> (i + 1) + " " + lines.get(i).replaceAll(".*// ", ""))
            .collect(Collectors.toCollection(TreeSet::new));

    Set<String> messages =
        messages("java:(?<line>\\d+): (?:error|warning): (?<code>\\[[A-Z]\\w+]) ", byJavac);

    assertEquals(
        marked,
        messages.stream()
            .map(message -> message.replaceAll("].*", "]"))
            .collect(Collectors.toCollection(TreeSet::new)),
        byJavac);
    assertEquals(
        messages,
        messages("(?<code>\\[[A-Z]\\w+]) Mistakes.java:(?<line>\\d+):\\d+: ", byEclipse),
        byEclipse);
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, ''", "UTF-8, '\uFEFF'"})
  void readsFilesInTheProjectsEncoding(String encoding, String mark) throws IOException {
    Source example = Manual.firstExample();
    Project project = Project.create();
    Path file = project.resolve(example.simpleName() + ".java");
    String text =
        example
            .text()
            .replace(".condition(", ".action(any -> System.out.println(\"Süd €\")).condition(");
    Files.writeString(file, mark + text.replace("\n", "\r\n"), Charset.forName(encoding));
    Path out = project.resolve("out");

    eclipse(Jdk.JDK_17, Files.createDirectories(out), out)
        .with("-encoding", encoding, file)
        .succeeds();

    assertTrue(
        Jdk.JDK_17
            .java("-cp", Scratch.path(out, Release.runtime()), example.qualifiedName())
            .succeeds()
            .startsWith("Süd €\n"));
  }

  @Test
  void refusesAChoiceThatOnlyJavacCouldConfirm() throws IOException {
    Project project =
        Project.create()
            .write(
                "Rover.java",
                """
                import dev.espalier.annotations.*;
                import dev.espalier.dsl.*;
                class Rover {
                  String name;
                  StringBuilder draft;
                  void say(Object text) {}
                  void say(CharSequence text) {}
                  @BehaviorTree static Node<Rover> tree(TreeBuilder<Rover> bt) {
                    return bt.action(r -> r.say(r.name != null ? r.name : r.draft));
                  }
                }
                """);
    Path out = Scratch.folder("eclipse");

    String output = eclipse(Jdk.JDK_17, out, out).with(project.javaFiles()).fails();

    assertTrue(output.contains("[Unconfirmed] Rover.java:9:"), output);
  }

  @Test
  void aJvmWithoutTheJdksParserGetsOneMessage() throws IOException {
    Project project = Project.create().add(Manual.firstExample());
    Path out = Scratch.folder("eclipse");

    String output =
        eclipse(Jdk.JDK_17, out, out)
            .env("JDK_JAVA_OPTIONS", "--limit-modules java.se")
            .with(project.javaFiles())
            .fails();

    assertEquals(1, output.split("\\[NoSource]", -1).length - 1, output);
    assertTrue(output.contains("fix: run the compiler on a full JDK"), output);
    assertFalse(output.contains("Exception"), output);
  }

  /** Each as its line, its code, what it says and its fix. */
  private static Set<String> messages(String start, String output) {
    Matcher message = Pattern.compile(start + "(?<text>.*)(?s:.*?)(?<fix>fix: .*)").matcher(output);
    Set<String> messages = new TreeSet<>();
    while (message.find()) {
      messages.add(
          Stream.of("line", "code", "text", "fix")
              .map(message::group)
              .collect(Collectors.joining(" ")));
    }
    return messages;
  }

  private static Command eclipse(Jdk jdk, Path output, Object libraries) throws IOException {
    return jdk.java(Jdk.QUICK, "-jar", Release.classPath("org.eclipse.jdt:ecj:3.46.100"), "-17")
        .with("-d", output, "-s", output, "-cp", Scratch.path(Release.runtime(), libraries))
        // After the class path, which would otherwise replace it.
        .with("-processorpath", Release.processor());
  }
}
