package dev.espalier.compiler;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.Input.Sort;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Parameters;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.Rewriter;
import dev.espalier.compiler.internal.model.Role;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.TreeNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the user's code out of a node: wherever it would run, the twin's robot is asked. The node
 * keeps its outcomes and resources, so the lowering treats it as it did.
 */
record TwinRewriter(NodeInfo at, Survey survey) implements Rewriter {
  /** What the nodes of one twin share. */
  static final class Survey {
    final List<Input> inputs = new ArrayList<>();
    private final List<Store> flags;

    /** The calls that the conditions of the subtree make. */
    private final Set<Expr> asked = new HashSet<>();

    Survey(List<Store> flags, Occurrence root) {
      this.flags = flags;
      root.subtree().stream()
          .filter(at -> at.is(Role.CONDITION))
          .forEach(at -> at.node().detail(Leaf.class).code().withoutCasts().walk(asked::add));
    }
  }

  @Override
  public Expr value(Need need, Expr code) {
    return switch (need) {
      case TIME -> time(code);
      case COUNT -> ask(Sort.COUNT, amount(code));
      case CHOICE ->
          node().detail() instanceof Detail.Weights odds
              ? option(odds)
              : choice(node().detail(Detail.Cases.class));
      case CHANCE -> node().outcomes().size() > 1 ? ask(Sort.CONDITION, at.term()) : code;
      case EFFECT -> isKept(code) ? code : Expr.call(Expr.robot(), "assign");
      case THROWABLE ->
          Expr.call(Expr.robot(), "catches", Expr.literal(at.number()), Inherited.THROWN);
    };
  }

  @Override
  public Leaf leaf(Leaf leaf) {
    if (isKept(leaf.code())) {
      return leaf;
    } else if (node().detail() instanceof Detail.Control control) {
      Expr.Call call = ask(control.oneChild() ? Sort.DECORATOR : Sort.CONTROL, at.term());
      Expr[] arguments = {call.arguments().get(0), Expr.ref(control.handles())};
      return longLeaf(leaf, Expr.call(call.target(), call.method(), arguments));
    } else if (node().is(Role.CONDITION)) {
      Expr test =
          isLogic(leaf.code()) && !KeyCode.isXml(node())
              ? logic(leaf.code())
              : ask(Sort.CONDITION, at.term());
      return Leaf.inline(leaf.name(), test, Leaf.Result.BOOLEAN, false);
    }
    return action(leaf).withRechecks(rechecks(leaf));
  }

  private TreeNode node() {
    return at.at.node();
  }

  private boolean isKept(Expr code) {
    return KeyCode.flag(code).filter(survey.flags::contains).isPresent();
  }

  private Expr time(Expr amount) {
    Parameters sort = node().traits().parameters();
    Expr time = ask(Sort.TIME, sort == Parameters.RATE ? Term.plain("period") : amount(amount));
    // In XML, a limit of zero is none.
    return sort == Parameters.TIME_LIMIT
            && KeyCode.isXml(node())
            && amount instanceof Expr.Call limit
        ? Expr.call(limit.target(), limit.method(), time)
        : time;
  }

  private Term amount(Expr amount) {
    return KeyCode.isXml(node()) ? KeyCode.amount(amount) : Term.of(amount);
  }

  /** The operators stay, so {@code !r.isDocked()} cannot agree with {@code Rover::isDocked}. */
  private Expr logic(Expr test) {
    if (isLogic(test)) {
      return test.mapOperands(this::logic);
    }
    return test instanceof Expr.Literal ? test : ask(Sort.CONDITION, Term.of(test));
  }

  private static boolean isLogic(Expr test) {
    return (test instanceof Expr.Prefix prefix && prefix.operator().equals("!"))
        || (test instanceof Expr.Binary binary && List.of("&&", "||").contains(binary.operator()));
  }

  private Leaf action(Leaf leaf) {
    if (!leaf.result().isInstant()) {
      return longLeaf(leaf, ask(Sort.LONG_ACTION, at.term()));
    }
    boolean isVoid = leaf.result() == Leaf.Result.NOTHING;
    Expr call = ask(isVoid ? Sort.VOID_ACTION : Sort.INSTANT_ACTION, at.term());
    return Leaf.inline(leaf.name(), call, isVoid ? Leaf.Result.NOTHING : Leaf.Result.BOOLEAN, false)
        .withContract(leaf.contract());
  }

  /** A subtree on its own is free of the guards that only the tree around it asks. */
  private List<Recheck> rechecks(Leaf action) {
    List<Recheck> rechecks = new ArrayList<>();
    for (Recheck recheck : action.rechecks()) {
      Contract.Guard guard = recheck.guard();
      if (recheck.atStart() && survey.asked.contains(guard.call().withoutCasts())) {
        rechecks.add(
            recheck.standIn(
                ask(Sort.CONDITION, Term.of(guard.call()), List.of(), "", guard.wanted())));
      }
    }
    return rechecks;
  }

  private static Leaf longLeaf(Leaf leaf, Expr call) {
    List<Leaf.Operand> operands =
        Stream.concat(Stream.of(Expr.robot()), ((Expr.Call) call).arguments().stream())
            .map(value -> new Leaf.Operand(value, ClassName.OBJECT))
            .toList();
    // Clean-up decides what a handover halts.
    List<Leaf.Hook> onHalt = List.of(new Leaf.Hook("cleanUp", null, false, false));
    Leaf.Hooks hooks = new Leaf.Hooks(List.of(), leaf.cleansUp() ? onHalt : List.of(), List.of());
    return new Leaf(leaf.name(), call, Leaf.Result.STATUS, false, operands, hooks, leaf.contract());
  }

  private Expr choice(Detail.Cases cases) {
    boolean isXml = KeyCode.isXml(node());
    List<String> names = new ArrayList<>();
    for (Expr test : cases.tests()) {
      names.add(
          isXml ? "case_" + (names.size() + 1) : Term.of(((Expr.Binary) test).right()).name());
    }
    if (node().children().size() > names.size()) {
      names.add(Input.OTHERWISE);
    }
    Term subject = Term.of(cases.subject());
    Term term = isXml ? new Term(node().name(), node().name(), List.of(), subject.code()) : subject;
    return ask(Sort.CASE, term, List.copyOf(names), cases.value().type().toString(), null);
  }

  /** An option that is never drawn has no name. */
  private Expr option(Detail.Weights odds) {
    IntStream children = IntStream.range(0, odds.weights().size());
    List<String> names =
        children.mapToObj(i -> odds.canDraw(i) ? "option_" + (i + 1) : "").toList();
    Term term = new Term(node().name(), node().name(), List.of(), new Object());
    return ask(Sort.CASE, term, names, "", null);
  }

  private Expr.Call ask(Sort sort, Term term) {
    return ask(sort, term, List.of(), "", null);
  }

  private Expr.Call ask(
      Sort sort, Term term, List<String> cases, String caseType, @Nullable Boolean wanted) {
    int number = survey.inputs.size();
    survey.inputs.add(new Input(number, at, sort, term, cases, caseType, wanted));
    return new Expr.Call(Expr.robot(), sort.method, List.of(Expr.literal(number)));
  }
}
