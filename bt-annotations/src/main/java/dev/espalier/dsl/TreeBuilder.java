package dev.espalier.dsl;

import java.util.List;

/**
 * Describes a tree. Parentheses carry the nesting, and every call gives a new value. A composite's
 * label names it in the generated code and in messages.
 *
 * @param <T> the robot
 */
public interface TreeBuilder<T> extends Decorators<T>, Leaves<T, Node<T>> {
  /** Runs its children in order until one fails. It resumes at a running child. */
  Composite<T> sequence();

  /** As {@link #sequence()}, with a label. */
  Composite<T> sequence(String label);

  /** Tries its children in order until one succeeds. It resumes at a running child. */
  Composite<T> fallback();

  /** As {@link #fallback()}, with a label. */
  Composite<T> fallback(String label);

  /**
   * A sequence that begins at its first child on every tick, and halts a later child that loses its
   * turn.
   */
  Composite<T> reactiveSequence();

  /** As {@link #reactiveSequence()}, with a label. */
  Composite<T> reactiveSequence(String label);

  /**
   * A fallback that begins at its first child on every tick, and halts a later child that loses its
   * turn.
   */
  Composite<T> reactiveFallback();

  /** As {@link #reactiveFallback()}, with a label. */
  Composite<T> reactiveFallback(String label);

  /** A sequence in which a child that begins and succeeds in one call takes up the tick. */
  Composite<T> asyncSequence();

  /** As {@link #asyncSequence()}, with a label. */
  Composite<T> asyncSequence(String label);

  /** A fallback in which a child that begins and fails in one call takes up the tick. */
  Composite<T> asyncFallback();

  /** As {@link #asyncFallback()}, with a label. */
  Composite<T> asyncFallback(String label);

  /** An async sequence that keeps its position after a failure or a halt. */
  Composite<T> sequenceWithMemory();

  /** As {@link #sequenceWithMemory()}, with a label. */
  Composite<T> sequenceWithMemory(String label);

  /** A sequence whose order is drawn anew for each activation. */
  Composite<T> randomSequence();

  /** As {@link #randomSequence()}, with a label. */
  Composite<T> randomSequence(String label);

  /** A fallback whose order is drawn anew for each activation. */
  Composite<T> randomFallback();

  /** As {@link #randomFallback()}, with a label. */
  Composite<T> randomFallback(String label);

  /** A sequence that ticks its earlier children again while a later one runs, as in Navigation2. */
  Composite<T> pipelineSequence();

  /** As {@link #pipelineSequence()}, with a label. */
  Composite<T> pipelineSequence(String label);

  /**
   * Ticks every child on every tick; fails with any, and succeeds when none is running, as in
   * Navigation2.
   */
  Composite<T> nonblockingSequence();

  /** As {@link #nonblockingSequence()}, with a label. */
  Composite<T> nonblockingSequence(String label);

  /**
   * Of two or three children, the first chooses between the others once. With no third, a failed
   * test fails.
   */
  Composite<T> ifThenElse();

  /** As {@link #ifThenElse()}, with a label. */
  Composite<T> ifThenElse(String label);

  /** Of two or three children, the first chooses between the others on every tick. */
  Composite<T> whileDoElse();

  /** As {@link #whileDoElse()}, with a label. */
  Composite<T> whileDoElse(String label);

  /** Chooses, on every tick, the first branch whose test holds. A failure never falls through. */
  Priorities<T> priorities();

  /** As {@link #priorities()}, with a label. */
  Priorities<T> priorities(String label);

  /** Draws one of its options by their weights, each time that it starts. */
  Weighted<T> weighted();

  /** As {@link #weighted()}, with a label. */
  Weighted<T> weighted(String label);

  /**
   * Runs all children together; succeeds when all have, and fails with the first that does. A
   * finished child stays finished.
   */
  Composite<T> parallel();

  /** As {@link #parallel()}, with a label. */
  Composite<T> parallel(String label);

