package dev.espalier.testkit.internal;

import dev.espalier.compiler.NodeInfo;
import dev.espalier.compiler.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds nodes or inputs by what a test calls them: a name, the text of a call, {@code label/name}
 * for those beneath a label, or {@code name#2} for the second of several.
 */
public final class NameIndex<T> {
  private static final int MAX_LISTED = 30;
  private static final Pattern NUMBERED = Pattern.compile("(.+)#([1-9]\\d{0,5})");

  private record Entry<T>(T item, NodeInfo at, Term term) {}

  private final String noun;
  private final String owner;
  private final Function<String, Optional<String>> excuse;
  private final Map<T, Entry<T>> entries = new LinkedHashMap<>();
  private final Map<String, List<Entry<T>>> byText = new HashMap<>();
  private final Map<String, List<Entry<T>>> byShortForm = new HashMap<>();
  private final Map<String, Set<String>> textsByName = new HashMap<>();
  private final Map<String, List<T>> found = new ConcurrentHashMap<>();

  /** The excuse tells why a name that means something else is not in here. */
  public NameIndex(
      String noun,
      String owner,
      List<T> items,
      Function<T, NodeInfo> place,
      Function<T, Term> terms,
      Function<String, Optional<String>> excuse) {
    this.noun = noun;
    this.owner = owner;
    this.excuse = excuse;
    for (T item : items) {
      Term term = terms.apply(item);
      Entry<T> entry = new Entry<>(item, place.apply(item), term);
      entries.put(item, entry);
      index(byText, Stream.of(term.text()), entry);
      index(byShortForm, Stream.concat(Stream.of(term.name()), term.aliases().stream()), entry);
      textsByName.computeIfAbsent(term.name(), name -> new HashSet<>()).add(term.text());
    }
  }

  public static NameIndex<NodeInfo> ofNodes(
      String noun, String owner, List<NodeInfo> nodes, Function<String, Optional<String>> excuse) {
    return new NameIndex<>(noun, owner, nodes, at -> at, NodeInfo::term, excuse);
  }

  /** The shortest form that does not also mean a different call. */
  public String nameOf(T item) {
    Term term = Objects.requireNonNull(entries.get(item)).term;
    return Objects.requireNonNull(textsByName.get(term.name())).size() == 1
        ? term.name()
        : term.text();
  }

  /** Lists names that tell apart the things that one name means. */
  public String apart(String written, List<T> meant) {
    List<String> names = meant.stream().map(this::nameOf).distinct().toList();
    return Phrases.list(
        names.size() > 1
            ? names
            : IntStream.rangeClosed(1, meant.size()).mapToObj(i -> written + "#" + i).toList());
  }

  /** All that the name means, which is at least one. */
  public List<T> find(String written) {
    List<T> items = lookUp(written);
    if (items.isEmpty()) {
      throw new IllegalArgumentException(excuse.apply(written).orElseGet(() -> unknown(written)));
    }
    return items;
  }

  public List<T> lookUp(String written) {
    return found.computeIfAbsent(
        written, key -> match(squeezed(key), at -> true).stream().map(Entry::item).toList());
  }

  private List<Entry<T>> match(String name, Predicate<NodeInfo> scope) {
    for (Map<String, List<Entry<T>>> index : List.of(byText, byShortForm)) {
      List<Entry<T>> hits =
          index.getOrDefault(name, List.of()).stream()
              .filter(entry -> scope.test(entry.at))
              .toList();
      if (!hits.isEmpty()) {
        return hits;
      }
    }
    // A label, or the text of a condition, may have a slash of its own.
    for (int cut = name.indexOf('/'); cut >= 0; cut = name.indexOf('/', cut + 1)) {
      String label = name.substring(0, cut);
      Predicate<NodeInfo> beneath = scope.and(at -> isBeneath(at, label));
      if (entries.values().stream().anyMatch(entry -> beneath.test(entry.at))) {
        List<Entry<T>> hits = match(name.substring(cut + 1), beneath);
        if (!hits.isEmpty()) {
          return hits;
        }
      }
    }
    Matcher numbered = NUMBERED.matcher(name);
    if (!numbered.matches()) {
      return List.of();
    }
    int earlier = Integer.parseInt(numbered.group(2)) - 1;
    return match(numbered.group(1), scope).stream().skip(earlier).limit(1).toList();
  }

  private void index(Map<String, List<Entry<T>>> index, Stream<String> forms, Entry<T> entry) {
    forms
        .map(NameIndex::squeezed)
        .distinct()
        .forEach(form -> index.computeIfAbsent(form, key -> new ArrayList<>()).add(entry));
  }

  private static boolean isBeneath(NodeInfo at, String label) {
    return at.ancestors()
        .map(NodeInfo::label)
        .anyMatch(own -> own != null && squeezed(own).equals(label));
  }

  private static String squeezed(String text) {
    return text.replace(" ", "");
  }

  private String unknown(String written) {
    List<String> known = entries.keySet().stream().map(this::nameOf).distinct().toList();
    String last = written.substring(written.lastIndexOf('/') + 1).replaceAll("#\\d+$", "");
    List<String> spellings = new ArrayList<>(known);
    spellings.addAll(textsByName.keySet());
    entries.values().forEach(entry -> spellings.addAll(entry.term.aliases()));
    String fragment = last.toLowerCase(Locale.ROOT);
    Optional<String> nearest =
        Term.nearest(written, spellings)
            .or(() -> Optional.of(last).filter(spellings::contains))
            .or(() -> Term.nearest(last, spellings))
            .or(
                () ->
                    known.stream()
                        .filter(name -> name.toLowerCase(Locale.ROOT).contains(fragment))
                        .min(Comparator.comparingInt(String::length)));
    String hint = nearest.map(name -> " Did you mean \"" + name + "\"?").orElse("");
    String all = known.isEmpty() ? "" : "\n  It has: " + Phrases.list(known, MAX_LISTED);
    return "%s has no %s \"%s\".%s%s".formatted(owner, noun, written, hint, all);
  }
}
