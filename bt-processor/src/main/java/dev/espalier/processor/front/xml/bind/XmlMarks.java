package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.model.Library;
import dev.espalier.processor.resolve.Marks;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;

/** Reads the annotations that only XML needs. */
public final class XmlMarks {
  static final String CONVERTER = "Converter";
  static final String NODE_ID = "NodeId";
  static final String NODE_STATE = "NodeState";
  static final String PORT = "Port";

  private XmlMarks() {}

  /** The annotation of ours with this simple name, on this very element. */
  public static Optional<AnnotationMirror> on(Element element, String name) {
    return Marks.find(element, Library.ANNOTATIONS + "." + name);
  }
}
