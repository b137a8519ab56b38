package dev.espalier.processor.front.xml;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Library;
import dev.espalier.processor.model.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Has a tree check, when it is constructed, that its XML is still what it was compiled from. */
final class Freshness {
  private static final ClassName XML_SOURCES = Library.FAULTS.peerClass("XmlSources");

  /** A file by its paths as a resource and in the project; either may be empty. */
  record Source(String resource, String inProject, long checksum) {}

  private Freshness() {}

  static List<Store> check(ClassName tree, Collection<Source> sources) {
    if (sources.isEmpty()) {
      return List.of();
    }
    List<Expr> arguments =
        new ArrayList<>(List.of(new Expr.Member(new Expr.TypeRef(tree), "class")));
    for (Source source : sources) {
      arguments.add(Expr.literal(source.resource));
      arguments.add(Expr.literal(source.inProject));
      arguments.add(Expr.literal(Long.toHexString(source.checksum)));
    }
    Expr files = new Expr.New(XML_SOURCES, List.copyOf(arguments));
    Store shared = new Store("xml_sources", XML_SOURCES, files, true, null, null);
    return List.of(
        shared,
        Store.of("xml_current", TypeName.BOOLEAN, Expr.call(Expr.ref(shared), "requireCurrent")));
  }
}
