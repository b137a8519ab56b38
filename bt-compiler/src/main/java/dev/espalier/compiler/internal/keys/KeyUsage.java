package dev.espalier.compiler.internal.keys;

import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Outcome;
import dev.espalier.compiler.internal.model.Traits;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.Macro;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every use of a key in a tree, in the order in which a first tick would come to them. */
public final class KeyUsage {
  /** What only the robot, or a guess at it, can tell. */
  public interface Robot {
    /** The uses of a node that is not built in, or of a subtree that no file has; else none. */
    Optional<List<Use>> uses(XmlNode node);

    /** What such a node without children can return. */
    Set<Outcome> outcomes(XmlNode node);

    /** What a name in a script stands for, if it is the same in all subtrees. */
    Optional<ScriptExpr> constant(String name);
  }

  /** One use. */
  public static final class Event {
    public final XmlNode node;
    public final Use use;
    public final Variable variable;

    /** What a script or a SetBlackboard writes. */
    public final @Nullable ScriptExpr value;

    /** Whether its script may run without it. */
    boolean isConditional;

    private final int position;

    /** The last position that cannot be reached without passing this one. */
    private int guardsUpTo;

    private Event(
        XmlNode node, Use use, Variable variable, @Nullable ScriptExpr value, int position) {
      this.node = node;
      this.use = use;
      this.variable = variable;
      this.value = value;
      this.position = position;
      guardsUpTo = position;
    }

    public boolean is(Use.Access access) {
      return use.access() == access;
    }

    /** Whether a port makes it, and no script. */
    public boolean isPort() {
      return !use.port().startsWith("_")
          && !(node.builtin().isPresent() && KeyNames.SCRIPT_PORTS.contains(use.port()));
    }
  }

  public final KeyNames names;
  final Robot robot;

  private final Map<XmlNode, Map<String, List<ScriptExpr>>> scripts = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> events = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> written = new HashMap<>();
  private final Set<Variable> created = new HashSet<>();
  private final Map<XmlNode, List<Event>> byNode = new HashMap<>();

  private final Map<XmlNode, Builtin> builtins = new LinkedHashMap<>();
  private int position;

  /** A bad script throws a {@link Rejection}. */
  public KeyUsage(XmlNode tree, Robot robot) {
    this.robot = robot;
    names = new KeyNames(tree);
    tree.children().forEach(this::visit);
    names.refuseChanges(written.keySet());
  }

  public Variable variable(XmlNode at, String key) {
    return names.variable(at, key);
  }

  /** Each variable that is used, with its uses. */
  public Map<Variable, List<Event>> events() {
    return Collections.unmodifiableMap(events);
  }

  /** A built-in node's literal for a port, also where a subtree was given it for a key. */
  public Optional<String> literal(XmlNode node, String port) {
    Optional<String> key = names.keyAt(node, port);
    return key.isPresent() ? constant(variable(node, key.get())) : node.attribute(port);
  }

  public List<Event> of(Variable variable) {
    return events.getOrDefault(variable, List.of());
  }

  /** The uses by one node, its conditions included. */
  public List<Event> at(XmlNode node) {
    return byNode.getOrDefault(node, List.of());
  }

  /** The literal that a variable stands for, if nothing ever changes it. */
  public Optional<String> constant(Variable variable) {
    return written.containsKey(variable) ? Optional.empty() : variable.initial();
  }

  /** The statements in an attribute of a node, if it has that one. */
  public Optional<List<ScriptExpr>> script(XmlNode node, String attribute) {
    return Optional.ofNullable(scripts.getOrDefault(node, Map.of()).get(attribute));
  }

  /** The constant or the key that a name in a script stands for. Anything else stays as it is. */
  public ScriptExpr resolve(XmlNode node, ScriptExpr script) {
    ScriptExpr meant =
        script instanceof ScriptExpr.Name name ? robot.constant(name.key()).orElse(name) : script;
    if (meant instanceof ScriptExpr.Name key) {
      Variable variable = variable(node, key.key());
      return constant(variable).flatMap(text -> variable.initialValue()).orElse(meant);
    }
    return meant;
  }

  /** The uses that can only throw, unless the application writes their keys; one for each key. */
  public List<Event> unwritten() {
    return events.values().stream()
        .flatMap(all -> all.stream().filter(this::isTooEarly).limit(1))
        .toList();
  }

  /** The error for such a use. With {@code hasInputs}, the application can set keys. */
  public Rejection refusal(Event event, boolean hasInputs) {
    Message message = hasInputs ? XmlMessages.UNSET_KEY_OR_INPUT : XmlMessages.UNSET_KEY;
    String fix =
        event.is(Use.Access.REPLACE) ? XmlMessages.CREATE_KEY_OR : XmlMessages.WRITE_KEY_OR;
    String name = event.variable.name();
    Optional<String> meant =
        Spelling.nearest(name, written.keySet().stream().map(Variable::name).toList());
    return XmlMessages.withFirstFix(
            meant.isPresent() ? XmlMessages.OTHER_KEY_OR + fix : fix,
            event.variable.isRoot() ? message : XmlMessages.UNSET_SUBTREE_KEY)
        .reject(event.node.origin(), event.node.id(), event.use.key(), name, meant.orElse(""));
  }

