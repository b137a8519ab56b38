package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.ClassName;

/** Espalier's public types, spelled out so that the processor path needs none of their jars. */
public final class Library {
  public static final String ANNOTATIONS = "dev.espalier.annotations";
  public static final String DSL = "dev.espalier.dsl";
  private static final String RUNTIME = "dev.espalier.runtime";
  private static final String SUPPORT = RUNTIME + ".support";

  public static final ClassName TREE_BUILDER = ClassName.get(DSL, "TreeBuilder");
  public static final ClassName NODE = ClassName.get(DSL, "Node");

  public static final ClassName STATUS = ClassName.get(RUNTIME, "Status");
  public static final ClassName BEHAVIOR = ClassName.get(RUNTIME, "Behavior");
  public static final ClassName NANO_CLOCK = ClassName.get(RUNTIME, "NanoClock");
  public static final ClassName OUTLINE = ClassName.get(RUNTIME, "Outline");
  public static final ClassName CHILD = ClassName.get(RUNTIME, "Child");
  public static final ClassName CHILDREN = ClassName.get(RUNTIME, "Children");

  public static final ClassName COMPILED_TREE = ClassName.get(SUPPORT, "CompiledTree");
  public static final ClassName TRACED_TREE = ClassName.get(SUPPORT, "TracedTree");
  public static final ClassName INSPECTABLE = ClassName.get(SUPPORT, "Inspectable");
  public static final ClassName FAULTS = ClassName.get(SUPPORT, "Faults");
  public static final ClassName JOBS = ClassName.get(SUPPORT, "Jobs");
  public static final ClassName AMOUNTS = ClassName.get(SUPPORT, "Amounts");
  public static final ClassName DICE = ClassName.get(SUPPORT, "Dice");
  public static final ClassName HANDLES = ClassName.get(SUPPORT, "Handles");

  public static final ClassName NEST = ClassName.get(SUPPORT, "Nest");
  public static final ClassName RESOURCES = ClassName.get(SUPPORT, "Resources");
  public static final ClassName WALK = ClassName.get(SUPPORT, "Walk");

  private Library() {}
}
