package dev.espalier.processor.front.body;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.processor.model.Expr;
import dev.espalier.processor.resolve.Calls;
import dev.espalier.processor.resolve.Expressions;
import dev.espalier.processor.resolve.Members;
import dev.espalier.processor.resolve.Scope;
import dev.espalier.processor.resolve.TypeSyntax;
import dev.espalier.processor.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the methods that a body calls or refers to, in the order in which it would call them. */
final class CallSites extends TreeScanner<Void, Void> {
  /**
   * One call.
   *
   * @param part what stands before the method's name: nothing for the caller's own object, and in
   *     brackets if it is no field of that object
   * @param isGuess whether the receiver's type is unknown, and the method only has the right name
   */
  record Site(
      ExecutableElement method,
      TypeMirror receiver,
      String part,
      boolean isGuess,
      Scope scope,
      Tree at) {
    Site on(String otherPart) {
      return new Site(method, receiver, otherPart, isGuess, scope, at);
    }

    Site reaching(ExecutableElement override, TypeMirror heir) {
      return new Site(override, heir, part, isGuess, scope, at);
    }
  }

  private final Workspace workspace;
  private final LocalTypes locals;
  private final Function<String, List<ExecutableElement>> actionsNamed;
  private final Set<VariableElement> fieldsEntered;
  private final List<Site> sites = new ArrayList<>();

  private CallSites(
      Body body,
      Function<String, List<ExecutableElement>> actionsNamed,
      Set<VariableElement> fieldsEntered) {
    workspace = body.scope().workspace();
    locals = new LocalTypes(body);
    this.actionsNamed = actionsNamed;
    this.fieldsEntered = fieldsEntered;
    body.parameters().forEach(locals::declare);
  }

