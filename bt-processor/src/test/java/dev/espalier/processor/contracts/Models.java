package dev.espalier.processor.contracts;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.espalier.annotations.Handover;
import dev.espalier.compiler.internal.kind.Answer;
import dev.espalier.compiler.internal.kind.Branch;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.kind.CleanUp;
import dev.espalier.compiler.internal.kind.ItemWalk;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.kind.Loop;
import dev.espalier.compiler.internal.kind.Mapping;
import dev.espalier.compiler.internal.kind.Parallel;
import dev.espalier.compiler.internal.kind.Selection;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.Uses;
import dev.espalier.processor.oracle.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds the processor's model of a sample without a compiler, which would take a hundred times as
 * long.
 */
final class Models {
  private static final Origin HERE = new Origin("", "ContractCase.java", 1, 1);
  private static final Expr READ = Expr.call(Expr.robot(), "read");

  private final ContractCase sample;
  private final List<Contract.Guard> guards;

  private Models(ContractCase sample) {
    this.sample = sample;
    guards =
        List.of(
            new Contract.Guard(
                ContractCase.GUARD,
                Leaf.inline(
                    ContractCase.GUARD,
                    Expr.call(Expr.robot(), ContractCase.GUARD),
                    Leaf.Result.BOOLEAN,
                    false),
                sample.term() != ContractCase.Term.UNLESS,
                sample.term() == ContractCase.Term.TREE_ONLY_IF
                    ? Contract.Owner.TREE
                    : Contract.Owner.ACTION));
  }

  static TreeModel of(ContractCase sample) {
    Models models = new Models(sample);
    Contract contract =
        sample.term() == ContractCase.Term.TREE_ONLY_IF
            ? new Contract(models.guards, List.of(), Uses.NOTHING, Contract.NO_BUDGET, null)
            : Contract.NONE;
    return new TreeModel(
        new Target(ClassName.get("p", "Tree"), ClassName.OBJECT, List.of(), "ContractCase"),
        Occurrence.expand(models.node(sample.tree())),
        sample.order() == Handover.HALT_FIRST,
        contract,
        InnerCalls.NONE,
        HERE);
  }

