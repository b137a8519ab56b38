package dev.espalier.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.HashSet;
import java.util.Set;

/**
 * Writes the class before a static member. Of two classes with one name, one needs its package, and
 * Java reads {@code robot.arm.Mode.FAST} as starting with our variable {@code robot}. In a cast it
 * reads a type, so such a member is reached through {@code ((robot.arm.Mode) null)}.
 */
final class Qualifiers {
  private final Set<ClassName> written = new HashSet<>();
  private final Set<TypeName> obscured = new HashSet<>();

  void write(TypeName type, Code out) {
    if (type instanceof ClassName name) {
      written.add(name);
    }
    if (obscured.contains(type)) {
      out.add("((").add(type).add(") null)");
    } else {
      out.add(type);
    }
  }

  /** Whether the source has to be written again. Only JavaPoet knows what it has imported. */
  boolean findObscured(String source, String ownPackage, Set<String> variables) {
    for (ClassName name : written) {
      String home = name.packageName();
      if (!home.equals(ownPackage)
          && variables.contains(home.split("\\.", -1)[0])
          && !source.contains("\nimport " + name.topLevelClassName() + ";")) {
        obscured.add(name);
      }
    }
    return !obscured.isEmpty();
  }
}
