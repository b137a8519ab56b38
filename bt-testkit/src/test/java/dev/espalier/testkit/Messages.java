package dev.espalier.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

final class Messages {
  private Messages() {}

  /** Compares without the line numbers of the fixtures. */
  static void assertMatches(String expected, String actual) {
    assertEquals(expected, actual.replaceAll("\\.(java|xml):\\d+", ".$1:N"));
  }
}
