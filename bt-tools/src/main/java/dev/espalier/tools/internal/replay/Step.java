package dev.espalier.tools.internal.replay;

import java.util.List;

/**
 * A run of ticks that all did the same, or a halt between ticks.
 *
 * @param id counts the steps; a step that has grown is given again under its id
 * @param time in seconds since the first tick that was read
 * @param between whether it came after {@code tick} rather than in it
 * @param events as in the recording
 * @param running the nodes that are running afterwards
 * @param thrown the first throwable as text, or empty
 */
public record Step(
    long id,
    long tick,
    long lastTick,
    double time,
    double lastTime,
    boolean between,
    String events,
    List<Integer> running,
    List<Cause> causes,
    String thrown) {

  /**
   * Why some nodes were halted.
   *
   * @param node the subject of the text, or -1 if the text has its own
   */
  public record Cause(int node, String text, List<Integer> halted) {}
}
