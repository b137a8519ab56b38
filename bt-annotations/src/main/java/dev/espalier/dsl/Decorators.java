package dev.espalier.dsl;

import java.util.concurrent.TimeUnit;

/** The decorators. They are written before their child, and stack outermost first. */
public interface Decorators<T> {
  /** Swaps success and failure. */
  Decorator<T> invert();

  /** Turns failure into success. */
  Decorator<T> forceSuccess();

  /** Turns success into failure. */
  Decorator<T> forceFailure();

  /** Restarts the child on the next tick after each success, until it fails. */
  Decorator<T> untilFailure();

  /**
   * Runs the child until it has succeeded this often; a failure ends it. A round that begins and
   * ends in one call takes up the tick.
   */
  Decorator<T> repeat(int times);

  /** As {@link #repeat(int)}, with the count read from the robot when the node starts. */
  Decorator<T> repeat(Count<? super T> times);

  /** As {@link #repeat(int)}, without a limit. */
  Decorator<T> repeatForever();

  /**
   * Runs the child until it succeeds, at most this often in all. An attempt that begins and ends in
   * one call takes up the tick.
   */
  Decorator<T> retry(int attempts);

  /** As {@link #retry(int)}, with the count read from the robot when the node starts. */
  Decorator<T> retry(Count<? super T> attempts);

  /** As {@link #retry(int)}, without a limit. */
  Decorator<T> retryForever();

  /**
   * Once the time has passed, halts the child and fails without ticking it. A constant that is
   * written as 0 is no limit. A job that has ended gives its result, if no action would follow it.
   */
  Decorator<T> timeout(double amount, TimeUnit unit);

  /**
   * As {@link #timeout(double, TimeUnit)}, with the time read from the robot. Here 0 is over at
   * once.
   */
  Decorator<T> timeout(Amount<? super T> amount, TimeUnit unit);

  /** Runs without ticking the child until the time has passed. */
  Decorator<T> delay(double amount, TimeUnit unit);

  /** As {@link #delay(double, TimeUnit)}, with the time read from the robot. */
  Decorator<T> delay(Amount<? super T> amount, TimeUnit unit);

  /**
   * For this long after each success of the child, fails without ticking it. The timer outlasts
   * halts.
   */
  Decorator<T> cooldown(double amount, TimeUnit unit);

  /**
   * As {@link #cooldown(double, TimeUnit)}, with the time read from the robot whenever the child
   * starts.
   */
  Decorator<T> cooldown(Amount<? super T> amount, TimeUnit unit);

  /**
   * Starts the child at most this often per second, and returns RUNNING while it waits for its
   * turn. The timer outlasts halts.
   */
  Decorator<T> rateLimit(double hertz);

  /**
   * Starts the child at most this often per second, and in between repeats its last result, so that
   * later siblings carry on. If the last start gave no result, because it was halted, it waits as
   * {@link #rateLimit} does.
   */
  Decorator<T> throttle(double hertz);

  /**
   * Acts as the child until that first succeeds or fails. Ever after it is skipped, until a reset.
   */
  Decorator<T> runOnce();

  /** As {@link #runOnce}, but ever after it repeats the child's result. */
  Decorator<T> oneShot();

  /**
   * Calls an instant action when the child's activation ends, by a result, a halt or a throw, after
   * the child's own hooks. Its result is ignored.
   */
  Decorator<T> onEnd(ActionLeaf<? super T> action);

  /**
   * Fails if the child's tick throws this, and halts only what runs below it. Any other throw halts
   * the whole tree.
   */
  Decorator<T> failOn(Class<? extends Throwable> type);

  /** Before each tick of the child: if the test is true, halts the child and succeeds. */
  Decorator<T> until(ConditionLeaf<? super T> test);

  /** A decorator of your own: a {@code @Control} method that takes a {@code Child}. */
  <C> Decorator<T> decorator(ControlCall<T, C> control);

  /** A decorator of your own, with state for each occurrence. */
  <C, S> Decorator<T> decorator(ControlCall.WithState<T, C, S> control);
}
