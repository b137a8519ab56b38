package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Writes the class before a static member. Java reads a name as a variable if it can, so one of
 * ours may obscure the user's class {@code STOPPED}, or the package in {@code robot.arm.Mode.FAST}.
 * Such a class is named in full, or else in a cast, where Java reads a type: {@code
 * ((robot.arm.Mode) null)}. It also knows what {@link OverflowArrays} has moved.
 */
final class Qualifiers {
  private final Map<Object, String> places = new HashMap<>();
  private final Set<ClassName> written = new HashSet<>();
  private final Set<TypeName> inFull = new HashSet<>();
  private final Set<TypeName> inCast = new HashSet<>();

  /** Has other code stand for a variable, which is given by its name, or for a literal. */
  void move(Object variableOrLiteral, String place) {
    places.put(variableOrLiteral, place);
  }

  String placeOf(Object variableOrLiteral, String usual) {
    return places.isEmpty() ? usual : places.getOrDefault(variableOrLiteral, usual);
  }

  void forgetMoves() {
    places.clear();
  }

  void write(TypeName type, Code out) {
    if (type instanceof ClassName name) {
      written.add(name);
    }
    if (inCast.contains(type)) {
      out.add("((").add(type).add(") null)");
    } else if (inFull.contains(type)) {
      out.add(type.toString());
    } else {
      out.add(type);
    }
  }

  /** Whether the source has to be written again. Only JavaPoet knows what it has imported. */
  boolean findObscured(String source, String ownPackage, Set<String> variables) {
    for (ClassName name : written) {
      ClassName top = name.topLevelClassName();
      boolean isShort =
          name.packageName().equals(ownPackage) || source.contains("\nimport " + top + ";");
      boolean isFullNameObscured = variables.contains(top.canonicalName().split("\\.", -1)[0]);
      if (isShort ? variables.contains(top.simpleName()) : isFullNameObscured) {
        (isFullNameObscured ? inCast : inFull).add(name);
      }
    }
    return !inCast.isEmpty() || !inFull.isEmpty();
  }
}
