package dev.espalier.compiler.internal.xml;

import static dev.espalier.compiler.internal.model.XmlForm.cpp;
import static dev.espalier.compiler.internal.model.XmlForm.nav2;

import dev.espalier.compiler.internal.model.XmlForm;
import java.util.stream.IntStream;

/** The built-in elements that are no one kind of node, and are spelled out in several. */
public enum Macro {
  /** The element is a kind. */
  NONE(0, XmlForm.NONE),
  SWITCH2(2),
  SWITCH3(3),
  SWITCH4(4),
  SWITCH5(5),
  SWITCH6(6),
  PRECONDITION(1, cpp("Precondition", "if", "else")),
  LOOP_INT(1, loop("Int")),
  LOOP_BOOL(1, loop("Bool")),
  LOOP_DOUBLE(1, loop("Double")),
  LOOP_STRING(1, loop("String")),
  SKIP_UNLESS_UPDATED(1, cpp("SkipUnlessUpdated", "entry")),
  WAIT_VALUE_UPDATE(1, cpp("WaitValueUpdate", "entry")),
  SCRIPT(0, cpp("Script", "code")),
  SCRIPT_CONDITION(0, cpp("ScriptCondition", "code")),
  SET_BLACKBOARD(0, cpp("SetBlackboard", "value", "output_key")),
  UNSET_BLACKBOARD(0, cpp("UnsetBlackboard", "key")),
  WAS_ENTRY_UPDATED(0, cpp("WasEntryUpdated", "entry")),
  CHECK_INT(1, check("Int")),
  CHECK_BOOL(1, check("Bool")),
  CHECK_DOUBLE(1, check("Double")),
  CHECK_STRING(1, check("String")),
  RATE_CONTROLLER(1, nav2("RateController", "hz"));

  final int children;
  final XmlForm xml;

  Macro(int children, XmlForm xml) {
    this.children = children;
    this.xml = xml;
  }

  Macro(int cases) {
    this(
        cases + 1,
        cpp(
            "Switch" + cases,
            IntStream.rangeClosed(0, cases)
                .mapToObj(i -> i == 0 ? "variable" : "case_" + i)
                .toArray(String[]::new)));
  }

  private static XmlForm loop(String type) {
    return cpp("Loop" + type, "queue", "if_empty", "value");
  }

  private static XmlForm check(String type) {
    String id = "BlackboardCheck" + type;
    return XmlForm.of(XmlForm.Source.BTCPP_3, id, "value_A", "value_B", "return_on_mismatch");
  }
}
