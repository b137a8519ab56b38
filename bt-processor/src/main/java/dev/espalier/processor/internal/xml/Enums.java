package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * The enums whose constants scripts can name, like those that BehaviorTree.CPP has registered. A
 * constant's number is its ordinal.
 */
final class Enums {
  private final PortTypes types;
  private final Stores stores;
  private final Map<String, List<TypeElement>> byConstant = new LinkedHashMap<>();
  private final Map<Optional<TypeElement>, Expr> tables = new HashMap<>();

  /** Those that the robot declares or inherits, and those of its fields and ports. */
  Enums(PortTypes types, RobotParts parts, Stores stores, Collection<NodeCall> calls) {
    this.types = types;
    this.stores = stores;
    List<TypeMirror> candidates = new ArrayList<>();
    for (DeclaredType robot : types.workspace.members().bounds(parts.robot.type())) {
      TypeElement element = (TypeElement) robot.asElement();
      ElementFilter.typesIn(types.workspace.elements().getAllMembers(element))
          .forEach(member -> candidates.add(member.asType()));
    }
    parts.fields().forEach(field -> candidates.add(field.asType()));
    calls.forEach(call -> call.arguments().forEach(one -> candidates.add(one.parameter().type())));
    Set<TypeElement> enums =
        new TreeSet<>(Comparator.comparing(type -> type.getQualifiedName().toString()));
    candidates.forEach(type -> types.asEnum(types.held(type).orElse(type)).ifPresent(enums::add));
    for (TypeElement type : enums) {
      for (String name : Literals.constantsOf(type)) {
        byConstant.computeIfAbsent(name, key -> new ArrayList<>()).add(type);
      }
    }
  }

  boolean has(String constant) {
    return byConstant.containsKey(constant);
  }

  /** The enums that have this constant, and that the generated class can name. */
  List<TypeElement> with(String constant) {
    return byConstant.getOrDefault(constant, List.of()).stream()
        .filter(types.destination::canAccess)
        .toList();
  }

  /** The constant's number, unless two enums disagree on it. */
  Optional<Integer> number(String constant) {
    List<Integer> numbers =
        byConstant.getOrDefault(constant, List.of()).stream()
            .map(type -> Literals.constantsOf(type).indexOf(constant))
            .distinct()
            .toList();
    return numbers.size() == 1 ? Optional.of(numbers.get(0)) : Optional.empty();
  }

  /** An array of the constants of one enum, or else of all; a null if there are none. */
  Expr table(Optional<TypeElement> type) {
    return tables.computeIfAbsent(type, key -> key.map(this::tableOf).orElseGet(this::tableOfAll));
  }

  private Expr tableOf(TypeElement type) {
    return table(ClassName.get(type), Expr.callStatic(ClassName.get(type), "values"));
  }

  private Expr tableOfAll() {
    TypeName any =
        ParameterizedTypeName.get(
            ClassName.get(Enum.class), WildcardTypeName.subtypeOf(Object.class));
    List<Expr> all = new ArrayList<>();
    for (String name : byConstant.keySet()) {
      if (number(name).isPresent() && !with(name).isEmpty()) {
        all.add(new Expr.Member(new Expr.TypeRef(ClassName.get(with(name).get(0))), name));
      }
    }
    return all.isEmpty()
        ? Expr.literal(null)
        : table(any, new Expr.New(ArrayTypeName.of(any), all));
  }

  private Expr table(TypeName item, Expr initializer) {
    return stores.add(
        "constants", "table", ArrayTypeName.of(item), initializer, Store.OnReset.KEEP);
  }
}
