/**
 * Sums up everything that one tick of a subtree can do, in one pass from the leaves to the root.
 * What is summed is up to an {@link dev.espalier.compiler.internal.summary.Algebra}: costs, or
 * facts about a guard or a resource. Every leaf is free to return anything. A summary may include
 * runs that cannot happen, and never leaves out one that can.
 */
package dev.espalier.compiler.internal.summary;