  /** The function gives what a call may be if its receiver has no known type. */
  static List<Site> in(Body body, Function<String, List<ExecutableElement>> actionsNamed) {
    CallSites found = new CallSites(body, actionsNamed, new HashSet<>());
    found.scan(body.code(), null);
    return found.sites;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree instanceof BlockTree || tree instanceof LambdaExpressionTree) {
      locals.inBlock(() -> super.scan(tree, null));
    } else if (tree instanceof ForLoopTree
        || tree instanceof EnhancedForLoopTree
        || tree instanceof WhileLoopTree
        || tree instanceof DoWhileLoopTree) {
      int first = sites.size();
      locals.inBlock(() -> super.scan(tree, null));
      // In a second round, each call comes after all the others.
      sites.addAll(sites.subList(first, sites.size()).stream().distinct().toList());
    } else {
      super.scan(tree, null);
    }
    return null;
  }

  @Override
  public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
    locals.declare(variable);
    return super.visitVariable(variable, null);
  }

  @Override
  public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree loop, @Nullable Void unused) {
    scan(loop.getExpression(), null);
    locals.declare(
        loop.getVariable(),
        Values.attempt(() -> expressions().resolve(loop.getExpression()).type())
            .flatMap(this::itemOf)
            .orElse(null));
    return scan(loop.getStatement(), null);
  }

  private Optional<TypeMirror> itemOf(TypeMirror items) {
    return items.getKind() == TypeKind.ARRAY
        ? Optional.of(((ArrayType) items).getComponentType())
        : workspace
            .as(items, ClassName.get(Iterable.class))
            .flatMap(iterable -> iterable.getTypeArguments().stream().findFirst())
            .map(workspace::known);
  }

  @Override
  public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
    ExpressionTree qualifier = reference.getQualifierExpression();
    scan(qualifier, null);
    String name = reference.getName().toString();
    if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      construct(qualifier, reference, constructor -> true);
    } else {
      Values.attempt(
              () ->
                  expressions()
                      .calls()
                      .candidates(expressions().qualifier(qualifier), name, reference))
          .ifPresentOrElse(
              candidates -> add(candidates.methods(), candidates, qualifier, reference),
              () -> guess(actionsNamed.apply(name), qualifier, reference));
    }
    return null;
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree created, @Nullable Void unused) {
    super.visitNewClass(created, null);
    construct(
        created.getIdentifier(),
        created,
        constructor -> Calls.hasArity(constructor, created.getArguments()));
    return null;
  }

  private void construct(Tree name, Tree at, Predicate<ExecutableElement> fits) {
    new TypeSyntax(locals.scope())
        .find(name)
        .filter(workspace::isCompiled)
        .ifPresent(
            type ->
                ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                    .filter(fits)
                    .map(each -> new Site(each, type.asType(), "(new)", false, locals.scope(), at))
                    .forEach(sites::add));
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    ExpressionTree qualifier =
        call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    scan(qualifier, null);
    enterField(qualifier);
    Calls calls = expressions().calls();
    Calls.Candidates candidates = Values.attempt(() -> calls.candidates(call)).orElse(null);
    List<ExecutableElement> fitting = candidates == null ? List.of() : candidates.byArity(call);
    for (int i = 0; i < call.getArguments().size(); i++) {
      ExpressionTree argument = call.getArguments().get(i);
      if (argument instanceof LambdaExpressionTree lambda
          && candidates != null
          && fitting.size() == 1) {
        enter(lambda, parametersOfFunction(candidates.receiver().type(), fitting.get(0), i));
      } else {
        scan(argument, null);
        enterField(argument);
      }
    }
    if (candidates != null) {
      add(
          fitting.size() < 2
              ? fitting
              : Values.attempt(() -> List.of(calls.resolve(call).method())).orElse(fitting),
          candidates,
          qualifier,
          call);
    } else if (qualifier != null) {
      guess(
          actionsNamed.apply(Calls.nameOf(call)).stream()
              .filter(action -> Calls.hasArity(action, call.getArguments()))
              .toList(),
          qualifier,
          call);
    }
    return null;
  }

  /** The types that a method passes to the function that it takes as one of its arguments. */
  private List<? extends TypeMirror> parametersOfFunction(
      TypeMirror receiver, ExecutableElement method, int argument) {
    Members members = workspace.members();
    if (method.isVarArgs()) {
      return List.of();
    }
    TypeMirror type =
        ((ExecutableType) members.typeOf(receiver, method)).getParameterTypes().get(argument);
    return members
        .functionOf(type)
        .map(function -> ((ExecutableType) members.typeOf(type, function)).getParameterTypes())
        .orElse(List.of());
  }

  private void enter(LambdaExpressionTree lambda, List<? extends TypeMirror> passed) {
    locals.inBlock(
        () -> {
          for (int i = 0; i < lambda.getParameters().size(); i++) {
            TypeMirror type = i < passed.size() ? workspace.lowest(passed.get(i)) : null;
            locals.declare(
                lambda.getParameters().get(i),
                type != null && type.getKind() == TypeKind.DECLARED ? type : null);
          }
          scan(lambda.getBody(), null);
        });
  }

  /** Code that a final field holds runs when that field is called, or passed on. */
  private void enterField(@Nullable ExpressionTree value) {
    VariableElement field =
        value instanceof IdentifierTree || value instanceof MemberSelectTree
            ? Values.attempt(() -> expressions().fieldOf(value))
                .flatMap(found -> found)
                .orElse(null)
            : null;
    ExpressionTree code =
        field == null ? null : workspace.sources().initializerOf(field).orElse(null);
    boolean isCode =
        code instanceof LambdaExpressionTree
            || code instanceof MemberReferenceTree
            || (code instanceof NewClassTree created && created.getClassBody() != null);
    if (field != null && isCode && fieldsEntered.add(field)) {
      Scope.of(workspace, field, null)
          .ifPresent(
              scope -> {
                CallSites inner =
                    new CallSites(
                        new Body(scope, "", List.of(), code, null, Set.of()),
                        actionsNamed,
                        fieldsEntered);
                inner.scan(code, null);
                inner.sites.forEach(
                    site ->
                        sites.add(
                            value instanceof IdentifierTree ? site : site.on("(" + value + ")")));
              });
    }
  }

  private void add(
      List<ExecutableElement> methods,
      Calls.Candidates candidates,
      @Nullable ExpressionTree qualifier,
      Tree at) {
    String text = Objects.toString(qualifier, "").replaceFirst("^(this|super)(\\.|$)", "");
    boolean isPart =
        text.isEmpty()
            || !(locals.isLocal(String.valueOf(qualifier).replaceFirst("\\W.*", ""))
                || candidates.receiver().expr() instanceof Expr.TypeRef);
    String part = isPart ? text : "(" + text + ")";
    methods.forEach(
        method ->
            sites.add(
                new Site(method, candidates.receiver().type(), part, false, locals.scope(), at)));
  }

  private void guess(List<ExecutableElement> methods, ExpressionTree qualifier, Tree at) {
    for (ExecutableElement method : methods) {
      TypeMirror owner = Members.ownerOf(method).asType();
      sites.add(new Site(method, owner, "(" + qualifier + ")", true, locals.scope(), at));
    }
  }

  private Expressions expressions() {
    return new Expressions(locals.scope());
  }
}
