package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Annotations;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;

/** Reads the annotations that only XML needs. */
public final class XmlAnnotations {

  static final String NODE_ID = "NodeId";
  static final String NODE_STATE = "NodeState";
  static final String PORT = "Port";

  private XmlAnnotations() {}

  /** The annotation of ours with this simple name, on this very element. */
  public static Optional<AnnotationMirror> on(Element element, String name) {
    return Annotations.find(element, Library.ANNOTATIONS + "." + name);
  }

  static boolean isConverter(Element method) {
    return on(method, "Converter").isPresent();
  }
}
