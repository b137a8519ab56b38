package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.xml.XmlNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the fields of one generated class. Unlike the lowering's, each has an underscore. */
final class Stores {
  /** Three methods for each key would overflow a class file. */
  private static final int MAX_WITH_ACCESSORS = 2_500;

  private final List<Store> all = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private final Map<String, Integer> accessors = new HashMap<>(Map.of("Class", 1));

  List<Store> all() {
    return List.copyOf(all);
  }

  Expr add(Store store) {
    all.add(store);
    return Expr.ref(store);
  }

  Expr add(String stem, String role, TypeName type, Expr initializer, Store.OnReset onReset) {
    return add(new Store(name(stem, role), type, initializer, onReset, null, null));
  }

  Expr addNew(String stem, String role, TypeName type, Store.OnReset onReset) {
    return add(stem, role, type, new Expr.New(type, List.of()), onReset);
  }

  String name(String stem, String role) {
    return XmlNames.unique(XmlNames.camel(stem) + "_" + role, names);
  }

  boolean hasRoomForAccessors() {
    return accessors.size() <= MAX_WITH_ACCESSORS;
  }

  String accessorStem(String key) {
    return XmlNames.unique(XmlNames.capitalized(XmlNames.camel(key)), accessors);
  }
}
