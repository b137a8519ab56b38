package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.model.Origin;
import java.util.IdentityHashMap;
import java.util.Optional;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Remembers the syntax behind each origin, so that the model need not. */
public final class Anchors {
  /**
   * What a message can be attached to.
   *
   * @param owner the declaration around the syntax
   */
  public record Anchor(Element owner, @Nullable Tree tree, @Nullable SourceFile file) {}

  private final IdentityHashMap<Origin, Anchor> anchors = new IdentityHashMap<>();

  Origin origin(Tree tree, SourceFile file, Element owner) {
    Origin origin = file.origin(tree);
    // javac would point at the parenthesis of a call, and a reader looks for its name.
    Tree focus = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    anchors.put(origin, new Anchor(owner, focus, file));
    return origin;
  }

  /** Has messages about a place outside Java source appear at a declaration. */
  public Origin attach(Origin origin, Element owner) {
    anchors.put(origin, new Anchor(owner, null, null));
    return origin;
  }

  public Optional<Anchor> of(Origin origin) {
    return Optional.ofNullable(anchors.get(origin));
  }
}
