package dev.espalier.tools.internal.draw;

import dev.espalier.runtime.Outline;

/** The ways to draw a tree. In each, the user's labels stay text. */
public enum Format {
  TEXT,
  MERMAID,
  DOT,
  SVG;

  /** The drawing, which ends in a line break. */
  public String draw(Outline tree) {
    Box root = Box.of(tree, tree.root());
    return switch (this) {
      case TEXT -> Listings.text(tree.title(), root);
      case MERMAID -> Listings.mermaid(root);
      case DOT -> Listings.dot(tree.title(), root);
      case SVG -> Svg.draw(tree.title(), root);
    };
  }
}
