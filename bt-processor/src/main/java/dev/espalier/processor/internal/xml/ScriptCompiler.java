package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.script.ScriptExpr;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Compiles the script in one attribute to Java expressions. */
final class ScriptCompiler extends ElementCompiler {
  private final String source;
  private final String use;
  private final List<ScriptExpr> statements;
  private final Coercions coercions;
  private final Operations operations;

  ScriptCompiler(Context context, XmlNode node, String attribute) {
    super(context, node);
    Optional<String> script = context.usage().names.source(node, attribute);
    source = ScriptParser.quoted(script.orElseThrow(() -> ports.missing(attribute)));
    use = "The script \"" + source + '"';
    statements = context.usage().script(node, attribute).orElseThrow();
    coercions = new Coercions(context, use, node.origin());
    operations = new Operations(coercions);
  }

  /** A condition on the value of the last statement. */
  TreeNode test() {
    Expr test = coercions.truth(value(statements.get(statements.size() - 1)));
    if (statements.size() > ScriptParser.MAX_DEPTH) {
      throw XmlMessages.TEST_TOO_LONG.reject(node.origin(), source);
    }
    for (int i = statements.size() - 2; i >= 0; i--) {
      test = Expr.binary(done(statements.get(i)), "&&", test);
    }
    return NodeFactory.test(source, test, node.origin());
  }

  List<Expr> effects() {
    return statements.stream().map(this::effect).toList();
  }

  private Expr effect(ScriptExpr statement) {
    return statement instanceof ScriptExpr.Assignment store
        ? cell(store).write(stored(store))
        : done(statement);
  }

  /** Evaluates a statement, and is true. */
  private Expr done(ScriptExpr statement) {
    Expr value =
        statement instanceof ScriptExpr.Choice choice
            ? new Expr.Conditional(test(choice), done(choice.whenTrue()), done(choice.whenFalse()))
            : value(statement).expr();
    return Expr.callStatic(PortTypes.SCRIPTS, "done", value);
  }

  private Typed value(ScriptExpr script) {
    return value(script, null);
  }

  /** The expected type tells apart the constants of two enums that have one name. */
  private Typed value(ScriptExpr written, @Nullable TypeMirror expected) {
    ScriptExpr script = context.usage().resolve(node, written);
    if (script instanceof ScriptExpr.Constant constant) {
      return types.constant(constant.value());
    } else if (script instanceof ScriptExpr.Enumerator constant) {
      return coercions.enumerator(constant.name(), expected);
    } else if (script instanceof ScriptExpr.Name name) {
      return context.cells().of(node, name.key()).read();
    } else if (script instanceof ScriptExpr.Assignment store) {
      return Typed.of(cell(store).assign(stored(store)), cell(store).type, false);
    } else if (script instanceof ScriptExpr.Unary unary) {
      return operations.unary(unary.operator(), number(unary.operand(), unary.operator()));
    } else if (script instanceof ScriptExpr.Choice choice) {
      TypeMirror common =
          expected != null ? expected : commonEnum(choice.whenTrue(), choice.whenFalse());
      return operations.choose(
          test(choice), value(choice.whenTrue(), common), value(choice.whenFalse(), common));
    }
    return binary((ScriptExpr.Binary) script);
  }

  private Typed binary(ScriptExpr.Binary binary) {
    String operator = binary.operator();
    ScriptExpr left = binary.left();
    ScriptExpr right = binary.right();
    boolean areTexts = content(left).isText() && content(right).isText();
    if (ScriptExpr.COMPARISONS.contains(operator)) {
      if (mayBeText(left) && mayBeText(right) && !areTexts) {
        throw XmlMessages.MIXED_COMPARISON.reject(node.origin(), use);
      }
      TypeMirror common = commonEnum(left, right);
      return types.test(operations.compare(value(left, common), operator, value(right, common)));
    } else if (operator.equals("&&") || operator.equals("||")) {
      // BehaviorTree.CPP evaluates both sides, which shows only where the right one assigns.
      String java = right.assigns() ? operator.substring(1) : operator;
      return types.test(
          Expr.binary(coercions.truth(value(left)), java, coercions.truth(value(right))));
    } else if (operator.equals("..") || (operator.equals("+") && areTexts)) {
      return coercions.join(printed(left), content(left), printed(right), content(right));
    }
    return operations.calculate(number(left, operator), operator, number(right, operator));
  }

  private boolean mayBeText(ScriptExpr script) {
    Content content = content(script);
    return content.isText() || (content.isAmbiguous() && content.has(Content.Trait.TEXT));
  }

  /** An operand of arithmetic, which may be text only if that always spells a number. */
  private Typed number(ScriptExpr operand, String operator) {
    Content content = content(operand);
    if (content.isText() && content.has(Content.Trait.WORDS) && !operator.equals("!")) {
      throw XmlMessages.ARITHMETIC_ON_TEXT.reject(node.origin(), use, operator);
    }
    return value(operand);
  }

  /** Each branch of a choice is printed in its own way. */
  private Typed printed(ScriptExpr script) {
    if (!(script instanceof ScriptExpr.Choice choice)) {
      return value(script);
    }
    Function<ScriptExpr, Typed> text = branch -> coercions.text(printed(branch), content(branch));
    return operations.choose(
        test(choice), text.apply(choice.whenTrue()), text.apply(choice.whenFalse()));
  }

  private @Nullable TypeMirror commonEnum(ScriptExpr one, ScriptExpr other) {
    return content(one).or(content(other)).commonEnums().stream()
        .findFirst()
        .map(TypeElement::asType)
        .orElse(null);
  }

  private Content content(ScriptExpr script) {
    return context.keyTypes().contents.of(node, script);
  }

  private Expr test(ScriptExpr.Choice choice) {
    return coercions.truth(value(choice.test()));
  }

  private Cell cell(ScriptExpr.Assignment store) {
    return context.cells().of(node, store.key());
  }

  private Expr stored(ScriptExpr.Assignment store) {
    String key = "In \"" + source + "\", the key \"" + store.key() + '"';
    return converted(store.value(), cell(store).type, new Coercions(context, key, node.origin()));
  }

  /** Each branch of a choice is converted by itself, so that both may name an enum's constants. */
  private Expr converted(ScriptExpr script, TypeMirror type, Coercions target) {
    if (context.usage().resolve(node, script) instanceof ScriptExpr.Enumerator constant
        && types.isText(type)) {
      return Expr.literal(constant.name());
    }
    return script instanceof ScriptExpr.Choice choice
        ? new Expr.Conditional(
            test(choice),
            converted(choice.whenTrue(), type, target),
            converted(choice.whenFalse(), type, target))
        : target.convert(value(script, type), type).expr();
  }
}