  /**
   * Runs all children together until this many have succeeded or failed, or success is out of
   * reach.
   */
  Composite<T> parallel(int successes, int failures);

  /** As {@link #parallel(int, int)}, with a label. */
  Composite<T> parallel(int successes, int failures, String label);

  /** Runs all children to their end, then fails if at least this many failed. */
  Composite<T> parallelAll(int failures);

  /** As {@link #parallelAll(int)}, with a label. */
  Composite<T> parallelAll(int failures, String label);

  /** Runs all children together and ends with the first result. */
  Composite<T> race();

  /** As {@link #race()}, with a label. */
  Composite<T> race(String label);

  /**
   * Runs all children together and ends with its first child, whose result it returns. The other
   * results are ignored.
   */
  Composite<T> deadline();

  /** As {@link #deadline()}, with a label. */
  Composite<T> deadline(String label);

  /**
   * Ticks every child on every tick, finished ones too; fails with any, and succeeds when all
   * succeed in one tick.
   */
  Composite<T> reactiveParallel();

  /** As {@link #reactiveParallel()}, with a label. */
  Composite<T> reactiveParallel(String label);

  /**
   * A sequence of all children but the last. If it fails, the last child runs and then the node
   * fails.
   */
  Composite<T> tryCatch();

  /** As {@link #tryCatch()}, with a label. */
  Composite<T> tryCatch(String label);

  /**
   * A tryCatch that also gives its last child one tick when it is halted, unless the cause is a
   * throw.
   */
  Composite<T> tryCatchOnHalt();

  /** As {@link #tryCatchOnHalt()}, with a label. */
  Composite<T> tryCatchOnHalt(String label);

  /**
   * Of two children, runs the first; after a failure runs the second and tries again, at most this
   * often.
   */
  Composite<T> recovery(int retries);

  /** As {@link #recovery(int)}, with a label. */
  Composite<T> recovery(int retries, String label);

  /** A fallback that begins with the child after the one that last succeeded, and wraps around. */
  Composite<T> roundRobin();

  /** As {@link #roundRobin()}, with a label. */
  Composite<T> roundRobin(String label);

  /**
   * Navigation2's default RoundRobin: it fails once its last child has ended, even with a success.
   */
  Composite<T> roundRobinNoWrap();

  /** As {@link #roundRobinNoWrap()}, with a label. */
  Composite<T> roundRobinNoWrap(String label);

  /** A control node of your own: a {@code @Control} method that takes {@code Children}. */
  <C> Composite<T> control(ControlCall<T, C> control);

  /** A control node of your own, with state for each occurrence. */
  <C, S> Composite<T> control(ControlCall.WithState<T, C, S> control);

  /** Chooses a branch once per activation. */
  When<T> when(ConditionLeaf<? super T> test);

  /**
   * Chooses a branch by an enum value on every tick, and first halts another branch that is
   * running.
   */
  <E extends Enum<E>> Switch<T, E> switchOn(Part<? super T, E> value);

  /**
   * Runs the body for each item in turn, until it fails. The list is read anew for each item, and
   * items may be removed meanwhile. An item that begins and ends in one call takes up the tick.
   */
  <E> ForEach<T> forEach(Part<? super T, List<? extends E>> items, LoopBody<T, E> body);

  /** As {@link #forEach}, for the indexes from 0 up to a length, such as an array's. */
  ForEach<T> forEachIndex(Count<? super T> length, LoopBody<T, Integer> body);

  /**
   * The main tree of a BehaviorTree.CPP file, as a subtree. It shares keys through the robot's
   * fields.
   */
  Node<T> xml(String file);

  /**
   * As {@link #xml(String)}, for the tree with this ID, and with further files or folders of
   * subtrees.
   */
  Node<T> xml(String file, String tree, String... with);

  /** A subtree that is written for a part of the robot, or for one of its interfaces. */
  <P> Node<T> on(Part<? super T, ? extends P> part, Subtree<P> subtree);
}
