package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** What we took a piece of source for, in names. Its text is for a message. */
sealed interface Expectation {
  /** Stands for a class that is yet to be generated. */
  String UNKNOWN = "?";

  /** What javac took the source for instead, if anything. */
  Optional<String> contradiction(Workspace workspace, Attribution javac, Tree at);

  private static String nameOf(Workspace workspace, TypeMirror type) {
    TypeMirror erased = workspace.types().erasure(type);
    return switch (erased.getKind()) {
      case DECLARED -> Mirrors.fullName(Mirrors.classOf((DeclaredType) erased));
      case ARRAY -> nameOf(workspace, ((ArrayType) erased).getComponentType()) + "[]";
      case ERROR -> UNKNOWN;
      default -> erased.getKind().name().toLowerCase(Locale.ROOT);
    };
  }

  private static boolean matches(String expected, String actual) {
    return expected.startsWith(UNKNOWN) || expected.equals(actual);
  }

  /**
   * A type. Unless it is exact, a supertype of Java's will do, if it unboxes alike: the members
   * that are reached through it are checked too, and nothing else depends on it.
   */
  record OfType(String name, TypeKind unboxed, boolean isExact) implements Expectation {
    static OfType of(Workspace workspace, TypeMirror type, boolean isExact) {
      return new OfType(nameOf(workspace, type), workspace.unboxed(type), isExact);
    }

    @Override
    public Optional<String> contradiction(Workspace workspace, Attribution javac, Tree at) {
      return javac
          .typeOf(at)
          .filter(type -> !fits(workspace, type))
          .map(type -> nameOf(workspace, type));
    }

    private boolean fits(Workspace workspace, TypeMirror type) {
      Stream<String> names =
          isExact ? Stream.of(nameOf(workspace, type)) : supertypes(workspace, type);
      return workspace.unboxed(type) == unboxed && names.anyMatch(actual -> matches(name, actual));
    }

    private static Stream<String> supertypes(Workspace workspace, TypeMirror type) {
      Stream<String> arrays =
          workspace.types().erasure(type) instanceof ArrayType array
              ? supertypes(workspace, array.getComponentType()).map(item -> item + "[]")
              : Stream.of(nameOf(workspace, type));
      return Stream.concat(
          arrays, workspace.members().lineage(type).stream().map(Mirrors::fullName));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A field, or a method with its parameters. */
  record Signature(String name, @Nullable List<String> parameters) {
    static Signature of(Workspace workspace, Element member) {
      String name = Members.ownerOf(member).getQualifiedName() + "." + member.getSimpleName();
      return new Signature(name, parametersOf(workspace, member));
    }

    static @Nullable List<String> parametersOf(Workspace workspace, Element member) {
      return member instanceof ExecutableElement method
          ? method.getParameters().stream()
              .map(parameter -> nameOf(workspace, parameter.asType()))
              .toList()
          : null;
    }

    boolean is(Signature actual) {
      List<String> others = actual.parameters;
      if (parameters == null || others == null || parameters.size() != others.size()) {
        return equals(actual);
      }
      return name.equals(actual.name)
          && IntStream.range(0, others.size())
              .allMatch(i -> matches(parameters.get(i), others.get(i)));
    }

    @Override
    public String toString() {
      return name + (parameters == null ? "" : "(" + String.join(", ", parameters) + ")");
    }
  }

  /** Any of these members. A method and its overrides are one, as a call reaches the same code. */
  record OfMember(List<Signature> members) implements Expectation {
    static OfMember of(Workspace workspace, TypeMirror receiver, List<? extends Element> members) {
      return new OfMember(
          members.stream().flatMap(member -> signatures(workspace, receiver, member)).toList());
    }

    private static Stream<Signature> signatures(
        Workspace workspace, TypeMirror receiver, Element member) {
      List<? extends Element> others =
          member instanceof ExecutableElement method
              ? workspace.members().withOverridden(receiver, method)
              : List.of();
      return Stream.concat(Stream.of(member), others.stream())
          .distinct()
          .map(one -> Signature.of(workspace, one));
    }

    @Override
    public Optional<String> contradiction(Workspace workspace, Attribution javac, Tree at) {
      Tree name = at instanceof MethodInvocationTree call ? call.getMethodSelect() : at;
      Element found = javac.elementOf(name).orElse(null);
      if (found == null || found instanceof TypeElement) {
        return Optional.empty();
      }
      if (!(found.getEnclosingElement() instanceof TypeElement owner)) {
        return Optional.of("the variable " + found.getSimpleName());
      }
      // For a static import, javac gives a copy of the member that belongs to the imported class.
      List<String> parameters = Signature.parametersOf(workspace, found);
      Element declared =
          workspace.members().all(owner.asType(), Mirrors.nameOf(found)).stream()
              .filter(each -> each.getKind() == found.getKind())
              .filter(each -> Objects.equals(Signature.parametersOf(workspace, each), parameters))
              .findFirst()
              .orElse(found);
      boolean agrees =
          signatures(workspace, owner.asType(), declared)
              .anyMatch(actual -> members.stream().anyMatch(expected -> expected.is(actual)));
      return agrees ? Optional.empty() : Optional.of(Signature.of(workspace, declared).toString());
    }

    @Override
    public String toString() {
      return members.get(0).toString();
    }
  }
}
