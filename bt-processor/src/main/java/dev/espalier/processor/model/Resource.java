package dev.espalier.processor.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that only one action may use at a time.
 *
 * @param users the actions and onEnd nodes that use it, in the order of their numbers
 */
public record Resource(String name, List<Occurrence> users) {
  private static final Expr ANY = Expr.ref(new Symbol.Name("?"));

  /** The resources of a tree that have more than one user. */
  public static List<Resource> contested(Occurrence root) {
    Map<Occurrence, Contract> contracts = new LinkedHashMap<>();
    for (Occurrence at : root.subtree()) {
      at.node()
          .leaf()
          .map(Leaf::contract)
          .filter(Contract::usesResources)
          .ifPresent(contract -> contracts.put(at, contract));
    }
    // A receiver that is picked at run time may be any of those with a path of the same shape.
    Set<Expr> open =
        contracts.values().stream()
            .flatMap(contract -> Stream.ofNullable(contract.self()))
            .filter(path -> !isDefinite(path))
            .map(Resource::shape)
            .collect(Collectors.toSet());
    Map<Object, List<Occurrence>> users = new LinkedHashMap<>();
    contracts.forEach(
        (at, contract) ->
            Stream.<Object>concat(
                    contract.resources().stream(),
                    Stream.ofNullable(contract.self())
                        .map(
                            path -> open.contains(shape(path)) ? shape(path) : path.withoutCasts()))
                .forEach(key -> users.computeIfAbsent(key, unused -> new ArrayList<>()).add(at)));
    return users.entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .map(
            entry ->
                new Resource(
                    entry.getKey() instanceof Expr path
                        ? describe(path)
                        : entry.getKey().toString(),
                    List.copyOf(entry.getValue())))
        .toList();
  }

  /** Whether every index and argument in the path is a literal or an enum's or class's constant. */
  private static boolean isDefinite(Expr path) {
    return !path.contains(
        part ->
            (part instanceof Expr.Ref ref && ref.symbol() instanceof Binding)
                || (part instanceof Expr.Index index && !isConstant(index.index()))
                || (part instanceof Expr.Call call
                    && !call.arguments().stream().allMatch(Resource::isConstant)));
  }

  private static boolean isConstant(Expr selector) {
    return selector instanceof Expr.Literal
        || (selector instanceof Expr.Member member && member.target() instanceof Expr.TypeRef);
  }

  private static Expr shape(Expr path) {
    if (path instanceof Expr.Cast cast) {
      return shape(cast.operand());
    } else if (path instanceof Expr.Index index) {
      return new Expr.Index(shape(index.array()), ANY);
    } else if (path instanceof Expr.Call call && call.target() != null) {
      return new Expr.Call(
          shape(call.target()),
          call.method(),
          call.arguments().isEmpty() ? List.of() : List.of(ANY));
    }
    return path instanceof Expr.Ref ref && ref.symbol() instanceof Binding
        ? ANY
        : path.mapOperands(Resource::shape);
  }

  private static String describe(Expr path) {
    if (path instanceof Expr.Member member) {
      return describe(member.target()) + "." + member.name();
    } else if (path instanceof Expr.Index index) {
      return describe(index.array()) + "[" + describe(index.index()) + "]";
    } else if (path instanceof Expr.Call call && call.target() != null) {
      return describe(call.target())
          + "."
          + call.method()
          + call.arguments().stream()
              .map(Resource::describe)
              .collect(Collectors.joining(", ", "(", ")"));
    } else if (path instanceof Expr.Literal literal) {
      return String.valueOf(literal.value());
    } else if (path instanceof Expr.TypeRef type) {
      return type.type().toString().replaceAll(".*\\.", "");
    }
    return path instanceof Expr.Ref ref ? ref.symbol().name() : "?";
  }
}
