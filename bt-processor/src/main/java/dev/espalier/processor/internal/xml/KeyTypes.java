package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.Hints;
import dev.espalier.compiler.internal.keys.KeyFlow;
import dev.espalier.compiler.internal.keys.KeyUsage;
import dev.espalier.compiler.internal.keys.Sort;
import dev.espalier.compiler.internal.keys.Variable;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.xml.Content.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key its Java type. That is the type of the robot's field, or else of a port that takes
 * the key itself, or else one that holds all that scripts write, and suits the readers if it can.
 */
final class KeyTypes {
  private record Demand(TypeMirror type, boolean isExact, String reason) {}

  final Contents contents;
  private final PortTypes types;
  private final KeyUsage usage;
  private final Map<XmlNode, NodeCall> calls;
  private final Hints hints;
  private final Map<Variable, Demand> demands = new LinkedHashMap<>();
  private final Map<Variable, List<TypeMirror>> groups = new HashMap<>();
  private final Map<Variable, TypeMirror> fixed = new HashMap<>();

  KeyTypes(
      PortTypes types,
      KeyUsage usage,
      KeyFlow flow,
      Enums enums,
      Map<XmlNode, NodeCall> calls,
      Map<Variable, KeyField> fields) {
    this.types = types;
    this.usage = usage;
    this.calls = calls;
    hints = new Hints(usage);
    for (Variable variable : usage.events().keySet()) {
      KeyField field = fields.get(variable);
      Demand demand =
          field == null
              ? strongestDemand(variable)
              : new Demand(field.valueType(), true, "the robot's field \"" + field.element() + '"');
      if (demand == null) {
        continue;
      }
      demands.put(variable, demand);
      // Anything that a script writes can be read as text.
      if (demand.isExact || !types.isText(demand.type) || !isScripted(variable)) {
        groups.computeIfAbsent(hints.leader(variable), key -> new ArrayList<>()).add(demand.type);
      }
    }
    Map<Variable, Content> given = new HashMap<>();
    for (Variable variable : usage.events().keySet()) {
      boolean isWrittenOutside = flow.isGiven(variable) || !isScripted(variable);
      if (usage.constant(variable).isEmpty() && (isExact(variable) || isWrittenOutside)) {
        TypeMirror type = demanded(variable).orElseGet(() -> suggested(variable));
        Content content = Content.of(type, types);
        fixed.put(variable, type);
        boolean keepsPrinting = isWrittenOutside || isWrittenByPort(variable);
        given.put(
            variable,
            keepsPrinting ? content : content.without(Trait.PRINTS_WHOLE, Trait.PRINTS_REAL));
      }
    }
    contents = new Contents(types, usage, flow, enums, given, this::declared);
  }

  TypeMirror of(Variable variable) {
    TypeMirror type = fixed.get(variable);
    return type != null ? type : inferred(variable, contents.of(variable));
  }

  /** Whether Java has declared the key's type, so that a reader must take all of its values. */
  boolean isExact(Variable variable) {
    Demand demand = demands.get(variable);
    return demand != null && demand.isExact;
  }

  /** Why the key has its type. */
  String reason(Variable variable) {
    Demand demand = demands.get(variable);
    return demand != null && types.same(demand.type, of(variable))
        ? demand.reason
        : "its use in scripts and built-in nodes";
  }

  private @Nullable Demand strongestDemand(Variable variable) {
    return events(variable)
        .flatMap(event -> demand(event).stream())
        .reduce((earlier, demand) -> outweighs(demand, earlier) ? demand : earlier)
        .orElse(null);
  }

  private Optional<Demand> demand(KeyUsage.Event event) {
    String port = event.use.port();
    String reason =
        "the port \"" + port + "\" of " + event.node.id() + " at " + event.node.origin();
    NodeCall call = calls.get(event.node);
    for (NodeCall.Argument argument :
        call == null ? List.<NodeCall.Argument>of() : call.arguments()) {
      if (argument.key() != null && argument.port().equals(port)) {
        boolean isKey = argument.parameter().role() == Parameter.Role.KEY;
        return argument
            .parameter()
            .valueType(types)
            .map(type -> new Demand(isKey ? type : types.stored(type), isKey, reason));
      }
    }
    return Optional.empty();
  }

