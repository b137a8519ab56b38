package dev.espalier.testkit;

import static dev.espalier.runtime.Status.FAILURE;
import static dev.espalier.runtime.Status.RUNNING;
import static dev.espalier.testkit.Messages.assertMatches;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.testkit.fixtures.CartLayers;
import dev.espalier.testkit.fixtures.CartStartFirst;
import dev.espalier.testkit.fixtures.CartValues;
import dev.espalier.testkit.fixtures.StubRobotShow;
import java.util.List;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class CoverageTest {
  private final Coverage coverage = Coverage.of(CartLayers.class);

  @Test
  void itListsTheNodesAndPreemptionsThatNoTestReached() {
    Twin cart = coverage.twin().setTrue("isSafe").setFalse("isLow");
    cart.tick();
    cart.setFalse("isSafe").tick();

    assertMatches(
        """
        Tests of CartLayers reached 8 of 9 nodes and 1 of 4 pre-emptions.
          Never ticked:
            dock (Cart.java:N)
          Never seen:
            parallel "haul" (Cart.java:N) halts drive (Cart.java:N)
            parallel "haul" (Cart.java:N) halts scan (Cart.java:N)
            sequence "recharge" (Cart.java:N) halts parallel "haul" (Cart.java:N)""",
        assertThrows(AssertionError.class, coverage::assertComplete).getMessage());
  }

  @Test
  void aSubtreesTwinCountsForTheWholeTree() {
    coverage.twin("haul").set("scan", FAILURE).tick();

    assertEquals(4, coverage.missedNodes().size());
    assertEquals(3, coverage.missedPreemptions().size());
    assertEquals(2, coverage.except("haul", "scan").missedPreemptions().size());
  }

  @Test
  void aHaltFromOutsideIsNoPreemption() {
    Twin cart = coverage.twin().setTrue("isSafe").setFalse("isLow");
    cart.tick();
    cart.halt();

    assertEquals(4, coverage.missedPreemptions().size());
  }

  @Test
  void explorationReachesAllThatIsListedUnderEitherHandover() {
    for (var tree :
        List.of(CartLayers.class, CartStartFirst.class, CartValues.class, StubRobotShow.class)) {
      Coverage all = Coverage.of(tree);
      all.twin().explore().maxRuns(500).samples(500).check(tick -> {});
      all.assertComplete();
    }
  }

  /** Run only by the test below. */
  static class Suite {
    @RegisterExtension static final Coverage COVERAGE = Coverage.of(CartLayers.class).required();

    @Test
    void safety() {
      COVERAGE.twin().setFalse("isSafe").tick().assertStatus(FAILURE);
    }

    @Test
    @Disabled
    void switchedOff() {}

    @Nested
    class Layers {
      @Test
      void haul() {
        COVERAGE.twin("haul").tick().assertStatus(RUNNING);
      }
    }
  }

  private static long failures(DiscoverySelector tests) {
    var summary = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(LauncherDiscoveryRequestBuilder.request().selectors(tests).build(), summary);
    assertTrue(summary.getSummary().getTestsSucceededCount() > 0);
    return summary.getSummary().getTotalFailureCount();
  }

  @Test
  void requiredCoverageFailsAWholeRunButNotASingleTest() {
    assertEquals(0, failures(DiscoverySelectors.selectMethod(Suite.class, "safety")));
    assertEquals(1, failures(DiscoverySelectors.selectClass(Suite.class)));
  }
}
