package dev.espalier.compiler.internal.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Something that only one action may use at a time. */
public final class Resource {
  private final String name;
  private final NavigableMap<Integer, Occurrence> users = new TreeMap<>();

  private Resource(String name, Stream<Occurrence> users) {
    this.name = name;
    users.forEach(user -> this.users.put(user.number(), user));
  }

  /** The resources of a tree that have more than one user. */
  public static List<Resource> contested(Occurrence root) {
    Map<String, List<Occurrence>> byName = new LinkedHashMap<>();
    Map<Receiver, List<Occurrence>> byReceiver = new LinkedHashMap<>();
    List<Occurrence> ofAll = new ArrayList<>();
    for (Occurrence at : root.subtree()) {
      Uses uses = at.node().uses();
      uses.names().forEach(name -> byName.computeIfAbsent(name, key -> new ArrayList<>()).add(at));
      uses.receivers()
          .forEach(
              receiver -> byReceiver.computeIfAbsent(receiver, key -> new ArrayList<>()).add(at));
      if (uses.others() == Uses.Others.ALL) {
        ofAll.add(at);
      }
    }
    List<Resource> all = new ArrayList<>();
    byName.forEach(
        (name, users) ->
            all.add(new Resource(name, Stream.concat(users.stream(), ofAll.stream()))));
    for (List<Receiver> group : groups(List.copyOf(byReceiver.keySet()))) {
      Stream<Occurrence> users =
          group.stream().flatMap(receiver -> byReceiver.getOrDefault(receiver, List.of()).stream());
      all.add(new Resource(group.get(0).text(), Stream.concat(users, ofAll.stream())));
    }
    all.removeIf(resource -> resource.users.size() < 2);
    return all;
  }

  /**
   * Groups in which any two receivers may be one object, so that each such pair is in a group. A
   * variable that may hold the left arm or the right one is in two, and those arms stay apart.
   */
  private static List<List<Receiver>> groups(List<Receiver> receivers) {
    List<BitSet> aliases = new ArrayList<>();
    for (Receiver receiver : receivers) {
      BitSet others = new BitSet();
      for (int other = 0; other < receivers.size(); other++) {
        others.set(other, other != aliases.size() && receiver.mayBe(receivers.get(other)));
      }
      aliases.add(others);
    }
    List<BitSet> ungrouped = aliases.stream().map(others -> (BitSet) others.clone()).toList();
    List<List<Receiver>> groups = new ArrayList<>();
    for (int first = 0; first < receivers.size(); first++) {
      if (aliases.get(first).isEmpty()) {
        groups.add(List.of(receivers.get(first)));
      }
      while (!ungrouped.get(first).isEmpty()) {
        BitSet group = new BitSet();
        group.set(first);
        BitSet fitting = (BitSet) aliases.get(first).clone();
        for (int next = ungrouped.get(first).nextSetBit(0);
            next >= 0;
            next = fitting.nextSetBit(0)) {
          group.set(next);
          fitting.and(aliases.get(next));
        }
        group.stream().forEach(member -> ungrouped.get(member).andNot(group));
        groups.add(group.stream().mapToObj(receivers::get).toList());
      }
    }
    return groups;
  }

  /** For each user of these resources, those that it uses. */
  public static Map<Occurrence, List<Resource>> byUser(List<Resource> resources) {
    Map<Occurrence, List<Resource>> byUser = new HashMap<>();
    for (Resource resource : resources) {
      resource
          .users()
          .forEach(user -> byUser.computeIfAbsent(user, key -> new ArrayList<>()).add(resource));
    }
    return byUser;
  }

  /** As a message gives it. Two resources may have one name. */
  public String name() {
    return name;
  }

  /** The actions and onEnd nodes that use it, in the order of their numbers. */
  public Collection<Occurrence> users() {
    return users.values();
  }

  /** Those of them in a range of numbers, with both its ends. */
  public Collection<Occurrence> usersBetween(int first, int last) {
    return users.subMap(first, true, last, true).values();
  }
}
