package dev.espalier.processor.front.xml.keys;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.finding.Spelling;
import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.PortText;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.front.xml.script.ScriptParser;
import dev.espalier.processor.model.Outcome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every use of a key in an outline, in the order in which a first tick would come to them. */
public final class Usage {
  /** What only the robot, or a guess at it, can tell. */
  public interface Robot {
    /**
     * The uses of a node that is not built in, or of a subtree that no file has; for others, none.
     */
    Optional<List<Use>> uses(Outline node);

    /** What such a node without children can return. */
    Set<Outcome> outcomes(Outline node);

    /** What a name in a script stands for, if it is the same in all subtrees. */
    default Optional<Script> constant(String name) {
      return Optional.empty();
    }
  }

  /** One use. */
  public static final class Event {
    public final Outline node;
    public final Use use;
    public final Variable variable;

    /** What a script or a SetBlackboard writes. */
    public final @Nullable Script value;

    /** Whether its script may run without it. */
    boolean isConditional;

    private final int position;

    /** The last position that cannot be reached without passing this one. */
    private int guardsUpTo;

    private Event(Outline node, Use use, Variable variable, @Nullable Script value, int position) {
      this.node = node;
      this.use = use;
      this.variable = variable;
      this.value = value;
      this.position = position;
      guardsUpTo = position;
    }

    /** Whether a port makes it, and no script. */
    public boolean isPort() {
      return !use.port().startsWith("_")
          && !(node.builtin().isPresent() && SCRIPT_PORTS.contains(use.port()));
    }
  }

  private static final List<String> SCRIPT_PORTS = List.of("code", "if");

  /** The ports whose text is the name of a key. One in braces is the key that holds the name. */
  private static final List<String> NAME_PORTS = List.of("output_key", "key");

  final Robot robot;
  private final Map<Outline, Board> boards = new HashMap<>();
  private final Map<Outline, Map<String, List<Script>>> scripts = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> events = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> written = new HashMap<>();
  private final Set<Variable> created = new HashSet<>();
  private final Map<Outline, List<Event>> byNode = new HashMap<>();
  private final Map<Variable, Outline> fixed = new LinkedHashMap<>();
  private final Map<Outline, Builtin> builtins = new LinkedHashMap<>();
  private int position;

  /** A bad script throws a {@link Rejection}. */
  public Usage(Outline tree, Robot robot) {
    this.robot = robot;
    Board root = new Board();
    boards.put(tree, root);
    tree.children().forEach(top -> visit(top, root));
    fixed.forEach(
        (variable, node) -> {
          if (written.containsKey(variable)) {
            throw notFixed(node, variable.name());
          }
        });
  }

  public Variable variable(Outline at, String key) {
    return Objects.requireNonNull(boards.get(at)).variable(key);
  }

  /** Each variable that is used, with its uses. */
  public Map<Variable, List<Event>> events() {
    return Collections.unmodifiableMap(events);
  }

  /** The uses by one node, its conditions included. */
  public List<Event> at(Outline node) {
    return byNode.getOrDefault(node, List.of());
  }

  /** The key that a port of a built-in node names. Some ports take it without braces too. */
  public Optional<String> keyAt(Outline node, String port) {
    String value = node.attribute(port).orElse("");
    Optional<String> key = PortText.key(port, value);
    if (value.isBlank() || SCRIPT_PORTS.contains(port)) {
      return Optional.empty();
    } else if (NAME_PORTS.contains(port) || port.equals("entry")) {
      return key.map(name -> port.equals("entry") ? name : given(node, name).orElse(name))
          .or(() -> Optional.of(value.strip()));
    }
    return key;
  }

  /** Whether a node names its key in braces, where BehaviorTree.CPP would look for a name. */
  public boolean namesKeyInBraces(Event event) {
    String port = event.use.port();
    return builtins.containsKey(event.node)
        && NAME_PORTS.contains(port)
        && PortText.key(port, event.node.attribute(port).orElse(""))
            .filter(key -> variable(event.node, key).initial().isEmpty())
            .isPresent();
  }

  /** Whether a key belongs to the node's own subtree. No other can be unset. */
  public boolean isOwn(Outline node, String key) {
    return !key.startsWith("@") && variable(node, key).owner.equals(boards.get(node));
  }

  /** The text of a script, also where a subtree was given it for a key. */
  public Optional<String> source(Outline node, String attribute) {
    return node.attribute(attribute)
        .map(
            text ->
                PortText.key(attribute, text)
                    .filter(
                        key -> SCRIPT_PORTS.contains(attribute) && !key.matches(".*[\\s=<>!].*"))
                    .map(key -> given(node, key).orElseThrow(() -> notFixed(node, key)))
                    .orElse(text));
  }

  /** The literal that a subtree was given for a key, which then must not change. */
  private Optional<String> given(Outline node, String key) {
    Variable variable = variable(node, key);
    variable.initial().ifPresent(text -> fixed.putIfAbsent(variable, node));
    return variable.initial();
  }

  private static Rejection notFixed(Outline node, String key) {
    return Problem.BAD_PORT.reject(
        node.origin(),
        node.id() + " takes a script or a name from the key \"" + key + "\", which can change.",
        "write it as a literal, here or where the subtree is used.");
  }

  /** The literal that a variable stands for, if nothing ever changes it. */
  public Optional<String> constant(Variable variable) {
    return written.containsKey(variable) ? Optional.empty() : variable.initial();
  }

