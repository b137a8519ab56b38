package dev.espalier.compiler.internal.lower;

import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Makes Java names out of labels and leaves. */
public final class Names {
  private static final int MAX_STEM = 40;

  private final Map<Occurrence, String> stems = new HashMap<>();
  private final Map<String, Integer> taken = new HashMap<>();

  Names() {
    // What the superclass has, of all that can be made from a stem.
    String inherited =
        "tickChild haltChild haltAll haltAfter haltRequested lastResult traceTick SUCCESS FAILURE RUNNING SKIPPED STOPPED IDLE SUCCEEDED FAILED NO_CLOCK OUTLINE MAX_LEAF_CALLS_PER_TICK";
    Stream.of(inherited.split(" ", -1)).forEach(this::unique);
  }

  /** The name from which all of an occurrence's names are made. */
  public String stem(Occurrence at) {
    return stems.computeIfAbsent(
        at, key -> unique("#" + camelCase(words(at), at.traits().word())).substring(1));
  }

  /** A member such as {@code rechargeStartedAt}. */
  String field(Occurrence at, String role) {
    return unique(stem(at) + capitalized(role));
  }

  /** A member such as {@code tickRecharge}. */
  public String method(String verb, Occurrence at) {
    return unique(verb + capitalized(stem(at)));
  }

  /** A constant such as {@code DRIVE_HOME}. The role may be empty. */
  String constant(Occurrence at, String role) {
    return unique(upperCase(at, role));
  }

  /** The same, but perhaps not the only one of that name. */
  String upperCase(Occurrence at, String role) {
    StringBuilder name = new StringBuilder();
    char last = '_';
    for (char c : (stem(at) + capitalized(role)).toCharArray()) {
      if (Character.isUpperCase(c) && (Character.isLowerCase(last) || Character.isDigit(last))) {
        name.append('_');
      }
      name.append(c);
      last = c;
    }
    return name.toString().toUpperCase(Locale.ROOT);
  }

  static String capitalized(String word) {
    return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  String unique(String wanted) {
    int count = taken.merge(wanted, 1, Integer::sum);
    String gap = Character.isDigit(wanted.charAt(wanted.length() - 1)) ? "_" : "";
    return count == 1 ? wanted : unique(wanted + gap + count);
  }

  /** A node with no name of its own is told from others of its kind by a leaf near it. */
  private static String words(Occurrence at) {
    TreeNode node = at.node();
    Occurrence parent = at.parent();
    if (node.label() != null || node.leaf().isPresent() || at.children().isEmpty()) {
      return node.name();
    } else if (MethodPlan.isGuardedBranch(at)) {
      return "if " + at.child(0).node().name();
    } else if (parent != null && MethodPlan.isGuardedBranch(parent)) {
      return parent.node().label() != null
          ? parent.node().name() + " " + node.name()
          : "when " + parent.child(0).node().name();
    }
    Occurrence child = at.child(0);
    boolean isNamed = child.node().label() != null || child.node().leaf().isPresent();
    return isNamed && !child.is(Role.CONDITION)
        ? child.node().name() + " " + node.name()
        : node.name();
  }

  private static String camelCase(String words, String otherwise) {
    StringBuilder name = new StringBuilder();
    boolean newWord = false;
    for (int i = 0; i < words.length(); i++) {
      char c = words.charAt(i);
      if (name.length() < MAX_STEM
          && (name.isEmpty() ? Character.isLetter(c) : Character.isLetterOrDigit(c))) {
        name.append(
            name.isEmpty() ? Character.toLowerCase(c) : newWord ? Character.toUpperCase(c) : c);
        newWord = false;
      } else {
        newWord = true;
      }
    }
    return name.isEmpty() ? otherwise : name.toString();
  }
}
