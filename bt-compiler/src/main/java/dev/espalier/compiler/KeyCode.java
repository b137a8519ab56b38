package dev.espalier.compiler;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the code of an XML tree. A twin has no keys, as the leaves that write them do not run. */
final class KeyCode {
  private KeyCode() {}

  static boolean isXml(TreeNode node) {
    return !node.origin().file().endsWith(".java");
  }

  /** Whether a leaf is a test on keys, and no method of the user's. */
  static boolean isScript(TreeNode node) {
    return isXml(node) && node.detail() instanceof Leaf leaf && leaf.ports() == null;
  }

  /** An argument as the XML gives it: a key in braces or a literal. A node's state is nothing. */
  static Stream<Expr> port(Expr argument) {
    for (Expr part : argument.all().toList()) {
      if (part instanceof Expr.Ref ref && ref.symbol() instanceof Store store) {
        return keyName(store).map(name -> Expr.ref(new Symbol.Name("{" + name + "}"))).stream();
      } else if (part instanceof Expr.Literal) {
        return Stream.of(part);
      } else if (part instanceof Expr.Member member) {
        return Stream.of(
            member.target() instanceof Expr.TypeRef
                ? part
                : Expr.ref(new Symbol.Name("{" + member.name() + "}")));
      }
    }
    return Stream.of();
  }

  private static Optional<String> keyName(Store store) {
    return store.initializer() instanceof Expr.New key
            && !key.arguments().isEmpty()
            && key.arguments().get(0) instanceof Expr.Literal name
        ? Optional.of(String.valueOf(name.value()))
        : Optional.empty();
  }

  /** A time or count by the key that it is read from. */
  static Term amount(Expr amount) {
    String key = port(amount).map(port -> Term.of(port).text()).findFirst().orElse("");
    String code = key + stores(amount).stream().map(Store::name).toList();
    return new Term(key.replaceAll("[{}]", ""), key, List.of(), code);
  }

  /**
   * The flags that one element keeps for itself, as a Loop does to tell why it ended. They are part
   * of that node's meaning, so the twin keeps them.
   */
  static List<Store> privateFlags(Occurrence wholeTree) {
    Map<Store, Set<Origin>> users = new LinkedHashMap<>();
    Set<Store> others = new HashSet<>();
    for (Occurrence at : wholeTree.subtree()) {
      for (Expr code : at.node().expressions()) {
        for (Store store : stores(code)) {
          users.computeIfAbsent(store, key -> new HashSet<>()).add(at.node().origin());
          if (!flag(code).equals(Optional.of(store))) {
            others.add(store);
          }
        }
      }
    }
    users.entrySet().removeIf(use -> use.getValue().size() > 1 || others.contains(use.getKey()));
    return List.copyOf(users.keySet());
  }

  /** The flag that this code does no more than read or set to a constant. */
  static Optional<Store> flag(Expr code) {
    return code instanceof Expr.Call call
            && call.target() instanceof Expr.Ref ref
            && ref.symbol() instanceof Store store
            && store.type().equals(Library.STATUS.peerClass("BooleanKey"))
            && store.mirror() == null
            && store.accessors() == null
            && call.arguments().stream().allMatch(Expr.Literal.class::isInstance)
        ? Optional.of(store)
        : Optional.empty();
  }

  private static List<Store> stores(Expr code) {
    Stream<Symbol> symbols = code.all(Expr.Ref.class).map(Expr.Ref::symbol);
    return symbols.filter(Store.class::isInstance).map(Store.class::cast).toList();
  }
}
