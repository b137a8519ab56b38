package dev.espalier.processor.internal.xml;

import static dev.espalier.compiler.internal.model.Store.OnReset.CLEAR;
import static dev.espalier.compiler.internal.model.Store.OnReset.KEEP;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Gives each key its place. */
final class Cells {
  private final PortTypes types;
  private final Stores stores;
  private final Literals literals;
  private final KeyUsage usage;

  private final Map<Variable, Cell> cells = new HashMap<>();

  Cells(Literals literals, KeyUsage usage) {
    this.literals = literals;
    this.usage = usage;
    types = literals.types();
    stores = literals.stores();
  }

  /**
   * Declares every key.
   *
   * @param inputs the keys that the application writes; null if the keys get no accessors
   */
  void declare(KeyTypes keyTypes, Map<Variable, KeyField> fields, @Nullable List<String> inputs) {
    for (Variable variable : usage.events().keySet()) {
      if (usage.constant(variable).isEmpty()) {
        cells.put(variable, declare(variable, keyTypes.of(variable), fields.get(variable), inputs));
      }
    }
  }

  /** The cell of a key that is not a constant. */
  Cell of(XmlNode node, String key) {
    return Objects.requireNonNull(cells.get(usage.variable(node, key)), key);
  }

  /** A key that only one node knows. */
  Cell own(String name, TypeMirror type, @Nullable Expr initial) {
    Expr key = addKey(name, type, initial, CLEAR, null, null);
    return new Cell(name, types.stored(type), null, () -> key);
  }

  private Cell declare(
      Variable variable, TypeMirror type, @Nullable KeyField field, @Nullable List<String> inputs) {
    Origin at = usage.of(variable).get(0).node.origin();
    String name = variable.name();
    types.destination.requireAccess(type, () -> at);
    TypeName valueType = types.destination.name(types.stored(type));

    if (field != null) {
      Expr value = field.value().expr();
      if (types.isKey(field.value().type())) {
        return new Cell(name, type, null, () -> value);
      }
      Store.Mirror mirror =
          new Store.Mirror(value, types.destination.name(type), valueType, field.isFinal());
      return new Cell(name, type, value, () -> addKey(name, type, null, KEEP, mirror, null));
    }
    Expr initial =
        variable
            .initial()
            .filter(text -> !text.isBlank() || types.isText(type))
            .map(text -> literals.of(text, type, "The key \"" + name + '"', at).expr())
            .orElse(null);
    boolean isOpen = inputs != null && variable.isRoot();
    boolean isInput = inputs != null && isOpen && inputs.contains(name);
    Store.Accessors accessors =
        isInput || (isOpen && stores.hasRoomForAccessors())
            ? new Store.Accessors(stores.accessorStem(name), valueType)
            : null;

    Expr key = addKey(name, type, initial, isInput ? KEEP : CLEAR, null, accessors);
    return new Cell(name, type, null, () -> key);
  }

  private Expr addKey(
      String name,
      TypeMirror type,
      @Nullable Expr initial,
      Store.OnReset onReset,
      Store.@Nullable Mirror mirror,
      Store.@Nullable Accessors accessors) {
    TypeName keyType = types.keyFor(type);
    Expr label = Expr.literal(ScriptParser.quoted(name));
    Expr make = new Expr.New(keyType, initial == null ? List.of(label) : List.of(label, initial));
    return stores.add(
        new Store(stores.name(name, "key"), keyType, make, onReset, mirror, accessors));
  }
}
