package dev.espalier.testkit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.testkit.Input.Sort;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the robot out of a tree: wherever the user's code would run, a {@link ScriptedRobot} is
 * asked. The nodes keep their numbers, outcomes and resources, so the lowering treats them as it
 * did.
 */
final class Rewrite {
  static final ClassName SCRIPT = ClassName.get(ScriptedRobot.class);

  private final List<Input> inputs = new ArrayList<>();

  private final List<Store> flags;

  /** The calls that the conditions of the subtree make. */
  private final Set<Expr> asked = new HashSet<>();

  Rewrite(List<Store> flags, Occurrence root) {
    this.flags = flags;
    for (Occurrence at : root.subtree()) {
      if (at.kind() == Kind.CONDITION) {
        at.node().detail(Leaf.class).code().withoutCasts().walk(asked::add);
      }
    }
  }

  List<Input> inputs() {
    return List.copyOf(inputs);
  }

  TreeNode of(Occurrence at) {
    TreeNode node = at.node();
    boolean isChance = node.kind() == Kind.CHANCE && node.outcomes().size() > 1;
    Detail detail =
        isChance
            ? Leaf.inline(
                "chance",
                ask("test", at, Sort.CONDITION, Term.of(node)),
                Leaf.Result.BOOLEAN,
                false)
            : detail(at);
    return new TreeNode(
        isChance ? Kind.CONDITION : node.kind(),
        detail,
        detail instanceof Detail.Span ? TreeState.timerLabel(at) : node.label(),
        at.children().stream().map(this::of).toList(),
        node.origin());
  }

  private Detail detail(Occurrence at) {
    Detail detail = at.node().detail();
    if (detail instanceof Leaf leaf && isKept(leaf.code())) {
      return leaf;
    } else if (detail instanceof Leaf leaf) {
      return at.kind() == Kind.CONDITION
          ? condition(at, leaf)
          : action(at, leaf).withRechecks(rechecks(at, leaf));
    } else if (detail instanceof Detail.Caught caught) {
      return new Detail.Caught(
          Expr.call(Expr.robot(), "catches", Expr.literal(at.number()), Inherited.THROWN),
          caught.name());
    } else if (detail instanceof Detail.Span span && span.amount() != null) {
      return new Detail.Span(span.nanos(), time(at, span.amount()));
    } else if (detail instanceof Detail.Count count && count.amount() != null) {
      return count.withAmount(ask("count", at, Sort.COUNT, amount(at, count.amount())));
    } else if (detail instanceof Detail.Items items) {
      Term term = Term.of(items.list() != null ? items.list() : items.size());
      return new Detail.Items(
          items.item(), ask("count", at, Sort.COUNT, term), null, items.withMemory());
    } else if (detail instanceof Detail.Effects effects) {
      return new Detail.Effects(
          effects.steps().stream()
              .map(step -> isKept(step) ? step : Expr.call(Expr.robot(), "assign"))
              .toList());
    } else if (detail instanceof Detail.Cases cases) {
      return cases(at, cases);
    } else if (detail instanceof Detail.Control control) {
      Sort sort = control.oneChild() ? Sort.DECORATOR : Sort.CONTROL;
      Expr number = Expr.literal(add(at, sort, Term.of(at.node()), List.of()));
      Expr call = Expr.call(Expr.robot(), "steer", number, Expr.ref(control.handles()));
      return new Detail.Control(
          longLeaf(control.method(), call), control.handles(), control.oneChild(), null);
    }
    return detail;
  }

  private boolean isKept(Expr code) {
    return Keys.flag(code).filter(flags::contains).isPresent();
  }

  private Expr time(Occurrence at, Expr amount) {
    if (at.kind() == Kind.RATE_CONTROLLER) {
      return ask("time", at, Sort.TIME, Term.plain("period"));
    } else if (at.kind() == Kind.TIMEOUT
        && Keys.isXml(at.node())
        && amount instanceof Expr.Call limit) {
      // In XML, a timeout of zero is no limit.
      return new Expr.Call(
          limit.target(), limit.method(), List.of(ask("time", at, Sort.TIME, amount(at, amount))));
    }
    return ask("time", at, Sort.TIME, amount(at, amount));
  }

