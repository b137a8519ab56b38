package dev.espalier.matrix;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Ends the run's Gradle daemons, and then removes its files. */
public final class TearDown implements TestExecutionListener {
  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    try {
      BuildTool.stopDaemons();
      Scratch.cleanUp();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
