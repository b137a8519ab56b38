package dev.espalier.examples.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuardTest {
  private final Castle castle = new Castle(1, 1);
  private final Guard guard = castle.guards.get(0);

  private static double[] positions(Castle castle) {
    return castle.guards.stream().mapToDouble(each -> each.position).toArray();
  }

  @Test
  void aGuardChasesAnIntruderAndStrikesOncePerSecond() {
    castle.intruder = 7;
    castle.play(1.5);
    assertEquals(4.5, guard.position, 1e-9);
    assertEquals(0, castle.blows);

    castle.play(4);
    assertEquals(6, guard.position, 0.2);
    assertEquals(4, castle.blows);
  }

  @Test
  void aGuardGoesBackToTheRoundsWhenTheIntruderIsGone() {
    castle.intruder = 7;
    castle.play(1.5);
    castle.intruder = 100;
    castle.play(1);

    assertEquals(3.5, guard.position, 1e-9);
  }

  @Test
  void aWoundedGuardRestsAtThePostAndThenFightsOn() {
    castle.intruder = 7;
    castle.play(2.5);
    guard.health = 10;
    castle.play(6);
    assertEquals(guard.post, guard.position);
    assertEquals(10, guard.health);
    assertEquals(1, castle.blows);

    castle.play(3);
    assertEquals(Guard.FULL_HEALTH, guard.health);
    assertEquals(2, castle.blows);
  }

  @Test
  void aHundredThousandGuardsEachMakeTheirOwnChoices() {
    var crowd = new Castle(100_000, 1);
    crowd.intruder = 1000.5;
    crowd.play(1);

    assertEquals(
        50_000, crowd.guards.stream().filter(each -> each.position < each.post).count(), 1_000);
    assertEquals(1, crowd.blows);
  }

  @Test
  void theSameSeedReplaysTheSameGame() {
    var games = List.of(new Castle(50, 7), new Castle(50, 7), new Castle(50, 1000));
    games.forEach(game -> game.play(30));

    assertArrayEquals(positions(games.get(0)), positions(games.get(1)));
    assertFalse(Arrays.equals(positions(games.get(0)), positions(games.get(2))));
  }
}
