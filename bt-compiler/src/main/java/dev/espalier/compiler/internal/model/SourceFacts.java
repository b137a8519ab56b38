package dev.espalier.compiler.internal.model;

import com.palantir.javapoet.TypeName;

/**
 * What the user's source allows a tree's code to rely on. It makes that code smaller, and is not
 * stored.
 */
public interface SourceFacts {
  SourceFacts NONE =
      new SourceFacts() {
        @Override
        public boolean isQuiet(String method) {
          return false;
        }

        @Override
        public boolean isEnumConstant(TypeName type, String name) {
          return false;
        }
      };

  /** Whether the robot's methods of this name provably cannot request a halt. */
  boolean isQuiet(String method);

  boolean isEnumConstant(TypeName type, String name);
}
