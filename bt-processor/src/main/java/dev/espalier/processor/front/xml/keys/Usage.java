package dev.espalier.processor.front.xml.keys;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.finding.Spelling;
import dev.espalier.processor.front.xml.read.Builtin;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.read.PortText;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.front.xml.script.ScriptParser;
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

/** Every use of a key in an outline, in the order in which a first tick would come to them. */
public final class Usage {
  /** What only the robot, or a guess at it, can tell. */
  public interface Robot {
    /**
     * The uses of a node that is not built in, or of a subtree that no file has; for others, none.
     */
    Optional<List<Use>> uses(Outline node);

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
    private final int position;

    /** The last position that cannot be reached without passing this one. */
    private int guardsUpTo;

    private Event(Outline node, Use use, Variable variable, int position) {
      this.node = node;
      this.use = use;
      this.variable = variable;
      this.position = position;
      guardsUpTo = position;
    }

    public boolean writes() {
      return use.access() == Use.Access.WRITE || use.access() == Use.Access.REPLACE;
    }
  }

  private final Robot robot;
  private final Map<Outline, Board> boards = new HashMap<>();
  private final Map<Outline, Map<String, List<Script>>> scripts = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> events = new LinkedHashMap<>();
  private final Map<Variable, List<Event>> written = new HashMap<>();
  private final Set<Variable> created = new HashSet<>();
  private final List<Outline> builtins = new ArrayList<>();
  private int position;

  /** A bad script throws a {@link Rejection}. */
  public Usage(Outline tree, Robot robot) {
    this.robot = robot;
    Board root = new Board();
    boards.put(tree, root);
    tree.children().forEach(top -> visit(top, root));
  }

  public Variable variable(Outline at, String key) {
    return Objects.requireNonNull(boards.get(at)).variable(key);
  }

  /** Each variable that is used, with its uses. */
  public Map<Variable, List<Event>> events() {
    return Collections.unmodifiableMap(events);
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
    return meant instanceof Script.Name key
        ? constant(variable(node, key.key()))
            .<Script>map(text -> new Script.Constant(valueOf(text)))
            .orElse(meant)
        : meant;
  }

  private static Object valueOf(String text) {
    return PortText.whole(text)
        .filter(whole -> text.matches("-?\\d+"))
        .<Object>map(whole -> whole)
        .or(() -> PortText.real(text).filter(Double::isFinite))
        .orElse(text);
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

  List<Outline> builtins() {
    return builtins;
  }

  Map<Outline, Map<String, List<Script>>> scripts() {
    return scripts;
  }

  /** Gives the reads that have surely been made when the node succeeds. */
  private List<Event> visit(Outline node, Board board) {
    boards.put(node, board);
    List<Event> sure = new ArrayList<>();
    int firstPostCondition = Outline.CONDITIONS.indexOf("_onHalted");
    List<String> before = Outline.CONDITIONS.subList(0, firstPostCondition);
    before.forEach(attribute -> note(node, attribute, new ArrayList<>()));
    Optional<List<Use>> custom = robot.uses(node);
    Builtin builtin = custom.isPresent() ? null : node.builtin().orElse(null);
    if (builtin != null) {
      builtins.add(node);
      note(node, "code", sure);
      note(node, "if", sure);
    }
    (builtin == null ? custom.orElse(List.of()) : Use.of(builtin, node))
        .stream()
            .sorted(Comparator.comparing(Use::access))
            .forEach(use -> sure.add(add(node, use, true)));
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
    Outline.CONDITIONS.stream()
        .skip(firstPostCondition)
        .forEach(attribute -> note(node, attribute, new ArrayList<>()));
    return before.stream().anyMatch(node.attributes()::containsKey) ? List.of() : sure;
  }

  private void note(Outline node, String attribute, List<Event> sure) {
    node.attribute(attribute)
        .ifPresent(
            source -> {
              List<Script> statements = ScriptParser.parse(source, node.origin());
              scripts
                  .computeIfAbsent(node, key -> new LinkedHashMap<>())
                  .put(attribute, statements);
              List<Event> reads = new ArrayList<>();
              statements.forEach(statement -> note(node, statement, reads));
              reads.forEach(event -> event.guardsUpTo = position);
              sure.addAll(reads);
            });
  }

  private void note(Outline node, Script script, List<Event> sure) {
    boolean branches =
        script instanceof Script.Choice
            || (script instanceof Script.Binary binary
                && Set.of("&&", "||").contains(binary.operator()));
    List<Script> operands = script.operands();
    for (int i = 0; i < operands.size(); i++) {
      note(node, operands.get(i), branches && i > 0 ? new ArrayList<>() : sure);
    }
    if (script instanceof Script.Assignment assignment) {
      add(
          node,
          new Use(assignment.key(), assignment.creates() ? Use.Access.WRITE : Use.Access.REPLACE),
          assignment.creates());
    } else if (script instanceof Script.Name name
        && robot.constant(name.key()).orElse(name) instanceof Script.Name key) {
      sure.add(add(node, new Use(key.key(), Use.Access.READ), false));
    }
  }

  private Event add(Outline node, Use use, boolean creates) {
    Event event = new Event(node, use, variable(node, use.key()), ++position);
    events.computeIfAbsent(event.variable, key -> new ArrayList<>()).add(event);
    if (event.writes()) {
      written.computeIfAbsent(event.variable, key -> new ArrayList<>()).add(event);
    }
    if (creates) {
      created.add(event.variable);
    }
    return event;
  }
}
