package dev.espalier.processor.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.espalier.processor.harness.Compilation;
import dev.espalier.processor.harness.Javac;
import dev.espalier.processor.harness.Message;
import java.util.List;
import javax.tools.Diagnostic;

/**
 * Compiles many small programs in one run of javac, each in a package of its own, and sorts the
 * messages by program.
 */
public record ProgramBatch(Compilation compilation) {
  static final String IMPORTS =
      "import static dev.espalier.runtime.Status.*; import static java.util.concurrent.TimeUnit.*; import dev.espalier.annotations.*; "
          + "import dev.espalier.dsl.*; import dev.espalier.runtime.*; import java.nio.file.*; import java.util.*; import java.util.concurrent.*; ";

  /** Each program is the text of Rover.java after its first line, which holds the imports. */
  public static ProgramBatch of(List<String> programs, String... options) {
    Javac javac = new Javac().options(options);
    for (int i = 0; i < programs.size(); i++) {
      javac.source("p" + i + ".Rover", "package p" + i + "; " + IMPORTS + "\n" + programs.get(i));
    }
    return new ProgramBatch(javac.compile());
  }

  public static ProgramBatch of(String program, String... options) {
    return of(List.of(program), options);
  }

  /** Lines count from 1 in the program's own text, and javac's indentation is taken off. */
  public List<Message> messages(int program) {
    return compilation.messages().stream()
        .filter(one -> one.kind() != Diagnostic.Kind.NOTE)
        .filter(one -> one.file().isEmpty() || one.file().matches("(.*/)?p" + program + "/.*"))
        .map(
            one ->
                new Message(
                    one.kind(),
                    one.text().replace("\n  ", "\n").replace("\n  ", "\n"),
                    one.file(),
                    one.line() - 1,
                    one.column(),
                    one.file().endsWith("/Rover.java") ? one.rest() : ""))
        .toList();
  }

  public List<String> codes(int program) {
    return messages(program).stream().map(Message::code).toList();
  }

  /** The one message of a program. */
  public Message only(int program) {
    List<Message> messages = messages(program);
    assertEquals(1, messages.size(), messages::toString);
    return messages.get(0);
  }

  public String generated(int program, String file) {
    return compilation.generated("p" + program + "/" + file);
  }

  public Class<?> load(int program, String name) {
    return compilation.load("p" + program + "." + name);
  }
}