  /** The statements in an attribute of a node, if it has that one. */
  public Optional<List<Script>> script(Outline node, String attribute) {
    return Optional.ofNullable(scripts.getOrDefault(node, Map.of()).get(attribute));
  }

  /** A name in a script as a constant, or else as the name of a key. */
  public Script resolve(Outline node, Script.Name name) {
    Script meant = robot.constant(name.key()).orElse(name);
    if (meant instanceof Script.Name key) {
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

  /** The error for such a use. The advice is for a key of the main tree. */
  public Rejection refusal(Event event, String advice) {
    String name = event.variable.name();
    List<String> others = written.keySet().stream().map(Variable::name).toList();
    return Problem.UNSET_KEY.reject(
        event.node.origin(),
        event.node.id(),
        event.use.key(),
        Spelling.nearest(name, others)
                .map(other -> "did you mean \"" + other + "\"? If not, ")
                .orElse("")
            + (event.use.access() == Use.Access.REPLACE
                ? "create it with :=, or "
                : "write it earlier, or ")
            + (event.variable.isRoot()
                ? advice
                : "pass it to the subtree: " + name + "=\"{..}\" or _autoremap=\"true\"."));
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
  public Map<Outline, Builtin> builtins() {
    return Collections.unmodifiableMap(builtins);
  }

  Map<Outline, Map<String, List<Script>>> scripts() {
    return scripts;
  }

  /** Gives the reads that have surely been made when the node succeeds. */
  private List<Event> visit(Outline node, Board board) {
    boards.put(node, board);
    List<Event> sure = new ArrayList<>();
    Outline.PRECONDITIONS.forEach(attribute -> note(node, attribute, new ArrayList<>()));
    Optional<List<Use>> custom = robot.uses(node);
    Builtin builtin = custom.isPresent() ? null : node.builtin().orElse(null);
    if (builtin != null) {
      builtins.put(node, builtin);
      SCRIPT_PORTS.forEach(port -> note(node, port, sure));
    }
    (builtin == null ? custom.orElse(List.of()) : uses(builtin, node))
        .stream()
            .sorted(Comparator.comparing(Use::access))
            .forEach(
                use ->
                    sure.add(
                        add(
                            node,
                            use,
                            builtin == Builtin.SET_BLACKBOARD && use.writes() ? copied(node) : null,
                            true)));
    Board inner = node.isSubtree() ? new Board(board, node) : board;
    boolean needsAll =
        node.isSubtree() || builtin == Builtin.SEQUENCE || builtin == Builtin.REACTIVE_SEQUENCE;
    for (Outline child : node.children()) {
      List<Event> reads = visit(child, inner);
      if (needsAll) {
        sure.addAll(reads);
      }
    }
    sure.forEach(event -> event.guardsUpTo = position);
    Outline.POSTCONDITIONS.forEach(attribute -> note(node, attribute, new ArrayList<>()));
    return Outline.PRECONDITIONS.stream().anyMatch(node.attributes()::containsKey)
        ? List.of()
        : sure;
  }

  private List<Use> uses(Builtin builtin, Outline node) {
    return builtin.ports().stream()
        .flatMap(port -> keyAt(node, port).map(key -> Use.of(builtin, port, key)).stream())
        .filter(use -> use.access() != Use.Access.CLEAR || isOwn(node, use.key()))
        .toList();
  }

  private Script copied(Outline setBlackboard) {
    return keyAt(setBlackboard, "value")
        .<Script>map(Script.Name::new)
        .orElse(new Script.Constant(setBlackboard.attribute("value").orElse("")));
  }

  private void note(Outline node, String attribute, List<Event> sure) {
    source(node, attribute)
        .ifPresent(
            source -> {
              List<Script> statements = ScriptParser.parse(source, node.origin());
              scripts
                  .computeIfAbsent(node, key -> new LinkedHashMap<>())
                  .put(attribute, statements);
              List<Event> reads = new ArrayList<>();
              statements.forEach(statement -> note(node, attribute, statement, reads, false));
              reads.forEach(event -> event.guardsUpTo = position);
              sure.addAll(reads);
            });
  }

  private void note(
      Outline node, String attribute, Script script, List<Event> sure, boolean isConditional) {
    boolean branches =
        script instanceof Script.Choice
            || (script instanceof Script.Binary binary
                && Set.of("&&", "||").contains(binary.operator())
                && !binary.right().assigns());
    List<Script> operands = script.operands();
    for (int i = 0; i < operands.size(); i++) {
      note(node, attribute, operands.get(i), sure, isConditional || (branches && i > 0));
    }
    if (script instanceof Script.Assignment store) {
      Use.Access access = store.creates() ? Use.Access.WRITE : Use.Access.REPLACE;
      Use use = new Use(store.key(), access, attribute, Use.ALWAYS);
      add(node, use, store.value(), store.creates()).isConditional = isConditional;
    } else if (script instanceof Script.Name name
        && robot.constant(name.key()).orElse(name) instanceof Script.Name key) {
      Event read = add(node, new Use(key.key(), Use.Access.READ, attribute), null, false);
      read.isConditional = isConditional;
      if (!isConditional) {
        sure.add(read);
      }
    }
  }

  private Event add(Outline node, Use use, @Nullable Script value, boolean creates) {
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