  private static Term amount(Occurrence at, Expr amount) {
    return Keys.isXml(at.node()) ? Keys.amount(amount) : Term.of(amount);
  }

  private Leaf condition(Occurrence at, Leaf leaf) {
    Expr test =
        isLogic(leaf.code()) && !Keys.isXml(at.node())
            ? logic(at, leaf.code())
            : ask("test", at, Sort.CONDITION, Term.of(at.node()));
    return Leaf.inline(leaf.name(), test, Leaf.Result.BOOLEAN, false);
  }

  /** The operators stay, so {@code !r.isDocked()} cannot agree with {@code Rover::isDocked}. */
  private Expr logic(Occurrence at, Expr test) {
    if (isLogic(test)) {
      return test.mapOperands(operand -> logic(at, operand));
    }
    return test instanceof Expr.Literal ? test : ask("test", at, Sort.CONDITION, Term.of(test));
  }

  private static boolean isLogic(Expr test) {
    return (test instanceof Expr.Prefix prefix && prefix.operator().equals("!"))
        || (test instanceof Expr.Binary binary && List.of("&&", "||").contains(binary.operator()));
  }

  private Leaf action(Occurrence at, Leaf leaf) {
    Term term = Term.of(at.node());
    if (!leaf.result().isInstant()) {
      return longLeaf(leaf, ask("run", at, Sort.LONG_ACTION, term));
    }
    Sort sort = leaf.result() == Leaf.Result.NOTHING ? Sort.VOID_ACTION : Sort.INSTANT_ACTION;
    return Leaf.inline(
            leaf.name(),
            ask("act", at, sort, term),
            sort == Sort.VOID_ACTION ? Leaf.Result.NOTHING : Leaf.Result.BOOLEAN,
            false)
        .withContract(leaf.contract());
  }

  /** A subtree on its own is free of the guards that only the tree around it asks. */
  private List<Recheck> rechecks(Occurrence at, Leaf action) {
    List<Recheck> rechecks = new ArrayList<>();
    for (Recheck recheck : action.rechecks()) {
      Contract.Guard guard = recheck.guard();
      if (recheck.atStart() && asked.contains(guard.call().withoutCasts())) {
        inputs.add(
            new Input(
                inputs.size(),
                at,
                Sort.CONDITION,
                Term.of(guard.call()),
                List.of(),
                guard.wanted()));
        rechecks.add(
            recheck.standIn(Expr.call(Expr.robot(), "test", Expr.literal(inputs.size() - 1))));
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
    Leaf.Hooks hooks =
        leaf.cleansUp()
            ? new Leaf.Hooks(
                List.of(), List.of(new Leaf.Hook("cleanUp", null, false, false)), List.of())
            : Leaf.Hooks.NONE;
    return new Leaf(leaf.name(), call, Leaf.Result.STATUS, false, operands, hooks, leaf.contract());
  }

  private Detail cases(Occurrence at, Detail.Cases cases) {
    Binding branch = new Binding("branch", TypeName.INT);
    boolean isXml = Keys.isXml(at.node());
    List<String> names = new ArrayList<>();
    List<Expr> tests = new ArrayList<>();
    for (Expr test : cases.tests()) {
      tests.add(Expr.binary(Expr.ref(branch), "==", Expr.literal(names.size())));
      names.add(isXml ? "case_" + tests.size() : Term.of(((Expr.Binary) test).right()).name());
    }
    if (at.children().size() > tests.size()) {
      names.add(Input.OTHERWISE);
    }
    Term subject = Term.of(cases.subject());
    String label = at.node().name();
    int number =
        add(
            at,
            Sort.CASE,
            isXml ? new Term(label, label, List.of(), subject.code()) : subject,
            List.copyOf(names));
    return new Detail.Cases(branch, Expr.call(Expr.robot(), "branch", Expr.literal(number)), tests);
  }

  private Expr ask(String method, Occurrence at, Sort sort, Term term) {
    return Expr.call(Expr.robot(), method, Expr.literal(add(at, sort, term, List.of())));
  }

  private int add(Occurrence at, Sort sort, Term term, List<String> cases) {
    inputs.add(new Input(inputs.size(), at, sort, term, cases, null));
    return inputs.size() - 1;
  }
}
