package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Contract.Owner;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the contracts of leaves and trees from annotations. An override adds to inherited ones. */
public final class Contracts {
  /** The value of {@code Action.NOTHING}. */
  public static final String NOTHING = "(nothing)";

  private final Destination destination;
  private final Workspace workspace;
  private final Members members;
  private final Signatures signatures;
  private final Typed robot;

  public Contracts(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    members = workspace.members();
    signatures = new Signatures(workspace);
    robot = Typed.of(Expr.robot(), destination.robot(), true);
  }

  /** The contract of a tree. The function finds a string of the annotation in the source. */
  public Contract ofTree(AnnotationMirror annotation, Function<@Nullable String, Origin> origin) {
    List<AnnotationMirror> annotations = List.of(annotation);
    List<Contract.Guard> guards = guards(annotations, List.of(robot), true, origin);
    List<String> except = values(annotations, "except");
    return new Contract(guards, except, Uses.NOTHING, budget(annotations, origin), null);
  }

  Contract ofLeaf(Annotations role, Invoked call, Supplier<Origin> use) {
    List<AnnotationMirror> annotations =
        role.on(workspace, call.receiver().actualType(), call.method());
    Optional<Origin> declared = workspace.originOf(call.method());
    Function<@Nullable String, Origin> origin =
        text -> declared.isPresent() ? role.origin(workspace, call.method(), text) : use.get();
    List<Contract.Guard> guards =
        guards(annotations, List.of(call.receiver(), robot), false, origin);
    Uses uses = uses(values(annotations, "uses"), call, origin);
    return new Contract(
        guards, List.of(), uses, budget(annotations, origin), declared.orElse(null));
  }

  private Uses uses(List<String> written, Invoked call, Function<@Nullable String, Origin> origin) {
    // An override that names a resource takes precedence over a declaration that names none.
    List<String> names = written.stream().filter(name -> !name.equals(NOTHING)).toList();
    if (Annotations.ACTION.valuesOn(call.method(), "uses").contains(NOTHING) && !names.isEmpty()) {
      throw JavaMessages.USES_NOTHING_AND_MORE.reject(
          origin.apply(null), call.name(), names.get(0));
    }
    return new Uses(
        names.stream().filter(name -> !name.equals("this")).toList(),
        names.contains("this")
            ? List.of(new Receivers(destination).of(call.receiver()))
            : List.of(),
        written.isEmpty() ? Uses.Others.UNDECLARED : Uses.Others.NONE);
  }

  /** Whether a guard's name begins with a member of this type, and so is not the robot's. */
  public static boolean belongsTo(Workspace workspace, TypeMirror type, String guard) {
    String first = guard.replaceFirst("\\..*", "");
    return first.equals(guard)
        ? workspace.members().methods(type, guard).stream()
            .anyMatch(method -> Annotations.CONDITION.isOn(workspace, type, method))
        : workspace.members().field(type, first).isPresent();
  }

  /** The budget that a leaf states. */
  public long budgetOf(Annotations role, Invoked call, Supplier<Origin> use) {
    return budget(
        role.on(workspace, call.receiver().actualType(), call.method()), text -> use.get());
  }

  /** The values of an attribute in any of these annotations. */
  public static List<String> values(List<AnnotationMirror> annotations, String attribute) {
    return annotations.stream()
        .flatMap(annotation -> Annotations.values(annotation, attribute).stream())
        .distinct()
        .toList();
  }

  /** The nearest annotation that states a budget decides. */
  private static long budget(
      List<AnnotationMirror> annotations, Function<@Nullable String, Origin> origin) {
    Optional<Long> micros = numbers(values(annotations, "maxMicros")).findFirst();
    if (micros.filter(stated -> stated < 0 || stated > Integer.MAX_VALUE).isPresent()) {
      throw JavaMessages.BUDGET_OUT_OF_RANGE.reject(origin.apply(null), micros.get());
    }
    return micros.orElse(Contract.NO_BUDGET);
  }

  /** A value that the compiler could not work out is no number, and it says so itself. */
  static Stream<Long> numbers(List<String> values) {
    return values.stream().filter(text -> text.matches("-?\\d+")).map(Long::valueOf);
  }

