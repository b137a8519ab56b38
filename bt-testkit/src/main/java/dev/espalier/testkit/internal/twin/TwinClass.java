package dev.espalier.testkit.internal.twin;

import dev.espalier.compiler.Input;
import dev.espalier.compiler.NodeInfo;
import dev.espalier.compiler.StoredTree;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.TracedBehavior;
import dev.espalier.testkit.internal.NameIndex;
import dev.espalier.testkit.internal.Phrases;
import dev.espalier.testkit.internal.Variants;
import java.lang.reflect.Constructor;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all twins of one tree or subtree share: the compiled class, and the names in it. */
public final class TwinClass {
  private record Key(Class<?> tree, @Nullable String label) {}

  private static final Map<Key, TwinClass> CLASSES = new ConcurrentHashMap<>();

  public final String title;

  /** It is part of the whole tree, and its nodes have the numbers that they have there. */
  public final NodeInfo root;

  public final List<NodeInfo> nodes;
  public final List<Input> inputs;
  public final NameIndex<NodeInfo> nodeNames;
  public final NameIndex<NodeInfo> actionNames;
  public final NameIndex<Input> inputNames;
  public final boolean drawsOrder;
  public final int timers;

  /** What each failOn catches, by its number. */
  public final Map<Integer, Class<? extends Throwable>> caught = new HashMap<>();

  private final NodeInfo wholeTree;
  private final Constructor<?> constructor;

  private TwinClass(Key key) {
    StoredTree whole = Variants.model(key.tree);
    String name = key.tree.getSimpleName();
    wholeTree = whole.root();
    root = key.label == null ? wholeTree : labelled(wholeTree, name, key.label);
    title = key.label == null ? name : "\"" + key.label + "\" in " + name;
    nodes = root.subtree();
    nodes.forEach(
        at -> at.caught().ifPresent(type -> caught.put(at.number(), load(type, key.tree))));
    String className = Variants.name(name + "Twin");
    StoredTree.TwinSource source = whole.twin(root, className, ScriptedRobot.class);
    inputs = source.inputs();
    timers = source.timers();
    nodeNames = NameIndex.ofNodes("node", title, nodes, this::outside);
    List<NodeInfo> actions = nodes.stream().filter(at -> at.kind().isAction()).toList();
    actionNames = NameIndex.ofNodes("action", title, actions, text -> misused(text, "an action"));
    inputNames =
        new NameIndex<>(
            "leaf or value",
            title,
            // What the tree's source shows comes first, for names like isSafe#2.
            inputs.stream().sorted(Comparator.comparing(input -> input.wanted() != null)).toList(),
            Input::at,
            Input::term,
            written -> misused(written, "something that a test can script"));
    // With random nodes, the longest constructor also takes a seed.
    Constructor<?>[] all =
        Variants.compile(className, source.code(), ScriptedRobot.class).getConstructors();
    constructor =
        Collections.max(List.of(all), Comparator.comparingInt(Constructor::getParameterCount));
    drawsOrder = constructor.getParameterCount() == 3;
  }

  public static TwinClass of(Class<?> tree, @Nullable String label) {
    return CLASSES.computeIfAbsent(new Key(tree, label), TwinClass::new);
  }

  private static Class<? extends Throwable> load(String throwable, Class<?> tree) {
    try {
      return Class.forName(throwable, false, tree.getClassLoader()).asSubclass(Throwable.class);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static NodeInfo labelled(NodeInfo root, String tree, String label) {
    List<NodeInfo> labelled = root.subtree().stream().filter(at -> at.label() != null).toList();
    List<NodeInfo> found =
        NameIndex.ofNodes("label", tree, labelled, written -> Optional.empty()).find(label);
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          String.format(
              "%s has %d subtrees labelled \"%s\". Pick one with \"outerLabel/%3$s\", or with \"%3$s#1\" to \"%3$s#%2$d\".",
              tree, found.size(), label));
    }
    return found.get(0);
  }

  /** The node that the twin's listener knows by this number. */
  public NodeInfo node(int traced) {
    return nodes.get(traced);
  }

  /** The number that the twin's listener knows a node by. */
  public int traced(NodeInfo at) {
    return at.number() - nodes.get(0).number();
  }

  TracedBehavior create(ScriptedRobot script, NanoClock clock, long seed) {
    try {

      return (TracedBehavior)
          (drawsOrder
              ? constructor.newInstance(script, clock, seed)
              : constructor.newInstance(script, clock));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public List<Object> accept(String name, List<Input> meant, Object first, Object[] others) {
    Stream<Object> given = Stream.concat(Stream.of(first), Stream.of(others));
    return given.map(value -> accept(name, meant, value)).toList();
  }

  /** A test's value as the script keeps it. Switches on one value share their cases. */
  public Object accept(String name, List<Input> meant, @Nullable Object value) {
    if (value == null) {
      throw InputValues.misfit(meant.get(0), name, "null");
    }
    Input judge =
        meant.stream()
            .filter(input -> input.cases().contains(String.valueOf(value)))
            .findFirst()
            .orElse(meant.get(0));
    Object kept = InputValues.accept(judge, value, name);
    for (Input input : meant) {
      boolean fallsToDefault = input.cases().contains(Input.OTHERWISE) && kept instanceof String;
      if (!fallsToDefault && !InputValues.accept(input, value, name).equals(kept)) {
        String names = inputNames.apart(name, meant);
        throw new IllegalArgumentException(
            '"' + name + "\" means different things. Name one of: " + names);
      }
    }
    return kept;
  }

  private Optional<String> outside(String written) {
    return NameIndex.ofNodes("node", title, wholeTree.subtree(), other -> Optional.empty())
        .lookUp(written)
        .stream()
        .findFirst()
        .map(at -> "\"" + written + "\" (" + at.origin() + ") lies outside " + title + ".");
  }

  private Optional<String> misused(String written, String wanted) {
    List<NodeInfo> others = nodeNames.lookUp(written);
    if (others.isEmpty()) {
      return outside(written);
    }
    NodeInfo other = others.get(0);
    List<String> within =
        inputs.stream()
            .filter(input -> other.contains(input.at()))
            .map(inputNames::nameOf)
            .filter(name -> !name.equals(written))
            .distinct()
            .toList();
    String hint = within.isEmpty() ? "" : " Within it are: " + Phrases.list(within, 30);
    return Optional.of(
        "%s (%s) is not %s.%s".formatted(other.description(), other.origin(), wanted, hint));
  }
}
