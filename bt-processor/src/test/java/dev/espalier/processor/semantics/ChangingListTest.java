package dev.espalier.processor.semantics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.annotations.Action;
import dev.espalier.runtime.Behavior;
import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A forEach over a list from which its own body, or the application, takes items. */
public class ChangingListTest {
  @SuppressWarnings("espalier")
  public static final class Robot {
    public final List<Integer> orders = new ArrayList<>();
    final List<Integer> delivered = new ArrayList<>();
    Function<Integer, Status> work;

    @Action
    public Status deliver(Integer order) {
      Status result = work.apply(order);
      if (result == Status.SUCCESS) {
        delivered.add(order);
      }
      return result;
    }
  }

  private static final Class<?> LOOP =
      TreeClasses.treeClass(
          Robot.class,
          "bt.forEach(r -> r.orders, order -> bt.action(r -> r.deliver(order))).withMemory()");

  private final Robot robot = new Robot();
  private final Behavior tree = TreeClasses.create(LOOP, robot);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anItemThatIsDoneMayBeRemoved(boolean andAnotherAdded) {
    robot.orders.addAll(List.of(1, 2, 3, 4));
    robot.work =
        order -> {
          robot.orders.remove(order);
          if (andAnotherAdded && order < 3) {
            robot.orders.add(order + 4);
          }
          return Status.SUCCESS;
        };

    assertEquals(Status.SUCCESS, finish());
    assertEquals(
        andAnotherAdded ? List.of(1, 2, 3, 4, 5, 6) : List.of(1, 2, 3, 4), robot.delivered);
  }

  @ParameterizedTest
  @CsvSource({
    "1 2 3,     3, 3 4,     1 2 3 4",
    "1 2 3,     3, 1 2,     1 2 3",
    "1 2 3,     3, '',      1 2 3",
    "1 2 3 4,   2, 1 4 5 6, 1 2 4 5 6",
    "1 2 3 4 5, 3, 3 4 5 6, 1 2 3 4 5 6",
    "1 2 3 4 5, 2, 1 4 5,   1 2 4 5"
  })
  void itemsMayGoAndComeInOneStep(String before, int at, String after, String delivered) {
    changeAt(at, before, after);

    assertEquals(Status.SUCCESS, finish());
    assertEquals(numbers(delivered), robot.delivered);
  }

  @Test
  void aShorterListOfOtherItemsThrowsEvenAfterTheLastItem() {
    changeAt(3, "1 2 3", "8 9");

    assertThrows(TickException.class, this::finish);
  }

  @Test
  void theListMayBeANewViewEachTime() {
    changeAt(1, "1 2 3", "2 3 4");

    finish(
        TreeClasses.tree(
            robot,
            "bt.forEach(r -> java.util.Collections.unmodifiableList(r.orders), order -> bt.action(r -> r.deliver(order)))"));

    assertEquals(List.of(1, 2, 3, 4), robot.delivered);
  }

  private void changeAt(int at, String before, String after) {
    robot.orders.addAll(numbers(before));
    robot.work =
        order -> {
          if (order == at) {
            robot.orders.clear();
            robot.orders.addAll(numbers(after));
          }
          return Status.SUCCESS;
        };
  }

  private static List<Integer> numbers(String text) {
    return new Scanner(text).tokens().map(Integer::valueOf).toList();
  }

  @Test
  void equalItemsThatLeaveThePlaceInDoubtThrow() {
    robot.orders.addAll(List.of(7, 7, 7));
    robot.work = order -> robot.orders.remove(order) ? Status.SUCCESS : Status.FAILURE;

    String message = assertThrows(TickException.class, this::finish).getMessage();

    assertTrue(
        message.contains("forEach at Holder.java") && message.contains("from 3 to 2"), message);
  }

  @Test
  void whateverIsRemovedEachItemThatStaysIsDoneOnceOrTheTickThrows() {
    SplittableRandom random = new SplittableRandom(1);
    Runnable meddle =
        () -> {
          while (!robot.orders.isEmpty() && random.nextInt(5) == 0) {
            robot.orders.remove(random.nextInt(robot.orders.size()));
          }
        };
    robot.work =
        order -> {
          meddle.run();
          return Status.values()[random.nextInt(3)];
        };
    int finished = 0;
    for (int run = 0; run < 5000; run++) {
      tree.reset();
      robot.delivered.clear();
      robot.orders.clear();
      IntStream.range(0, 12).forEach(robot.orders::add);
      try {
        do {
          meddle.run();
        } while (tree.tick() != Status.SUCCESS);
      } catch (TickException lost) {
        continue;
      }
      finished++;
      assertTrue(
          robot.delivered.containsAll(robot.orders), robot.delivered + " of " + robot.orders);
      assertEquals(robot.delivered.stream().sorted().distinct().toList(), robot.delivered);
    }
    assertTrue(finished > 4000, finished + " runs kept their place");
  }

  private Status finish() {
    return finish(tree);
  }

  private static Status finish(Behavior tree) {
    Status status = Status.RUNNING;
    while (status == Status.RUNNING) {
      status = tree.tick();
    }
    return status;
  }
}
