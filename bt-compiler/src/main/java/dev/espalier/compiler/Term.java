package dev.espalier.compiler;

import dev.espalier.compiler.internal.emit.ExprWriter;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a test can call a node or an input.
 *
 * @param name the short form, such as {@code moveTo}
 * @param text the form that tells it from others of that name, such as {@code arm.moveTo(HIGH)}
 * @param aliases other short forms, such as {@code arm.moveTo}
 * @param code tells whether two with the same text ask the same; in two subtrees they may not
 */
public record Term(String name, String text, List<String> aliases, Object code) {
  static Term plain(String name) {
    return new Term(name, name, List.of(), name);
  }

  static Term of(TreeNode node) {
    if (node.detail() instanceof Detail.Probability chance) {
      return new Term(node.name(), "chance(" + chance.value() + ")", List.of(), new Object());
    }
    Leaf leaf = node.leaf().orElse(null);
    if (leaf == null) {
      return plain(node.name());
    }
    Expr code =
        leaf.result() == Leaf.Result.BEHAVIOR ? leaf.operands().get(0).value() : leaf.code();
    Term call = of(code);
    if (KeyCode.isScript(node)) {
      return new Term(node.name(), leaf.name(), List.of(), call.code);
    }
    String text = call.text;
    if (KeyCode.isXml(node) && code instanceof Expr.Call method) {
      List<Expr> ports = method.arguments().stream().flatMap(KeyCode::port).toList();
      text = text(new Expr.Call(method.target(), method.method(), ports));
    }
    List<String> aliases = Stream.concat(Stream.of(leaf.name()), call.aliases.stream()).toList();
    return new Term(node.name(), text, aliases, call.code);
  }

  /** A constant as Java source. */
  public static String java(Object constant) {
    return ExprWriter.code(Expr.literal(constant)).toString();
  }

  /** The known name that a misspelt one most likely means. */
  public static Optional<String> nearest(String written, Collection<String> known) {
    return Spelling.nearest(written, known);
  }

  /** For a value that is read from the robot. */
  static Term of(Expr written) {
    Expr value = written.spelledOut();
    if (value instanceof Expr.Cast cast) {
      return of(cast.operand());
    }
    String text = text(value);
    // The items of two loops are spelled alike.
    Object code =
        value.contains(part -> part instanceof Expr.Ref ref && ref.symbol() instanceof Binding)
            ? new Object()
            : ExprWriter.code(value).toString();
    if (value instanceof Expr.Call call) {
      String callee = text(new Expr.Call(call.target(), call.method(), List.of()));
      return new Term(
          call.method(), text, List.of(callee.substring(0, callee.length() - "()".length())), code);
    }
    return new Term(
        value instanceof Expr.Member member ? member.name() : text, text, List.of(), code);
  }

  private static String text(Expr code) {
    return ExprWriter.code(spoken(code)).toString();
  }

  /** Without the robot and the classes of static members, which a test has no need to spell. */
  private static Expr spoken(Expr code) {
    if (code instanceof Expr.Member member && goesWithoutSaying(member.target())) {
      return Expr.ref(new Symbol.Name(member.name()));
    } else if (code instanceof Expr.Call call && goesWithoutSaying(call.target())) {
      return new Expr.Call(null, call.method(), call.arguments()).mapOperands(Term::spoken);
    }
    return code.mapOperands(Term::spoken);
  }

  private static boolean goesWithoutSaying(@Nullable Expr target) {
    return Expr.robot().equals(target) || target instanceof Expr.TypeRef;
  }
}
