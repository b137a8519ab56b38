package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.Tree;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** What javac has made of the source of one top-level class. */
public interface Attribution {
  TypeElement type();

  Optional<Element> elementOf(Tree tree);

  Optional<TypeMirror> typeOf(Tree tree);
}
