package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in arrays what a very large tree has too much of. A constructor holds 64 KB of code, and a
 * class 65,535 constants, of which a field takes three. Inner classes fill the arrays, each with
 * limits of its own.
 */
final class OverflowArrays {

  /** The most fields, methods and constants that are declared one by one. */
  static final int MAX_MEMBERS = 9_000;

  private static final int MAX_LITERALS = 6_000;

  /** The parts of expressions that one constructor can evaluate. */
  private static final int MAX_WEIGHT = 10_000;

  private static final int PAGE_SIZE = 1_000;

  private static final class Page {
    final String name;
    final TypeName item;
    int size;

    Page(String name, TypeName item) {
      this.name = name;
      this.item = item;
    }
  }

  private final ClassName owner;
  private final Qualifiers qualifiers;
  private final List<Page> pages = new ArrayList<>();
  private final Map<List<Object>, Page> open = new HashMap<>();
  private final List<MethodSpec.Builder> fillers = new ArrayList<>();
  private int constructorWeight;
  private int fillerWeight = MAX_WEIGHT;

  OverflowArrays(ClassName owner, Qualifiers qualifiers) {
    this.owner = owner;
    this.qualifiers = qualifiers;
  }

  /** Takes a store if the constructor is full. Those that it needs have come before it. */
  boolean takes(Store store) {
    constructorWeight += weight(store.initializer());
    if (constructorWeight <= MAX_WEIGHT || store.mirror() != null || !fits(store.type())) {
      return false;
    }
    qualifiers.move(store.name(), add(store.type(), "_stores", store.initializer()));
    return true;
  }

  /** Takes a field if the constructor is full, or if it needs none and the class is crowded. */
  boolean takes(Field field, boolean isCrowded) {
    Expr initializer = field.initializer();
    constructorWeight += initializer == null ? 0 : weight(initializer);
    if (!(initializer == null ? isCrowded : constructorWeight > MAX_WEIGHT)
        || !fits(field.type())) {
      return false;
    }
    qualifiers.move("this", owner.simpleName() + ".this");
    qualifiers.move(field.name(), add(field.type(), "_fields", initializer));
    return true;
  }

  /** Takes the literals for which the class has no room. No field may be declared after this. */
  void takeLiterals(Program program) {
    Set<Expr.Literal> all = new LinkedHashSet<>();
    program.routines().forEach(each -> each.code().all(Expr.Literal.class).forEach(all::add));
    all.removeIf(literal -> typeOf(literal) == null);
    for (Expr.Literal literal : all.stream().skip(MAX_LITERALS).toList()) {
      qualifiers.move(literal, add(Objects.requireNonNull(typeOf(literal)), "_literals", literal));
    }
  }

  void declare(TypeSpec.Builder type) {
    for (Page page : pages) {
      TypeName element = page.item;
      String dimensions = "";
      for (; element instanceof ArrayTypeName array; element = array.componentType()) {
        dimensions += "[]";
      }
      TypeName raw = element instanceof ParameterizedTypeName generic ? generic.rawType() : element;
      type.addField(
          FieldSpec.builder(ArrayTypeName.of(page.item), page.name, Modifier.FINAL)
              .initializer("new $T[$L]$L", raw, page.size, dimensions)
              .build());
    }
    for (int i = 0; i < fillers.size(); i++) {
      String name = "Filler_" + i;
      TypeSpec.Builder filler = TypeSpec.classBuilder(name).addModifiers(Modifier.FINAL);
      type.addType(filler.addMethod(fillers.get(i).build()).build());
      type.addInitializerBlock(CodeBlock.of("new $L();\n", name));
    }
  }

  /** The code that names the new item. */
  private String add(TypeName type, String suffix, @Nullable Expr value) {
    Page page = open.get(List.of(type, suffix));
    if (page == null || page.size == PAGE_SIZE) {
      page = new Page("page" + pages.size() + suffix, type);
      pages.add(page);
      open.put(List.of(type, suffix), page);
    }
    String place = page.name + "[" + page.size++ + "]";
    if (value != null) {
      // The assignment takes as much code as three more parts.
      int weight = weight(value) + 3;
      if (fillerWeight + weight > MAX_WEIGHT) {
        fillers.add(MethodSpec.constructorBuilder());
        fillerWeight = 0;
      }
      fillerWeight += weight;
      fillers
          .get(fillers.size() - 1)
          .addStatement("$L = $L", place, ExprWriter.code(value, qualifiers));
    }
    return place;
  }

  private static int weight(Expr initializer) {
    return (int) initializer.all().count() + 2;
  }

  /** Java cannot make an array of a type variable. */
  private static boolean fits(TypeName type) {
    return type instanceof ArrayTypeName array
        ? fits(array.componentType())
        : !(type instanceof TypeVariableName);
  }

  private static @Nullable TypeName typeOf(Expr.Literal literal) {
    Object value = literal.value();
    return value instanceof String
        ? ClassName.get(String.class)
        : value instanceof Double ? TypeName.DOUBLE : value instanceof Long ? TypeName.LONG : null;
  }
}
