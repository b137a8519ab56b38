package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * The class that a tree becomes.
 *
 * @param robot the type that it is bound to
 * @param source where the tree is written, for its readers
 * @param stores the fields that XML asks for, each after those that it needs
 * @param traced whether it tells listeners what it does
 */
public record Target(
    ClassName name,
    TypeName robot,
    List<TypeVariableName> typeVariables,
    String source,
    List<Store> stores,
    boolean traced) {
  public Target(
      ClassName name, TypeName robot, List<TypeVariableName> typeVariables, String source) {
    this(name, robot, typeVariables, source, List.of(), false);
  }

  public Target with(List<Store> needed) {
    return new Target(name, robot, typeVariables, source, needed, traced);
  }

  /** A traced class of the same tree. */
  public Target traced(ClassName as) {
    return new Target(as, robot, typeVariables, source, stores, true);
  }

  public Target withTracing(boolean on) {
    return new Target(name, robot, typeVariables, source, stores, on);
  }
}
