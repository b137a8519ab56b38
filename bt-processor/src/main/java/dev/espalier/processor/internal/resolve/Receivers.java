package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewClassTree;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.Receiver.Openness;
import dev.espalier.compiler.internal.model.Receiver.Sort;
import dev.espalier.compiler.internal.model.Receiver.Step;
import dev.espalier.processor.internal.resolve.FieldAliases.Alias;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the fields and indexes that lead to a receiver, by which it is told from others. */
final class Receivers {
  /** Fields that name each other do not compile, but this runs before javac says so. */
  private static final int MAX_ALIASES = 16;

  private final Destination destination;
  private final Workspace workspace;
  private final Members members;
  private final List<Step> path = new ArrayList<>();
  private int aliases;

  /** The field that the path ends in, if it does. */
  private @Nullable Holder holder;

  /** A field, with the path to its owner. */
  private record Holder(FieldAliases aliases, TypeMirror owner, List<Step> path) {}

  /** For one receiver. */
  Receivers(Destination destination) {
    this.destination = destination;
    workspace = destination.workspace();
    members = workspace.members();
  }

  Receiver of(Typed receiver) {
    Expr code = receiver.expr().spelledOut();
    follow(code);
    return code instanceof Expr.TypeRef
        ? ofClass(describe(code), members.classOf(receiver.actualType()) + ".class")
        : typed(describe(code), receiver.actualType());
  }

  /** A receiver inside the code of an object: a path of its fields, or else any object. */
  Receiver ofPart(Typed owner, String part, TypeMirror type) {
    Expr code = owner.expr().spelledOut();
    Optional<TypeMirror> reached = follow(code);
    if (part.matches("\\w+(\\.\\w+)*")) {
      for (String name : part.split("\\.", -1)) {
        reached = field(reached, name);
      }
      return typed(describe(code) + "." + part, type);
    }
    path.clear();
    return typed("an object that " + describe(code) + " calls", type);
  }

  /** The robot of a nested tree, if a final field holds the tree and shows what it was made for. */
  Optional<Receiver> robotOf(Typed tree) {
    Expr code = tree.expr().spelledOut();
    follow(code);
    Holder last = holder;
    if (last == null) {
      return Optional.empty();
    }
    ExpressionTree robot =
        last.aliases
            .creation()
            .<ExpressionTree>flatMap(made -> made.getArguments().stream().findFirst())
            .orElse(null);
    if (String.valueOf(robot).equals("this")) {
      backToOwner(last);
    } else if (!(robot instanceof NewClassTree)) {
      Alias alias = last.aliases.ofArgument(0).orElse(Alias.SHARED);
      if (alias.fields().isEmpty()) {
        return Optional.empty();
      }
      followAlias(alias, backToOwner(last));
    }
    return Optional.of(typed("the robot of " + describe(code), workspace.object()));
  }

  /** Any object of the class that {@link Receiver#type} names. */
  Receiver anyOf(String name) {
    if (name.endsWith(".class")) {
      return ofClass(name, name).anywhere();
    }
    TypeMirror type = workspace.find(name).isPresent() ? workspace.type(name) : workspace.object();
    return typed(name, type).anywhere();
  }

  /** For a static method: the class, which differs from every instance of it. */
  private Receiver ofClass(String text, String literal) {
    return new Receiver(text, List.copyOf(path), List.of(literal), Openness.FINAL_CLASS);
  }