  /** Whether a use can only throw, unless the application writes its key. */
  public boolean isTooEarly(Event event) {
    if (event.variable.initial().isPresent()) {
      return false;
    }
    List<Event> writes = written.getOrDefault(event.variable, List.of());
    return switch (event.use.access()) {
      case READ ->
          writes.isEmpty()
              || (writes.get(0).position > event.position
                  && writes.get(writes.size() - 1).position <= event.guardsUpTo);
      // A subtree may be written for more keys than each of its users passes.
      case AWAIT -> writes.isEmpty() && event.variable.isRoot();
      case REPLACE -> !created.contains(event.variable);
      default -> false;
    };
  }

  /** The nodes that are built in, and that no method replaces. */
  public Map<XmlNode, Builtin> builtins() {
    return Collections.unmodifiableMap(builtins);
  }

  Map<XmlNode, Map<String, List<ScriptExpr>>> scripts() {
    return scripts;
  }

  /** Gives the reads that have surely been made when the node succeeds. */
  private List<Event> visit(XmlNode node) {
    List<Event> sure = new ArrayList<>();
    XmlNode.PRECONDITIONS.forEach(attribute -> addScript(node, attribute, new ArrayList<>()));
    Optional<List<Use>> custom = robot.uses(node);
    Builtin builtin = custom.isPresent() ? null : node.builtin().orElse(null);
    if (builtin != null) {
      builtins.put(node, builtin);
      KeyNames.SCRIPT_PORTS.forEach(port -> addScript(node, port, sure));
    }
    List<Use> uses = builtin == null ? custom.orElse(List.of()) : uses(builtin, node);
    boolean copies = builtin != null && builtin.macro() == Macro.SET_BLACKBOARD;
    for (Use use : uses.stream().sorted(Comparator.comparing(Use::access)).toList()) {
      sure.add(add(node, use, copies && use.writes() ? copied(node) : null, true));
    }
    Optional<Traits> traits = Optional.ofNullable(builtin).flatMap(Builtin::traits);
    boolean needsAll =
        node.isSubtree()
            || traits.filter(own -> own.isPlainChain() && own.isSequence()).isPresent();
    for (XmlNode child : node.children()) {
      List<Event> reads = visit(child);
      if (needsAll) {
        sure.addAll(reads);
      }
    }
    sure.forEach(event -> event.guardsUpTo = position);
    XmlNode.POSTCONDITIONS.forEach(attribute -> addScript(node, attribute, new ArrayList<>()));
    return XmlNode.PRECONDITIONS.stream().anyMatch(node.attributes()::containsKey)
        ? List.of()
        : sure;
  }

  private List<Use> uses(Builtin builtin, XmlNode node) {
    return builtin.ports().stream()
        .flatMap(port -> names.keyAt(node, port).map(key -> Use.of(builtin, port, key)).stream())
        .filter(use -> use.access() != Use.Access.CLEAR || names.isOwn(node, use.key()))
        .toList();
  }

  private ScriptExpr copied(XmlNode setBlackboard) {
    return names
        .keyAt(setBlackboard, "value")
        .<ScriptExpr>map(ScriptExpr.Name::new)
        .orElse(new ScriptExpr.Constant(setBlackboard.attribute("value").orElse("")));
  }

  private void addScript(XmlNode node, String attribute, List<Event> sure) {
    String source = names.source(node, attribute).orElse(null);
    if (source != null) {
      List<ScriptExpr> statements = ScriptParser.parse(source, node.origin());
      scripts.computeIfAbsent(node, key -> new LinkedHashMap<>()).put(attribute, statements);
      List<Event> reads = new ArrayList<>();
      statements.forEach(statement -> addUses(node, attribute, statement, reads, false));
      reads.forEach(event -> event.guardsUpTo = position);
      sure.addAll(reads);
    }
  }

  private void addUses(
      XmlNode node, String attribute, ScriptExpr script, List<Event> sure, boolean isConditional) {
    List<ScriptExpr> operands = script.operands();
    boolean branches =
        script instanceof ScriptExpr.Choice
            || (Set.of("&&", "||").contains(script.operator()) && !operands.get(1).assigns());
    for (int i = 0; i < operands.size(); i++) {
      addUses(node, attribute, operands.get(i), sure, isConditional || (branches && i > 0));
    }
    if (script instanceof ScriptExpr.Assignment store) {
      Use.Access access = store.creates() ? Use.Access.WRITE : Use.Access.REPLACE;
      Use use = new Use(store.key(), access, attribute, Use.ALWAYS);
      add(node, use, store.value(), store.creates()).isConditional = isConditional;
    } else if (script instanceof ScriptExpr.Name name
        && robot.constant(name.key()).orElse(name) instanceof ScriptExpr.Name key) {
      Event read = add(node, new Use(key.key(), Use.Access.READ, attribute), null, false);
      read.isConditional = isConditional;
      if (!isConditional) {
        sure.add(read);
      }
    }
  }

  private Event add(XmlNode node, Use use, @Nullable ScriptExpr value, boolean creates) {
    Event event = new Event(node, use, variable(node, use.key()), value, ++position);
    byNode.computeIfAbsent(node, key -> new ArrayList<>()).add(event);
    events.computeIfAbsent(event.variable, key -> new ArrayList<>()).add(event);
    if (use.writes()) {
      written.computeIfAbsent(event.variable, key -> new ArrayList<>()).add(event);
    }
    if (creates) {
      created.add(event.variable);
    }
    return event;
  }
}
