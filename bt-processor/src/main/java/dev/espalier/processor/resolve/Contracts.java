package dev.espalier.processor.resolve;

import com.palantir.javapoet.ClassName;
import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.finding.Rejection;
import dev.espalier.processor.finding.Spelling;
import dev.espalier.processor.model.Contract;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the contracts of leaves and trees from their annotations. An override adds to those that it
 * inherits.
 */
public final class Contracts {
  private final Destination destination;
  private final Workspace workspace;
  private final Signatures signatures;
  private final Typed robot;

  public Contracts(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    signatures = new Signatures(workspace);
    robot = Typed.of(Expr.robot(), destination.robot(), true);
  }

  /** The contract of a tree. The function finds a string of the annotation in the source. */
  public Contract ofTree(AnnotationMirror annotation, Function<@Nullable String, Origin> origin) {
    List<AnnotationMirror> annotations = List.of(annotation);
    return new Contract(
        guards(annotations, List.of(robot), origin),
        List.of(),
        null,
        budget(annotations, origin),
        null);
  }

  Contract ofLeaf(Marks role, Invoked call, Supplier<Origin> use) {
    List<AnnotationMirror> annotations =
        role.on(workspace, call.receiver().actualType(), call.method());
    Optional<Origin> declared = workspace.originOf(call.method());
    Function<@Nullable String, Origin> origin =
        text -> declared.isPresent() ? role.origin(workspace, call.method(), text) : use.get();
    List<String> uses = values(annotations, "uses");
    return new Contract(
        guards(annotations, List.of(call.receiver(), robot), origin),
        uses.stream().filter(resource -> !resource.equals("this")).toList(),
        uses.contains("this") ? call.receiver().expr().spelledOut() : null,
        budget(annotations, origin),
        declared.orElse(null));
  }

  /**
   * The budget of an expression is that of the leaves it calls. Of other methods, nothing is known.
   */
  public Contract ofInline(List<Invoked> calls, Supplier<Origin> use) {
    long total = 0;
    for (Invoked call : calls) {
      long micros =
          signatures
              .role(call.receiver().actualType(), call.method())
              .map(
                  role ->
                      budget(
                          role.on(workspace, call.receiver().actualType(), call.method()),
                          text -> use.get()))
              .orElse(Calls.isPure(workspace, call.method()) ? 0 : Contract.NO_BUDGET);
      if (micros == Contract.NO_BUDGET) {
        return Contract.NONE;
      }
      total += micros;
    }
    return Contract.budget(total);
  }

  private static List<String> values(List<AnnotationMirror> annotations, String attribute) {
    return annotations.stream()
        .flatMap(annotation -> Marks.values(annotation, attribute).stream())
        .distinct()
        .toList();
  }

  /** The nearest annotation that states a budget decides. */
  private static long budget(
      List<AnnotationMirror> annotations, Function<@Nullable String, Origin> origin) {
    Optional<Long> micros =
        values(annotations, "maxMicros").stream()
            .filter(text -> text.matches("-?\\d+"))
            .map(Long::valueOf)
            .findFirst();
    if (micros.filter(stated -> stated < 0 || stated > Integer.MAX_VALUE).isPresent()) {
      throw Problem.BAD_COUNT.reject(
          origin.apply(null),
          "maxMicros is " + micros.get() + ".",
          "use 0 to 2,147,483,647 microseconds, or leave it out.");
    }
    return micros.orElse(Contract.NO_BUDGET);
  }

  private List<Contract.Guard> guards(
      List<AnnotationMirror> annotations,
      List<Typed> homes,
      Function<@Nullable String, Origin> origin) {
    List<Contract.Guard> guards = new ArrayList<>();
    for (String attribute : List.of("onlyIf", "unless")) {
      for (String name : values(annotations, attribute)) {
        Expr call =
            homes.stream()
                .flatMap(home -> condition(home, name).stream())
                .findFirst()
                .orElseThrow(() -> unknown(attribute, name, homes, origin.apply(name)));
        guards.add(new Contract.Guard(name, call, attribute.equals("onlyIf")));
      }
    }
    return List.copyOf(guards);
  }

  private Optional<Expr> condition(Typed home, String name) {
    for (ExecutableElement method : workspace.members().methods(home.actualType(), name)) {
      boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
      if (method.getParameters().isEmpty()
          && (isStatic || !(home.expr() instanceof Expr.TypeRef))
          && Marks.CONDITION.isOn(workspace, home.actualType(), method)) {
        return Optional.of(
            Expr.call(
                isStatic ? new Expr.TypeRef(ClassName.get(Members.ownerOf(method))) : home.expr(),
                name));
      }
    }
    return Optional.empty();
  }

  private Rejection unknown(String attribute, String name, List<Typed> homes, Origin origin) {
    List<String> conditions =
        homes.stream()
            .flatMap(
                home ->
                    workspace.members().names(home.actualType()).stream()
                        .filter(known -> condition(home, known).isPresent()))
            .toList();
    String where =
        homes.stream()
            .map(
                home -> destination.name(home.actualType()).toString().replaceAll("[\\w.]*\\.", ""))
            .distinct()
            .collect(Collectors.joining(" or "));
    return Problem.UNKNOWN_GUARD.reject(
        origin,
        attribute,
        name,
        where,
        Spelling.suggest(name, conditions, "name a @Condition method that has no parameters."));
  }
}