  private Receiver typed(String text, TypeMirror declared) {
    TypeElement type = members.classOf(declared);
    Set<String> names = new LinkedHashSet<>(List.of(Mirrors.fullName(type)));
    members.lineage(declared).forEach(parent -> names.add(Mirrors.fullName(parent)));
    Openness openness =
        type.getKind().isInterface()
            ? Openness.INTERFACE
            : Mirrors.isFinal(type) ? Openness.FINAL_CLASS : Openness.CLASS;
    return new Receiver(text, List.copyOf(path), List.copyOf(names), openness);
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
      add(index(item.index()));
      return array
          .filter(type -> type.getKind() == TypeKind.ARRAY)
          .map(type -> ((ArrayType) type).getComponentType());
    } else if (code instanceof Expr.Call call && call.target() != null) {
      return call(follow(call.target()), call);
    }
    add(new Step(code.equals(Expr.robot()) ? Sort.ROBOT : Sort.OTHER, describe(code)));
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
      add(new Step(Sort.OTHER, name));
      return Optional.empty();
    }
    FieldAliases own = new FieldAliases(workspace, field);
    Holder before = holder;
    Optional<Alias> passed = before == null ? Optional.empty() : before.aliases.passedTo(own);
    Optional<Alias> alias = passed.or(own::ofValue);
    if (alias.isPresent() && !alias.get().fields().isEmpty() && aliases++ < MAX_ALIASES) {
      followAlias(
          alias.get(), before != null && passed.isPresent() ? backToOwner(before) : owner.get());
    } else {
      if (Mirrors.isStatic(field)) {
        path.clear();
        add(new Step(Sort.OTHER, "static"));
      }
      Holder next = new Holder(own, owner.get(), List.copyOf(path));
      boolean isUnshared = Mirrors.isFinal(field) && alias.isEmpty();
      Sort sort = isUnshared ? Sort.FINAL_FIELD : Sort.OTHER;
      add(new Step(sort, Members.ownerOf(field) + "." + name));
      holder = next;
    }
    return owner.map(type -> workspace.typeOf(type, field));
  }

  private void add(Step step) {
    path.add(step);
    holder = null;
  }

  /** Makes the path end at a field's owner, and gives the type of that. */
  private TypeMirror backToOwner(Holder field) {
    path.clear();
    path.addAll(field.path);
    holder = null;
    return field.owner;
  }

  private void followAlias(Alias alias, TypeMirror owner) {
    Optional<TypeMirror> reached =
        Optional.of(alias.type() == null ? owner : alias.type().asType());
    for (String name : alias.fields()) {
      reached = field(reached, name);
    }
  }

  private Optional<TypeMirror> call(Optional<TypeMirror> owner, Expr.Call call) {
    List<ExecutableElement> methods =
        owner.stream()
            .flatMap(type -> members.methods(type, call.method()).stream())
            .filter(method -> method.getParameters().size() == call.arguments().size())
            .toList();
    if (methods.size() != 1) {
      add(new Step(Sort.OTHER, call.method()));
      return Optional.empty();
    }
    TypeMirror type = owner.orElseThrow();
    boolean isLookUp =
        call.method().equals("get")
            && call.arguments().size() == 1
            && Stream.of(List.class, Map.class)
                .anyMatch(each -> workspace.as(type, ClassName.get(each)).isPresent());
    if (isLookUp) {
      add(index(call.arguments().get(0)));
    } else {
      boolean isComponent = call.arguments().isEmpty() && Calls.isPure(workspace, methods.get(0));
      String name = Members.ownerOf(methods.get(0)) + "." + call.method();
      if (isComponent && members.field(type, call.method()).isPresent()) {
        return field(owner, call.method());
      }
      add(new Step(isComponent ? Sort.FINAL_FIELD : Sort.OTHER, name));
    }
    return Optional.of(workspace.known(members.signatureOf(type, methods.get(0)).getReturnType()));
  }

  private Step index(Expr index) {
    Object value = constant(index.withoutCasts()).orElse(null);
    if (value == null) {
      return new Step(Sort.INDEX, "?");
    }
    String text =
        value instanceof Character letter ? String.valueOf((int) letter) : value.toString();
    return new Step(Sort.CONSTANT_INDEX, text);
  }

  /** The value of a literal or a class's constant, or the element of an enum's. */
  private Optional<Object> constant(Expr code) {
    if (code instanceof Expr.Member member && member.target() instanceof Expr.TypeRef owner) {
      return named(owner.type())
          .flatMap(type -> members.field(type, member.name()))
          .map(Mirrors::constantOf);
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
      Stream<String> arguments = call.arguments().stream().map(argument -> index(argument).name());
      String list = arguments.collect(Collectors.joining(", ", "(", ")"));
      return describe(call.target()) + "." + call.method() + list;
    } else if (code instanceof Expr.TypeRef type) {
      return type.type().toString().replaceAll(".*\\.", "");
    }
    return code instanceof Expr.Ref ref ? ref.symbol().name() : "?";
  }
}
