package dev.espalier.dsl;

/**
 * A finished piece of a tree. It is a value: each place that uses it gets state of its own.
 *
 * @param <T> the robot
 */
public interface Node<T> {}
