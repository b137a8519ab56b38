package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Problem;
import dev.espalier.processor.front.xml.read.Outline;
import dev.espalier.processor.front.xml.script.Script;
import dev.espalier.processor.front.xml.script.ScriptParser;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Compiles the script in one attribute to Java expressions. */
final class ScriptCompiler {
  private final Context context;
  private final Outline node;
  private final String source;
  private final List<Script> statements;
  private final Coercions coercions;
  private final Operations operations;

  ScriptCompiler(Context context, Outline node, String attribute) {
    this.context = context;
    this.node = node;
    source =
        ScriptParser.quoted(
            context
                .usage()
                .names
                .source(node, attribute)
                .orElseThrow(() -> new Ports(context, node).missing(attribute)));
    statements = context.usage().script(node, attribute).orElseThrow();
    coercions = context.coercions("The script \"" + source + '"', node);
    operations = new Operations(coercions);
  }

  /** A condition on the value of the last statement. */
  Node test() {
    Expr test = coercions.truth(value(statements.get(statements.size() - 1)));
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

  private Typed value(Script script) {
    return value(script, null);
  }

  /** The expected type tells apart the constants of two enums that have one name. */
  private Typed value(Script written, @Nullable TypeMirror expected) {
    Script script = resolved(written);
    if (script instanceof Script.Constant constant) {
      return context.types().constant(constant.value());
    } else if (script instanceof Script.Enumerator constant) {
      return coercions.enumerator(constant.name(), expected);
    } else if (script instanceof Script.Name name) {
      return context.cells().of(node, name.key()).read();
    } else if (script instanceof Script.Assignment store) {
      return Typed.of(cell(store).assign(stored(store)), cell(store).type, false);
    } else if (script instanceof Script.Unary unary) {
      return operations.unary(unary.operator(), number(unary.operand(), unary.operator()));
    } else if (script instanceof Script.Choice choice) {
      TypeMirror common =
          expected != null ? expected : commonEnum(choice.whenTrue(), choice.whenFalse());
      return operations.choose(
          test(choice), value(choice.whenTrue(), common), value(choice.whenFalse(), common));
    }
    return binary((Script.Binary) script);
  }

  private Typed binary(Script.Binary binary) {
    String operator = binary.operator();
    Script left = binary.left();
    Script right = binary.right();
    if (Script.COMPARISONS.contains(operator)) {
      if (Stream.of(left, right)
              .map(this::content)
              .allMatch(
                  side -> side.isText() || (side.isAmbiguous() && side.has(Content.Trait.TEXT)))
          && !(content(left).isText() && content(right).isText())) {
        throw coercions.clash(
            " compares a key that is text at one time and a number at another, and BehaviorTree.CPP compares those differently",
            "write only numbers into it, with a <Script>.");
      }
      TypeMirror common = commonEnum(left, right);
      return context
          .types()
          .test(operations.compare(value(left, common), operator, value(right, common)));
    } else if (operator.equals("&&") || operator.equals("||")) {
      // BehaviorTree.CPP evaluates both sides, which shows only where the right one assigns.
      return context
          .types()
          .test(
              Expr.binary(
                  coercions.truth(value(left)),
                  right.assigns() ? operator.substring(1) : operator,
                  coercions.truth(value(right))));
    } else if (operator.equals("..")
        || (operator.equals("+") && content(left).isText() && content(right).isText())) {
      return coercions.join(printed(left), content(left), printed(right), content(right));
    }
    return operations.calculate(number(left, operator), operator, number(right, operator));
  }

  /** An operand of arithmetic, which may be text only if that always spells a number. */
  private Typed number(Script operand, String operator) {
    Content content = content(operand);
    if (content.isText() && content.has(Content.Trait.WORDS) && !operator.equals("!")) {
      throw coercions.clash(
          " applies " + operator + " to text", "to join text and a number, write .. between them.");
    }
    return value(operand);
  }

  /** Each branch of a choice is printed in its own way. */
  private Typed printed(Script script) {
    if (!(script instanceof Script.Choice choice)) {
      return value(script);
    }
    Function<Script, Typed> text = branch -> coercions.text(printed(branch), content(branch));
    return operations.choose(
        test(choice), text.apply(choice.whenTrue()), text.apply(choice.whenFalse()));
  }

  private @Nullable TypeMirror commonEnum(Script one, Script other) {
    return content(one).or(content(other)).commonEnums().stream()
        .findFirst()
        .map(TypeElement::asType)
        .orElse(null);
  }

  private Content content(Script script) {
    return context.cells().content(node, script);
  }

  private Script resolved(Script script) {
    return script instanceof Script.Name name ? context.usage().resolve(node, name) : script;
  }

  private Expr test(Script.Choice choice) {
    return coercions.truth(value(choice.test()));
  }

  private Cell cell(Script.Assignment store) {
    return context.cells().of(node, store.key());
  }

  private Expr stored(Script.Assignment store) {
    return converted(
        store.value(),
        cell(store).type,
        context.coercions("In \"" + source + "\", the key \"" + store.key() + '"', node));
  }

  /**
   * Each branch of a choice is converted by itself, so that both may be names of an enum's
   * constants.
   */
  private Expr converted(Script script, TypeMirror type, Coercions target) {
    if (resolved(script) instanceof Script.Enumerator constant && context.types().isText(type)) {
      return Expr.literal(constant.name());
    }
    return script instanceof Script.Choice choice
        ? new Expr.Conditional(
            test(choice),
            converted(choice.whenTrue(), type, target),
            converted(choice.whenFalse(), type, target))
        : target.convert(value(script, type), type).expr();
  }
}
