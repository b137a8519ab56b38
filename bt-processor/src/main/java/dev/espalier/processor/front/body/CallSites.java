package dev.espalier.processor.front.body;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.resolve.Calls;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the methods that a body calls or refers to, as far as their names can be resolved. */
final class CallSites extends TreeScanner<Void, Void> {
  /**
   * One call.
   *
   * @param part what stands before the method's name: nothing for the caller's own object
   */
  record Site(ExecutableElement method, TypeMirror receiver, String part, Scope scope, Tree at) {}

  private final LocalTypes locals;
  private final List<Site> sites = new ArrayList<>();

  private CallSites(Body body) {
    locals = new LocalTypes(body);
  }

  static List<Site> in(Body body) {
    CallSites found = new CallSites(body);
    body.parameters().forEach(found.locals::declare);
    found.scan(body.code(), null);
    return found.sites;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree instanceof BlockTree
        || tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree
        || tree instanceof LambdaExpressionTree) {
      locals.inBlock(() -> super.scan(tree, null));
      return null;
    } else if (tree instanceof VariableTree variable) {
      locals.declare(variable);
    } else if (tree instanceof MethodInvocationTree call) {
      call(call);
    } else if (tree instanceof MemberReferenceTree reference) {
      Expressions expressions = new Expressions(locals.scope());
      ExpressionTree qualifier = reference.getQualifierExpression();
      Values.attempt(
              () ->
                  expressions
                      .calls()
                      .candidates(
                          expressions.qualifier(qualifier),
                          reference.getName().toString(),
                          reference))
          .ifPresent(candidates -> add(candidates.methods(), candidates, qualifier, reference));
    }
    return super.scan(tree, null);
  }

  private void call(MethodInvocationTree call) {
    Calls calls = new Expressions(locals.scope()).calls();
    Calls.Candidates candidates = Values.attempt(() -> calls.candidates(call)).orElse(null);
    if (candidates != null) {
      List<ExecutableElement> fitting =
          candidates.methods().stream()
              .filter(
                  method ->
                      method.isVarArgs()
                          || method.getParameters().size() == call.getArguments().size())
              .toList();
      add(
          fitting.size() < 2
              ? fitting
              : Values.attempt(() -> List.of(calls.resolve(call).method())).orElse(fitting),
          candidates,
          call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null,
          call);
    }
  }

  private void add(
      List<ExecutableElement> methods,
      Calls.Candidates candidates,
      @Nullable ExpressionTree qualifier,
      Tree at) {
    String part = Objects.toString(qualifier, "").replaceFirst("^(this|super)(\\.|$)", "");
    methods.forEach(
        method ->
            sites.add(new Site(method, candidates.receiver().type(), part, locals.scope(), at)));
  }
}
