package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.front.xml.script.ScriptParser;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Compiles the script in one attribute to Java expressions. */
final class ScriptCompiler {
  private final Context context;
  private final Outline node;
  private final String source;
  private final List<Script> statements;
  private final Operations operations;

  ScriptCompiler(Context context, Outline node, String attribute) {
    this.context = context;
    this.node = node;
    source = ScriptParser.quoted(new Ports(context, node).require(attribute));
    statements = context.usage().script(node, attribute).orElseThrow();
    operations = context.operations("The script \"" + source + '"', node);
  }

  /** A condition on the value of the last statement. */
  Node test() {
    Expr test = operations.truth(value(statements.get(statements.size() - 1)));
    if (statements.size() > ScriptParser.MAX_DEPTH) {
      throw Problem.BAD_SCRIPT.reject(
          node.origin(),
          source,
          "a test has more than 60 statements",
          "move some into a <Script>.");
    }
    for (int i = statements.size() - 2; i >= 0; i--) {
      test = Expr.binary(done(statements.get(i)), "&&", test);
    }
    return Shapes.test(source, test, node.origin());
  }

  List<Expr> effects() {
    return statements.stream()
        .map(
            statement ->
                statement instanceof Script.Assignment store
                    ? cell(store).write(stored(store))
                    : done(statement))
        .toList();
  }

  /** Evaluates a statement, and is true. */
  private Expr done(Script statement) {
    Expr value =
        statement instanceof Script.Choice choice
            ? new Expr.Conditional(test(choice), done(choice.whenTrue()), done(choice.whenFalse()))
            : value(statement).expr();
    return Expr.callStatic(PortTypes.SCRIPTS, "done", value);
  }

  private Typed value(Script written) {
    Script script =
        written instanceof Script.Name name ? context.usage().resolve(node, name) : written;
    if (script instanceof Script.Constant constant) {
      return context.types().constant(constant.value());
    } else if (script instanceof Script.Name name) {
      return context.cells().of(node, name.key()).read();
    } else if (script instanceof Script.Assignment store) {
      return Typed.of(cell(store).assign(stored(store)), cell(store).type, false);
    } else if (script instanceof Script.Unary unary) {
      return operations.unary(unary.operator(), value(unary.operand()));
    } else if (script instanceof Script.Choice choice) {
      return operations.choose(test(choice), value(choice.whenTrue()), value(choice.whenFalse()));
    }
    Script.Binary binary = (Script.Binary) script;
    String operator = binary.operator();
    Typed left = value(binary.left());
    Typed right = value(binary.right());
    if (!operator.equals("&&") && !operator.equals("||")) {
      return operations.binary(left, operator, right);
    }
    // BehaviorTree.CPP evaluates both sides, which shows only where the right one assigns.
    return context
        .types()
        .test(
            Expr.binary(
                operations.truth(left),
                binary.right().assigns() ? operator.substring(1) : operator,
                operations.truth(right)));
  }

  private Expr test(Script.Choice choice) {
    return operations.truth(value(choice.test()));
  }

  private Cell cell(Script.Assignment store) {
    return context.cells().of(node, store.key());
  }

  private Expr stored(Script.Assignment store) {
    return converted(
        store.value(),
        cell(store).type,
        context.operations("In \"" + source + "\", the key \"" + store.key() + '"', node));
  }

  /**
   * Each branch of a choice is converted by itself, so that both may be names of an enum's
   * constants.
   */
  private Expr converted(Script script, TypeMirror type, Operations target) {
    return script instanceof Script.Choice choice
        ? new Expr.Conditional(
            test(choice),
            converted(choice.whenTrue(), type, target),
            converted(choice.whenFalse(), type, target))
        : target.convert(value(script), type).expr();
  }
}
