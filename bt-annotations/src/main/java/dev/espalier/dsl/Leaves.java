package dev.espalier.dsl;

import java.util.concurrent.TimeUnit;

/**
 * The leaves, which can be written wherever a child can.
 *
 * @param <T> the robot
 * @param <R> what the call gives: a node, or the composite with one more child
 */
public interface Leaves<T, R> {
  /** Succeeds or fails with the test. */
  R condition(ConditionLeaf<? super T> test);

  /** A subtree that must be a pure test: it holds no action and can never return RUNNING. */
  R condition(Node<T> test);

  /** Calls the action. */
  R action(ActionLeaf<? super T> action);

  /**
   * Ticks another compiled {@code Behavior} as a long action. It is halted and reset with this
   * tree, and follows this tree's clock unless it was given one.
   */
  R behavior(Part<? super T, ?> behavior);

  /** Succeeds. */
  R succeed();

  /** Fails. */
  R fail();

  /** A long action that runs until the time has passed, then succeeds. */
  R sleep(double amount, TimeUnit unit);

  /** As {@link #sleep(double, TimeUnit)}, with the time read from the robot. */
  R sleep(Amount<? super T> amount, TimeUnit unit);

  /** Runs until the test is true, then succeeds. */
  R waitUntil(ConditionLeaf<? super T> test);

  /** A test that draws anew on every tick and succeeds with this probability, from 0 to 1. */
  R chance(double probability);
}
