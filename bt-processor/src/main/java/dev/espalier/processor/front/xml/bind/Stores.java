package dev.espalier.processor.front.xml.bind;

import com.palantir.javapoet.TypeName;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.front.xml.read.XmlNames;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.model.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects the fields of one generated class. Their names have an underscore, and the lowering's do
 * not.
 */
public final class Stores {
  /** They are all made in the constructor, which holds 64 KB of code. */
  private static final int MAX_WEIGHT = 10_000;

  private final List<Store> all = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private final Map<String, Integer> accessors = new HashMap<>(Map.of("Class", 1));
  private int weight;

  public List<Store> all() {
    return List.copyOf(all);
  }

  public Expr add(Store store, Origin use) {
    weight += 2;
    store.initializer().walk(part -> weight++);
    if (weight > MAX_WEIGHT) {
      throw Problem.TREE_TOO_LARGE.reject(
          use,
          "This tree has more keys, lists and node states than a constructor can make (about 2,500).");
    }
    all.add(store);
    return Expr.ref(store);
  }

  Expr add(
      String stem,
      String role,
      TypeName type,
      Expr initializer,
      Store.OnReset onReset,
      Origin use) {
    return add(new Store(name(stem, role), type, initializer, onReset, null, null), use);
  }

  public String name(String stem, String role) {
    return XmlNames.unique(XmlNames.camel(stem) + "_" + role, names);
  }

  String accessorStem(String key) {
    return XmlNames.unique(XmlNames.capitalized(XmlNames.camel(key)), accessors);
  }
}
