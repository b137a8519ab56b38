package dev.espalier.matrix;

import java.nio.file.Path;

/** The JDKs that install-tools unpacks. */
enum Jdk {
  JDK_8("jdk8"),
  JDK_17("jdk17/lib/jvm"),
  JDK_25("jdk25/lib/jvm");

  /** Short runs end sooner without the optimizing compiler. */
  static final String QUICK = "-XX:TieredStopAtLevel=1";

  final Path home;

  Jdk(String folder) {
    home = Scratch.TOOLS.resolve(folder);
  }

  Command tool(String name, Object... arguments) {
    return new Command(home.resolve("bin").resolve(name)).with(arguments);
  }

  Command java(Object... arguments) {
    return tool("java", arguments);
  }

  Command javac(Object... arguments) {
    return tool("javac", "-J" + QUICK).with(arguments);
  }
}
