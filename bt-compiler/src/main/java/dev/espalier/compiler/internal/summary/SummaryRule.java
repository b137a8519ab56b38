package dev.espalier.compiler.internal.summary;

/** Tells what a kind of node can do in a tick. It may allow too much, never too little. */
public interface SummaryRule {
  <V> Summary<V> summarize(SummaryBuilder<V> node);
}
