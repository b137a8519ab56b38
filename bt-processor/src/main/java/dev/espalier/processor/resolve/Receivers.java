package dev.espalier.processor.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.processor.model.Binding;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Receiver;
import dev.espalier.processor.model.Receiver.Sort;
import dev.espalier.processor.model.Receiver.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds the fields and indexes that lead to a receiver, by which it is told from others. */
final class Receivers {
  /** Fields that name each other do not compile, but this runs before javac says so. */
  private static final int MAX_ALIASES = 16;

  private final Destination destination;
  private final Workspace workspace;
  private final Members members;
  private final List<Step> path = new ArrayList<>();
  private int aliases;

  /** For one receiver. */
  Receivers(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    members = workspace.members();
  }

  Receiver of(Typed receiver) {
    Expr code = receiver.expr().spelledOut();
    follow(code);
    List<TypeElement> lineage = members.lineage(receiver.actualType());
    TypeElement type = (TypeElement) members.bounds(receiver.actualType()).get(0).asElement();
    String text = describe(code);
    if (code instanceof Expr.TypeRef) {
      // A class is no object of its own type.
      return new Receiver(
          text, List.copyOf(path), List.of(type + ".class"), Receiver.Openness.FINAL_CLASS);
    }
    return new Receiver(
        text,
        List.copyOf(path),
        Stream.concat(
                Stream.concat(Stream.of(type), lineage.stream())
                    .map(each -> each.getQualifiedName().toString()),
                Stream.of("java.lang.Object"))
            .distinct()
            .toList(),
        type.getKind().isInterface()
            ? Receiver.Openness.INTERFACE
            : type.getModifiers().contains(Modifier.FINAL)
                ? Receiver.Openness.FINAL_CLASS
                : Receiver.Openness.CLASS);
  }

  /** Adds the steps of an expression, and gives its type if that is known. */
  private Optional<TypeMirror> follow(Expr code) {
    if (code instanceof Expr.Cast cast) {
      Optional<TypeMirror> operand = follow(cast.operand());
      return named(cast.type()).or(() -> operand);
    } else if (code instanceof Expr.Member member) {
      return field(follow(member.target()), member.name());
    } else if (code instanceof Expr.Index item) {
      Optional<TypeMirror> array = follow(item.array());
      path.add(index(item.index()));
      return array
          .filter(type -> type.getKind() == TypeKind.ARRAY)
          .map(type -> ((ArrayType) type).getComponentType());
    } else if (code instanceof Expr.Call call && call.target() != null) {
      return call(follow(call.target()), call);
    }
    path.add(new Step(Sort.OTHER, describe(code)));
    if (code instanceof Expr.TypeRef type) {
      return named(type.type());
    }
    return code instanceof Expr.Ref ref && ref.symbol() instanceof Binding item
        ? named(item.type())
        : Optional.of(destination.robot()).filter(robot -> code.equals(Expr.robot()));
  }

  private Optional<TypeMirror> field(Optional<TypeMirror> owner, String name) {
    VariableElement field = owner.flatMap(type -> members.field(type, name)).orElse(null);
    if (field == null) {
      path.add(new Step(Sort.OTHER, name));
      return Optional.empty();
    }
    Sort sort = field.getModifiers().contains(Modifier.FINAL) ? Sort.FINAL_FIELD : Sort.OTHER;
    Optional<List<String>> alias =
        sort == Sort.FINAL_FIELD ? FieldAliases.of(workspace, field) : Optional.empty();
    if (alias.isPresent() && !alias.get().isEmpty() && aliases++ < MAX_ALIASES) {
      Optional<TypeMirror> reached = owner;
      for (String step : alias.get()) {
        reached = field(reached, step);
      }
    } else {
      if (field.getModifiers().contains(Modifier.STATIC)) {
        path.clear();
        path.add(new Step(Sort.OTHER, "static"));
      }
      path.add(
          new Step(alias.isPresent() ? Sort.OTHER : sort, Members.ownerOf(field) + "." + name));
    }
    return owner.map(type -> workspace.known(members.typeOf(type, field)));
  }

  private Optional<TypeMirror> call(Optional<TypeMirror> owner, Expr.Call call) {
    List<ExecutableElement> methods =
        owner.stream()
            .flatMap(type -> members.methods(type, call.method()).stream())
            .filter(method -> method.getParameters().size() == call.arguments().size())
            .toList();
    if (methods.size() != 1) {
      path.add(new Step(Sort.OTHER, call.method()));
      return Optional.empty();
    }
    TypeMirror type = owner.orElseThrow();
    boolean isLookUp =
        call.method().equals("get")
            && call.arguments().size() == 1
            && Stream.of(List.class, Map.class)
                .anyMatch(each -> workspace.as(type, ClassName.get(each)).isPresent());
    if (isLookUp) {
      path.add(index(call.arguments().get(0)));
    } else {
      boolean isComponent = call.arguments().isEmpty() && Calls.isPure(workspace, methods.get(0));
      path.add(
          new Step(
              isComponent ? Sort.FINAL_FIELD : Sort.OTHER,
              Members.ownerOf(methods.get(0)) + "." + call.method()));
    }
    return Optional.of(
        workspace.known(((ExecutableType) members.typeOf(type, methods.get(0))).getReturnType()));
  }

  private Step index(Expr index) {
    return constant(index.withoutCasts())
        .map(
            value ->
                new Step(
                    Sort.CONSTANT_INDEX,
                    value instanceof Character letter
                        ? String.valueOf((int) letter)
                        : value.toString()))
        .orElse(new Step(Sort.INDEX, "?"));
  }

  /** The value of a literal or a class's constant, or the element of an enum's. */
  private Optional<Object> constant(Expr code) {
    if (code instanceof Expr.Member member && member.target() instanceof Expr.TypeRef owner) {
      return named(owner.type())
          .flatMap(type -> members.field(type, member.name()))
          .map(
              field ->
                  field.getKind() == ElementKind.ENUM_CONSTANT ? field : field.getConstantValue());
    }
    return code instanceof Expr.Literal literal
        ? Optional.ofNullable(literal.value())
        : Optional.empty();
  }

  private Optional<TypeMirror> named(TypeName type) {
    TypeName raw = type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    return raw instanceof ClassName name
        ? workspace.find(name.canonicalName()).map(TypeElement::asType)
        : Optional.empty();
  }

  private String describe(Expr code) {
    if (code instanceof Expr.Cast cast) {
      return describe(cast.operand());
    } else if (code instanceof Expr.Member member) {
      return describe(member.target()) + "." + member.name();
    } else if (code instanceof Expr.Index item) {
      return describe(item.array()) + "[" + index(item.index()).name() + "]";
    } else if (code instanceof Expr.Call call && call.target() != null) {
      return describe(call.target())
          + "."
          + call.method()
          + call.arguments().stream()
              .map(argument -> index(argument).name())
              .collect(Collectors.joining(", ", "(", ")"));
    } else if (code instanceof Expr.TypeRef type) {
      return type.type().toString().replaceAll(".*\\.", "");
    }
    return code instanceof Expr.Ref ref ? ref.symbol().name() : "?";
  }
}