  /** A key parameter fixes the type; among readers, the narrowest type serves them all. */
  private boolean outweighs(Demand demand, Demand earlier) {
    if (earlier.isExact || demand.isExact) {
      return !earlier.isExact;
    }
    return !types.fits(earlier.type, demand.type)
        && (types.fits(demand.type, earlier.type) || types.isText(earlier.type));
  }

  private Optional<TypeMirror> demanded(Variable variable) {
    return Optional.ofNullable(demands.get(variable)).map(Demand::type);
  }

  /** Whether a literal, a script or a built-in node gives it a value. */
  private boolean isScripted(Variable variable) {
    return variable.initial().isPresent()
        || events(variable).anyMatch(event -> event.use.writes() && !isCustomPort(event));
  }

  private boolean isWrittenByPort(Variable variable) {
    return events(variable).anyMatch(event -> event.use.writes() && isCustomPort(event));
  }

  private boolean isCustomPort(KeyUsage.Event event) {
    return event.isPort() && calls.containsKey(event.node);
  }

  private Stream<KeyUsage.Event> events(Variable variable) {
    return usage.of(variable).stream();
  }

  /** BehaviorTree.CPP gives an entry the type of the first port that names it. */
  private Optional<TypeMirror> declared(Variable variable) {
    if (fixed.containsKey(variable)) {
      return Optional.of(fixed.get(variable));
    }
    return events(variable)
        .filter(event -> event.isPort() && event.value == null)
        .filter(event -> !event.use.port().matches("key|entry") || isCustomPort(event))
        .findFirst()
        .flatMap(this::portType);
  }

  private Optional<TypeMirror> portType(KeyUsage.Event event) {
    Builtin builtin = usage.builtins().get(event.node);
    return builtin == null
        ? demand(event).map(Demand::type)
        : Optional.of(types.of(Hints.declared(builtin, event.use.port())));
  }

  private TypeMirror inferred(Variable variable, Content content) {
    Optional<TypeMirror> reader = demanded(variable);
    TypeMirror preferred = reader.orElseGet(() -> suggested(variable));
    boolean isComputedText =
        content.isText() && content.has(Trait.COMPUTED_TEXT) && reader.isPresent();
    if (!(types.isPlain(preferred) || isComputedText)
        || content.has(Trait.OBJECT)
        || content.equals(Content.NOTHING)) {
      return preferred;
    } else if (!content.isNumeric()) {
      return types.string();
    }
    List<TypeElement> enums = content.commonEnums();
    if (!enums.isEmpty()) {
      return types.asEnum(preferred).filter(enums::contains).orElse(enums.get(0)).asType();
    }
    TypeMirror number = preferred.getKind().isPrimitive() ? preferred : suggested(variable);
    if (holds(number, content)) {
      return number;
    }
    boolean isTruth = content.has(Trait.TRUTH) && !content.has(Trait.NOT_0_OR_1);
    return types.of(content.has(Trait.FRACTION) ? Sort.REAL : isTruth ? Sort.BOOLEAN : Sort.LONG);
  }

  /**
   * A key that began as a whole number takes no fraction in BehaviorTree.CPP either. A literal one
   * is left to clash with its reader.
   */
  private static boolean holds(TypeMirror type, Content content) {
    return switch (type.getKind()) {
      case BOOLEAN -> !content.has(Trait.NOT_0_OR_1);
      case INT, LONG ->
          !content.has(Trait.FRACTION)
              || !content.has(Trait.PRINTS_REAL)
              || content.has(Trait.WRITTEN_FRACTION);
      default -> type.getKind().isPrimitive();
    };
  }

  /** The type of the other keys of its group, or else what its use in scripts suggests. */
  private TypeMirror suggested(Variable variable) {
    Optional<Sort> items = hints.items(variable);
    if (items.isPresent()) {
      return types.workspace.types().getArrayType(types.item(items.get()));
    }
    Sort sort = hints.sort(variable);
    for (TypeMirror type : groups.getOrDefault(hints.leader(variable), List.of())) {
      if (!type.getKind().isPrimitive()) {
        return type;
      }
      Sort number = PortTypes.isReal(type) ? Sort.REAL : Sort.INT;
      sort = sort.join(PortTypes.isBoolean(type) ? Sort.BOOLEAN : number);
    }
    return types.of(sort);
  }
}
