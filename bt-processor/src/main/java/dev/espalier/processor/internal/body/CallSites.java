package dev.espalier.processor.internal.body;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Scope;
import dev.espalier.processor.internal.resolve.TypeSyntax;
import dev.espalier.processor.internal.resolve.Typed;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the methods that a body calls or refers to. */
final class CallSites extends CallOrder {
  /** How a call finds its method. */
  enum Dispatch {
    VIRTUAL,
    /** Through {@code super}, or of a constructor: no override takes its place. */
    EXACT,
    /** The receiver's type is unknown, and the method only has the right name. */
    GUESS
  }

  /**
   * One call.
   *
   * @param part what stands before the method's name: nothing for the caller's own object, and in
   *     brackets if it is no field of that object
   */
  record Site(
      ExecutableElement method,
      TypeMirror receiver,
      String part,
      Dispatch dispatch,
      Order order,
      Scope scope,
      Tree at) {
    Site on(String otherPart) {
      return new Site(method, receiver, otherPart, dispatch, order, scope, at);
    }

    Origin origin() {
      return scope.origin(at);
    }

    Site reaching(ExecutableElement override, TypeMirror heir) {
      return new Site(override, heir, part, dispatch, order, scope, at);
    }
  }

  /** The part of a constructor's call. */
  static final String NEW = "(new)";

  private final Workspace workspace;
  private final LocalTypes locals;
  private final Function<String, List<ExecutableElement>> actionsNamed;
  private final Set<Element> fieldsEntered;

  private CallSites(
      Body body,
      Function<String, List<ExecutableElement>> actionsNamed,
      Set<Element> fieldsEntered,
      List<Site> sites) {
    super(sites);
    workspace = body.scope().workspace();
    locals = new LocalTypes(body);
    this.actionsNamed = actionsNamed;
    this.fieldsEntered = fieldsEntered;
    body.parameters().forEach(locals::declare);
  }

  /** The function gives what a call may be if its receiver has no known type. */
  static List<Site> in(Body body, Function<String, List<ExecutableElement>> actionsNamed) {
    CallSites found = new CallSites(body, actionsNamed, new HashSet<>(), new ArrayList<>());
    found.scan(body.code(), null);
    return found.sites;
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (!Syntax.isBlock(tree)) {
      return super.scan(tree, null);
    }
    locals.inBlock(() -> super.scan(tree, null));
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
    Optional<Typed> items =
        Syntax.attempt(() -> locals.expressions().resolve(loop.getExpression()));
    locals.declare(loop.getVariable(), items.map(Typed::type).flatMap(this::itemOf).orElse(null));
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
    if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      construct(qualifier, reference, constructor -> true);
    } else {
      Syntax.attempt(() -> Syntax.candidates(locals.expressions(), reference))
          .ifPresentOrElse(
              candidates -> add(candidates.methods(), candidates, qualifier, reference),
              () -> guess(reference.getName().toString(), qualifier, reference, action -> true));
    }
    return null;
  }

  @Override
  public @Nullable Void visitNewClass(NewClassTree created, @Nullable Void unused) {
    super.visitNewClass(created, null);
    construct(
        created.getIdentifier(), created, each -> Calls.hasArity(each, created.getArguments()));
    return null;
  }

  private void construct(Tree name, Tree at, Predicate<ExecutableElement> fits) {
    TypeElement type = new TypeSyntax(locals.scope()).find(name).orElse(null);
    if (type != null && workspace.isCompiled(type)) {
      ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
          .filter(fits)
          .forEach(each -> add(each, type.asType(), NEW, Dispatch.EXACT, at));
    }
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
    ExpressionTree qualifier = Syntax.receiverOf(call);
    scan(qualifier, null);
    enterField(qualifier);
    Calls.Candidates candidates = locals.candidates(call);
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
      add(locals.narrow(fitting, call), candidates, qualifier, call);
    } else if (qualifier != null) {
      guess(Calls.nameOf(call), qualifier, call, each -> Calls.hasArity(each, call.getArguments()));
    }
    return null;
  }

  /** The types that a method passes to the function that it takes as one of its arguments. */
  private List<? extends TypeMirror> parametersOfFunction(
      TypeMirror receiver, ExecutableElement method, int argument) {
    if (method.isVarArgs()) {
      return List.of();
    }
    ExecutableType signature = (ExecutableType) workspace.members().typeOf(receiver, method);
    return Syntax.signatureOf(workspace, signature.getParameterTypes().get(argument))
        .map(ExecutableType::getParameterTypes)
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
          apart(() -> scan(lambda.getBody(), null));
        });
  }

  /** Code that a final field holds runs when that field is called, or passed on. */
  private void enterField(@Nullable ExpressionTree value) {
    Optional<VariableElement> field = value == null ? Optional.empty() : locals.fieldOf(value);
    Body body = field.flatMap(found -> Body.of(workspace, found)).orElse(null);
    if (body != null && holdsCode(body.code()) && fieldsEntered.add(body.scope().owner())) {
      int first = sites.size();
      CallSites inner = new CallSites(body, actionsNamed, fieldsEntered, sites);
      apart(() -> inner.after(this).scan(body.code(), null));
      if (value instanceof MemberSelectTree) {
        sites.subList(first, sites.size()).replaceAll(site -> site.on("(" + value + ")"));
      }
    }
  }

  private static boolean holdsCode(@Nullable Tree value) {
    return value instanceof LambdaExpressionTree
        || value instanceof MemberReferenceTree
        || (value instanceof NewClassTree created && created.getClassBody() != null);
  }

  private void add(
      List<ExecutableElement> methods,
      Calls.Candidates candidates,
      @Nullable ExpressionTree qualifier,
      Tree at) {
    String text =
        Objects.toString(qualifier, "").replaceFirst("^(this|(\\w+\\.)?super)(\\.|$)", "");
    boolean isPart =
        text.isEmpty()
            || !(locals.isLocal(String.valueOf(qualifier).replaceFirst("\\W.*", ""))
                || candidates.receiver().expr() instanceof Expr.TypeRef);
    String part = isPart ? text : "(" + text + ")";
    Dispatch dispatch =
        String.valueOf(qualifier).matches("(.*\\.)?super") ? Dispatch.EXACT : Dispatch.VIRTUAL;
    methods.forEach(method -> add(method, candidates.receiver().type(), part, dispatch, at));
  }

  private void add(
      ExecutableElement method, TypeMirror receiver, String part, Dispatch dispatch, Tree at) {
    sites.add(new Site(method, receiver, part, dispatch, next(at), locals.scope(), at));
  }

  private void guess(String name, Tree qualifier, Tree at, Predicate<ExecutableElement> fits) {
    for (ExecutableElement action : actionsNamed.apply(name)) {
      if (fits.test(action)) {
        add(action, Members.ownerOf(action).asType(), "(" + qualifier + ")", Dispatch.GUESS, at);
      }
    }
  }
}
