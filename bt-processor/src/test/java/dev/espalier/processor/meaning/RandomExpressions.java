package dev.espalier.processor.meaning;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Draws Java expressions of a wanted type. Most are valid; javac sorts out the rest. */
final class RandomExpressions {
  /** For each type, those that can be assigned to it. */
  private static final Map<String, List<String>> NARROWER = new LinkedHashMap<>();

  private static final Map<String, List<String>> CONSTANTS = new HashMap<>();

  static {
    type("byte", "", "(byte)-3 SMALL");
    type("short", "byte", "(short)300");
    type("char", "", "'a' LETTER");
    type("int", "byte short char Integer", "1 7 5000 -2 dial TABLE[1] LATE");
    type("long", "int short Long Integer", "3L 5_000_000_000L");
    type("float", "int long", "0.1f 2f");
    type("double", "int long float Double Integer", "0.25 -1.5 1e10");
    type("boolean", "", "true false armed");
    type("Integer", "", "2 1000 BOXED");
    type("Long", "", "4L");
    type("Double", "", "2.5");
    type("Number", "Integer Long Double", "BOXED");
    type("String", "", "\"a\" label");
    type("CharSequence", "String", "\"b\"");
    type("Servo", "", "SERVO");
    type("Stepper", "", "STEPPER");
    type("Motor", "Servo Stepper", "MOTOR");
    type("Named", "Servo Stepper", "SERVO");
    type("List<String>", "", "NAMES");
    type("List<Integer>", "", "COUNTS");
    type("Object", "Number Integer String CharSequence Motor Named List<String> Double", "MOTOR");
  }

  static final List<String> TYPES = List.copyOf(NARROWER.keySet());

  private static final List<String> NUMBERS =
      List.of("byte", "short", "char", "int", "long", "float", "double");

  private final SplittableRandom random;

  RandomExpressions(SplittableRandom random) {
    this.random = random;
  }

  private static void type(String name, String narrower, String constants) {
    NARROWER.put(name, narrower.isEmpty() ? List.of() : List.of(narrower.split(" ")));
    CONSTANTS.put(name, List.of(constants.split(" ")));
  }

  /** The name of the robot's field of a type. */
  static String field(String type) {
    return "a" + type.replaceAll("\\W", "");
  }

  static String constant(String type) {
    return CONSTANTS.get(type).get(0);
  }

  /**
   * An expression that can be assigned to the type.
   *
   * @param variables those in scope, with their types
   * @param robot the name of a leaf's parameter; null outside a leaf, where there are no calls
   */
  String of(String type, Map<String, String> variables, String robot, int depth) {
    List<String> fitting =
        variables.keySet().stream()
            .filter(
                name ->
                    variables.get(name).equals(type)
                        || NARROWER.get(type).contains(variables.get(name)))
            .toList();
    Function<String, String> inner = wanted -> of(wanted, variables, robot, depth - 1);
    int choice = random.nextInt(depth <= 0 ? 5 : 12);
    if (choice < 3 && !fitting.isEmpty()) {
      return pick(fitting);
    } else if (choice == 3 && robot != null) {
      return robot + "." + field(type);
    } else if (choice == 5 && !NARROWER.get(type).isEmpty()) {
      return inner.apply(pick(NARROWER.get(type)));
    } else if (choice == 6) {
      return "(%s ? %s : %s)"
          .formatted(inner.apply("boolean"), inner.apply(type), inner.apply(type));
    } else if (choice == 7) {
      return "((%s) (%s))"
          .formatted(type, inner.apply(NUMBERS.contains(type) ? pick(NUMBERS) : type));
    } else if (choice > 7) {
      return compound(type, inner, robot);
    }
    return pick(CONSTANTS.get(type));
  }

  private String compound(String type, Function<String, String> inner, String robot) {
    if (type.equals("boolean")) {
      String compared = pick(List.of("int", "double", "Integer", "Object", "Motor", "Number"));
      return random.nextBoolean()
          ? "(%s %s %s)"
              .formatted(inner.apply(compared), pick(List.of("==", "!=")), inner.apply(compared))
          : "(%s > %s || %s)"
              .formatted(inner.apply("long"), inner.apply("float"), inner.apply(type));
    } else if (type.equals("int") && robot != null && random.nextBoolean()) {
      return robot + pick(List.of(".next()", ".aint++", ".self().LIMIT", ".self().twice(3)"));
    } else if (NUMBERS.indexOf(type) >= NUMBERS.indexOf("int")) {
      return random.nextInt(3) == 0
          ? "(%s %s)".formatted(inner.apply(type), pick(List.of("/ 2", "% 3", "* 1_000_000")))
          : "(%s %s %s)"
              .formatted(inner.apply(type), pick(List.of("+", "-", "*")), inner.apply(type));
    } else if (robot != null && !NUMBERS.contains(type)) {
      return random.nextBoolean()
          ? "same(%s)".formatted(inner.apply(type))
          : "either(%s, %s, %s)"
              .formatted(inner.apply("boolean"), inner.apply(type), inner.apply(type));
    }
    return pick(CONSTANTS.get(type));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
