package dev.espalier.tools.internal.draw;

import dev.espalier.compiler.KindInfo;
import dev.espalier.runtime.Outline;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A node as every format shows it.
 *
 * @param caption its name, with its arguments
 * @param kind empty if the name says it already
 */
record Box(
    int number, String caption, String kind, String source, boolean isTest, List<Box> children) {

  static Box of(Outline tree, int node) {
    String detail = tree.detail(node);
    return new Box(
        node,
        tree.name(node) + (detail.isEmpty() ? "" : "(" + detail + ")"),
        tree.kind(node).equals(tree.name(node)) ? "" : tree.kind(node),
        tree.source(node),
        KindInfo.of(tree.kind(node)).isTest(),
        IntStream.of(tree.children(node)).mapToObj(child -> of(tree, child)).toList());
  }

  /** This box and all beneath it, each before its children. */
  Stream<Box> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Box::all));
  }

  /** The caption, above the kind if there is one. */
  Stream<String> lines() {
    return kind.isEmpty() ? Stream.of(caption) : Stream.of(caption, kind);
  }
}