  /** The homes are the objects on which a name is looked for, in order. */
  private List<Contract.Guard> guards(
      List<AnnotationMirror> annotations,
      List<Typed> homes,
      boolean isOfTree,
      Function<@Nullable String, Origin> origin) {
    List<Contract.Guard> guards = new ArrayList<>();
    for (String attribute : List.of("onlyIf", "unless")) {
      for (String name : values(annotations, attribute)) {
        Typed home =
            homes.stream()
                .filter(each -> condition(each, name, origin).isPresent())
                .findFirst()
                .orElseThrow(() -> unknown(attribute, name, homes, origin));
        Leaf condition = condition(home, name, origin).orElseThrow();
        boolean moves = !home.fixed() && condition.code().contains(home.expr()::equals);
        Owner owner = isOfTree ? Owner.TREE : moves ? Owner.MOVING_RECEIVER : Owner.ACTION;
        guards.add(new Contract.Guard(name, condition, attribute.equals("onlyIf"), owner));
      }
    }
    return List.copyOf(guards);
  }

  /** The condition that a name stands for, which may begin with fields. */
  private Optional<Leaf> condition(
      Typed home, String path, Function<@Nullable String, Origin> origin) {
    int dot = path.lastIndexOf('.');
    String name = path.substring(dot + 1);
    Typed part = dot < 0 ? home : part(home, path.substring(0, dot)).orElse(null);
    if (part == null) {
      return Optional.empty();
    }
    for (ExecutableElement method : members.methods(part.actualType(), name)) {
      List<AnnotationMirror> annotations =
          Annotations.CONDITION.on(workspace, part.actualType(), method);
      if (method.getParameters().isEmpty() && canReach(part, method) && !annotations.isEmpty()) {
        Leaf.Result result =
            signatures.result(Annotations.CONDITION, method).orElse(Leaf.Result.BOOLEAN);
        Expr call = Expr.call(targetOf(part, method), name);
        Leaf leaf = Leaf.inline(name, call, result, signatures.throwsChecked(method));
        return Optional.of(leaf.withContract(Contract.budget(budget(annotations, origin))));
      }
    }
    return Optional.empty();
  }

  private Optional<Typed> part(Typed home, String fields) {
    Typed part = home;
    for (String name : fields.split("\\.", -1)) {
      VariableElement field = members.field(part.actualType(), name).orElse(null);
      if (field == null || !canReach(part, field)) {
        return Optional.empty();
      }
      Expr read = new Expr.Member(targetOf(part, field), name);
      part = Typed.of(read, workspace.typeOf(part.actualType(), field), false);
    }
    return Optional.of(part);
  }

  private static boolean canReach(Typed owner, Element member) {
    return Mirrors.isStatic(member) || !(owner.expr() instanceof Expr.TypeRef);
  }

  private static Expr targetOf(Typed owner, Element member) {
    return Mirrors.isStatic(member)
        ? new Expr.TypeRef(ClassName.get(Members.ownerOf(member)))
        : owner.expr();
  }

  private Rejection unknown(
      String attribute, String name, List<Typed> homes, Function<@Nullable String, Origin> origin) {
    List<String> conditions = new ArrayList<>();
    for (Typed home : homes) {
      for (String member : members.names(home.actualType())) {
        Stream<String> ofPart =
            part(home, member).stream()
                .flatMap(part -> members.names(part.actualType()).stream())
                .map(inner -> member + "." + inner);
        Stream.concat(Stream.of(member), ofPart)
            .filter(known -> condition(home, known, origin).isPresent())
            .forEach(conditions::add);
      }
    }

    String where =
        homes.stream()
            .map(home -> destination.name(home.actualType()).toString())
            .map(type -> type.replaceAll("[\\w.]*\\.", ""))
            .distinct()
            .collect(Collectors.joining(" or "));
    for (String known : conditions) {
      if (known.endsWith("." + name)) {
        return JavaMessages.GUARD_OF_PART.reject(origin.apply(name), attribute, name, where, known);
      }
    }
    Message message = JavaMessages.UNKNOWN_GUARD.suggesting(name, conditions);
    return message.reject(origin.apply(name), attribute, name, where);
  }
}