  private TreeNode node(Spec spec) {
    List<TreeNode> children = new ArrayList<>(spec.children().stream().map(this::node).toList());
    int size = children.size();
    return switch (spec.kind()) {
      case CONDITION -> test(spec);
      case INSTANT -> node(Call.ACTION, leaf(spec, Leaf.Result.BOOLEAN), children);
      case VOID -> node(Call.ACTION, leaf(spec, Leaf.Result.NOTHING), children);
      case ACTION -> node(Call.ACTION, leaf(spec, Leaf.Result.STATUS), children);
      case FUTURE -> node(Call.ACTION, leaf(spec, Leaf.Result.DECIDING_FUTURE), children);
      case ON_END -> node(CleanUp.ON_END, leaf(spec, Leaf.Result.BOOLEAN), children);
      case WAIT_UNTIL -> node(Mapping.WAIT_UNTIL, Detail.NONE, List.of(test(spec)));
      case UNTIL -> node(Branch.UNTIL, Detail.NONE, List.of(test(spec), children.get(0)));
      case WHEN ->
          node(
              Branch.IF_THEN_ELSE,
              Detail.NONE,
              List.of(
                  test(spec),
                  children.get(0),
                  size == 2 ? children.get(1) : node(Answer.SUCCEED, Detail.NONE, List.of())));
      case CHANCE ->
          node(Answer.CHANCE, new Detail.Probability(spec.number(0) / 100.0, null), children);
      case SWITCH_ON, SWITCH_OTHERWISE ->
          node(
              Selection.SWITCH,
              new Detail.Cases(
                  new Binding("value", ClassName.OBJECT), READ, Collections.nCopies(size, READ)),
              children);
      case PRIORITIES ->
          node(
              Selection.PRIORITIES,
              new Detail.Priorities(
                  IntStream.range(0, size / 2)
                      .mapToObj(i -> (spec.number(0) >> i & 1) != 0)
                      .toList()),
              children);
      case FAIL_ON -> node(kindOf(spec), new Detail.Caught(READ, "java.lang.Error"), children);
      case WEIGHTED ->
          node(
              kindOf(spec),
              new Detail.Weights(spec.numbers().stream().map(Integer::doubleValue).toList(), null),
              children);
      case PARALLEL -> node(Parallel.PARALLEL, new Detail.Thresholds(size, 1, true), children);
      case RACE -> node(Parallel.PARALLEL, new Detail.Thresholds(1, 1, false), children);
      case PARALLEL_COUNTS ->
          node(
              Parallel.PARALLEL,
              new Detail.Thresholds(spec.number(0), spec.number(1), false),
              children);
      case PARALLEL_ALL ->
          node(Parallel.PARALLEL_ALL, new Detail.Thresholds(size, spec.number(0), false), children);
      case SLEEP, TIMEOUT, DELAY, COOLDOWN ->
          node(kindOf(spec), Detail.Span.ofNanos(spec.number(0) * 1e6), children);
      case SLEEP_READ, TIMEOUT_READ, DELAY_READ, COOLDOWN_READ ->
          node(kindOf(spec), new Detail.Span(1_000_000, READ), children);
      case RATE_LIMIT, THROTTLE ->
          node(kindOf(spec), Detail.Span.ofNanos(1e9 / spec.number(0)), children);
      case RECOVERY -> node(Loop.RECOVERY, Detail.Count.atOnce(spec.number(0)), children);
      case REPEAT, RETRY -> node(kindOf(spec), new Detail.Count(spec.number(0), null), children);
      case REPEAT_READ, RETRY_READ -> node(kindOf(spec), new Detail.Count(0, READ), children);
      case REPEAT_FOREVER, RETRY_FOREVER ->
          node(kindOf(spec), new Detail.Count(Detail.Count.FOREVER, null), children);
      case FOR_EACH_INDEX, FOR_EACH_INDEX_WITH_MEMORY ->
          node(
              ItemWalk.FOR_EACH,
              new Detail.Items(
                  new Binding("item", TypeName.INT),
                  READ,
                  null,
                  spec.kind().name().endsWith("MEMORY")),
              children);
      case GATE, EVERY_OTHER, BACKWARDS, STUBBORN ->
          node(
              Call.CONTROL,
              new Detail.Control(
                  leaf(spec, Leaf.Result.STATUS),
                  new Binding("children", Library.CHILDREN),
                  false,
                  null),
              children);
      default -> node(kindOf(spec), Detail.NONE, children);
    };
  }

  private static Kind kindOf(Spec spec) {
    return Kinds.named(spec.kind().word().replaceAll("(Read|Forever)$", "")).orElseThrow();
  }

  private static TreeNode node(Kind kind, Detail detail, List<TreeNode> children) {
    return new TreeNode(kind, detail, null, children, HERE);
  }

  private TreeNode test(Spec spec) {
    String name = sample.guards().contains(spec.name()) ? ContractCase.GUARD : spec.name();
    return node(
        Call.CONDITION,
        Leaf.inline(name, Expr.call(Expr.robot(), name), Leaf.Result.BOOLEAN, false),
        List.of());
  }

  private Leaf leaf(Spec spec, Leaf.Result result) {
    Leaf.Hooks hooks = new Leaf.Hooks(List.of(), List.of(), List.of(), spec.kind().cleansUp());
    Leaf leaf =
        new Leaf(
            spec.name(),
            Expr.call(Expr.robot(), spec.name()),
            result,
            false,
            List.of(),
            hooks,
            Contract.NONE);
    if (!sample.actions().contains(spec.name())
        || sample.term() == ContractCase.Term.TREE_ONLY_IF) {
      return leaf;
    }
    boolean uses = sample.term() == ContractCase.Term.USES;
    return leaf.withContract(
        new Contract(
            uses ? List.of() : guards,
            List.of(),
            uses ? new Uses(List.of("wheels"), List.of(), Uses.Others.NONE) : Uses.UNDECLARED,
            Contract.NO_BUDGET,
            null));
  }
}
