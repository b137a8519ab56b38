package dev.espalier.testkit;

import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.TracedBehavior;
import java.lang.reflect.Constructor;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all twins of one tree or subtree share: the compiled class, and the names in it. */
final class TwinClass {
  private record Key(Class<?> tree, @Nullable String label) {}

  private static final Map<Key, TwinClass> CLASSES = new ConcurrentHashMap<>();

  final String title;

  /** It is part of the whole tree, and its nodes have the numbers that they have there. */
  final Occurrence root;

  final List<Occurrence> nodes;
  final List<Input> inputs;
  final NameIndex<Occurrence> nodeNames;
  final NameIndex<Occurrence> actionNames;
  final NameIndex<Input> inputNames;
  final boolean drawsOrder;
  final TreeState state;

  /** What each failOn catches, by its number. */
  final Map<Integer, Class<? extends Throwable>> caught = new HashMap<>();

  private final Occurrence wholeTree;
  private final Constructor<?> constructor;

  private TwinClass(Key key) {
    TreeModel whole = Variants.model(key.tree);
    String name = key.tree.getSimpleName();
    wholeTree = whole.root();
    root = key.label == null ? wholeTree : labelled(wholeTree, name, key.label);
    title = key.label == null ? name : "\"" + key.label + "\" in " + name;
    nodes = root.subtree();
    for (Occurrence at : nodes) {
      if (at.node().detail() instanceof Detail.Caught type) {
        caught.put(at.number(), load(type.name(), key.tree));
      }
    }
    List<Store> flags = Variants.onDeepStack(() -> Keys.privateFlags(wholeTree));
    Rewrite rewrite = new Rewrite(flags, root);
    Occurrence scripted = Variants.onDeepStack(() -> Occurrence.expand(rewrite.of(root)));
    inputs = rewrite.inputs();
    nodeNames = NameIndex.ofNodes("node", title, nodes, this::outside);
    actionNames =
        NameIndex.ofNodes(
            "action",
            title,
            nodes.stream().filter(TwinClass::isAction).toList(),
            written -> misused(written, "an action"));
    inputNames =
        new NameIndex<>(
            "leaf or value",
            title,
            // What the tree's source shows comes first, for names like isSafe#2.
            inputs.stream().sorted(Comparator.comparing(input -> input.wanted() != null)).toList(),
            Input::at,
            Input::term,
            written -> misused(written, "something that a test can script"));
    Target target =
        new Target(
            Variants.name(ScriptedRobot.class, name + "Twin"),
            Rewrite.SCRIPT,
            List.of(),
            whole.target().source(),
            flags,
            true);
    // With random nodes, the longest constructor also takes a seed.
    constructor =
        Collections.max(
            List.of(
                Variants.compile(whole, target, scripted, ScriptedRobot.class).getConstructors()),
            Comparator.comparingInt(Constructor::getParameterCount));
    drawsOrder = constructor.getParameterCount() == 3;
    state = new TreeState(constructor.getDeclaringClass(), nodes);
  }

  static TwinClass of(Class<?> tree, @Nullable String label) {
    return CLASSES.computeIfAbsent(new Key(tree, label), TwinClass::new);
  }

  private static Class<? extends Throwable> load(String throwable, Class<?> tree) {
    try {
      return Class.forName(throwable, false, tree.getClassLoader()).asSubclass(Throwable.class);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Occurrence labelled(Occurrence root, String tree, String label) {
    List<Occurrence> labelled =
        root.subtree().stream().filter(at -> at.node().label() != null).toList();
    List<Occurrence> found =
        NameIndex.ofNodes("label", tree, labelled, written -> Optional.empty()).find(label);
    if (found.size() > 1) {
      throw new IllegalArgumentException(
          String.format(
              "%s has %d subtrees labelled \"%s\". Pick one with \"outerLabel/%3$s\", or with \"%3$s#1\" to \"%3$s#%2$d\".",
              tree, found.size(), label));
    }
    return found.get(0);
  }

  /** Whether it counts in the lists of what started and ran. The clean-up of an onEnd does. */
  static boolean isAction(Occurrence at) {
    return at.kind() == Kind.ACTION || at.kind() == Kind.SLEEP || at.kind() == Kind.ON_END;
  }

  /** The node that the twin's listener knows by this number. */
  Occurrence node(int traced) {
    return nodes.get(traced);
  }

  /** The number that the twin's listener knows a node by. */
  int traced(Occurrence at) {
    return at.number() - root.firstNumber();
  }

  TracedBehavior cast(ScriptedRobot script, NanoClock clock, long seed) {
    try {
      return (TracedBehavior)
          (drawsOrder
              ? constructor.newInstance(script, clock, seed)
              : constructor.newInstance(script, clock));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A test's value as the script keeps it. Switches on one value share their cases. */
  Object accept(String name, List<Input> meant, @Nullable Object value) {
    if (value == null) {
      throw meant.get(0).misfit(name, "null");
    }
    Input judge =
        meant.stream()
            .filter(input -> input.cases().contains(String.valueOf(value)))
            .findFirst()
            .orElse(meant.get(0));
    Object kept = judge.accept(value, name);
    for (Input input : meant) {
      boolean fallsToDefault = input.cases().contains(Input.OTHERWISE) && kept instanceof String;
      if (!fallsToDefault && !input.accept(value, name).equals(kept)) {
        throw new IllegalArgumentException(
            "\""
                + name
                + "\" means different things. Name one of: "
                + inputNames.apart(name, meant));
      }
    }
    return kept;
  }

  private Optional<String> outside(String written) {
    return NameIndex.ofNodes("node", title, wholeTree.subtree(), other -> Optional.empty())
        .lookUp(written)
        .stream()
        .findFirst()
        .map(at -> "\"" + written + "\" (" + at.node().origin() + ") lies outside " + title + ".");
  }

  private Optional<String> misused(String written, String wanted) {
    List<Occurrence> others = nodeNames.lookUp(written);
    if (others.isEmpty()) {
      return outside(written);
    }
    Occurrence other = others.get(0);
    List<String> within =
        inputs.stream()
            .filter(input -> other.contains(input.at()))
            .map(inputNames::nameOf)
            .filter(name -> !name.equals(written))
            .distinct()
            .toList();
    return Optional.of(
        String.format(
            "%s (%s) is not %s.%s",
            other.node().description(),
            other.node().origin(),
            wanted,
            within.isEmpty() ? "" : " Within it are: " + Phrases.list(within, 30)));
  }
}
