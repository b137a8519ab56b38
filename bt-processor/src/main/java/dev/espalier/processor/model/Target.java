package dev.espalier.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * The class that a tree becomes.
 *
 * @param robot the type that it is bound to
 * @param source where the tree is written, for its readers
 */
public record Target(
    ClassName name, TypeName robot, List<TypeVariableName> typeVariables, String source) {}
