package dev.espalier.processor.diagnostics;

import dev.espalier.annotations.Condition;
import dev.espalier.dsl.Node;
import dev.espalier.dsl.TreeBuilder;
import dev.espalier.runtime.Status;

/** Reaches the programs under test as a class file, as if from a jar. */
public class Library {
  public static <T> Node<T> idle(TreeBuilder<T> bt) {
    return bt.succeed();
  }

  public static Status answer() {
    return Status.SUCCESS;
  }

  @Condition
  public Status isReady() {
    return Status.SUCCESS;
  }
}
