package dev.espalier.processor.internal.resolve;

import com.palantir.javapoet.TypeName;
import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names in an expression and works out its type. For code that is to be copied, it
 * also refuses what would allocate or cannot be reached from the generated class.
 */
public final class Expressions {
  private final Scope scope;
  private final Workspace workspace;
  private final Members members;
  private final Operators operators;
  private final Conversions conversions;
  private final MemberAccess access;
  private final TypeSyntax typeSyntax;
  private final List<Invoked> invoked = new ArrayList<>();
  private @Nullable Map<Tree, Typed> resolved;
  private final Map<Expr, Tree> built = new LinkedHashMap<>();
  private final Map<Tree, VariableElement> fieldsRead = new HashMap<>();

  public Expressions(Scope scope) {
    this.scope = scope;
    workspace = scope.workspace();
    members = workspace.members();
    operators = new Operators(scope);
    conversions = new Conversions(scope);
    access = new MemberAccess(scope);
    typeSyntax = new TypeSyntax(scope);
  }

  /** Caches its results, or asking about each call of a chain would take quadratic time. */
  public static Expressions remembering(Scope scope) {
    Expressions expressions = new Expressions(scope);
    expressions.resolved = new HashMap<>();
    return expressions;
  }

  public static ExpressionTree unwrap(ExpressionTree tree) {
    return tree instanceof ParenthesizedTree inner ? unwrap(inner.getExpression()) : tree;
  }

  public static List<VariableElement> constantsOf(TypeElement type) {
    return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
        .filter(field -> field.getKind() == ElementKind.ENUM_CONSTANT)
        .sorted(Comparator.comparing(constant -> Eclipse.positionOf(constant).orElse(0)))
        .toList();
  }

  public Calls calls() {
    return new Calls(scope, this);
  }

  /** The calls that have been resolved so far, inner ones first. */
  public List<Invoked> invoked() {
    return List.copyOf(invoked);
  }

  /** The objects that are made and the texts that are joined, which runs code without a call. */
  public Map<Expr, Tree> built() {
    return Collections.unmodifiableMap(built);
  }

  /** The fields that have been resolved so far, by their syntax. */
  public Map<Tree, VariableElement> fieldsRead() {
    return Collections.unmodifiableMap(fieldsRead);
  }

  void note(Invoked call) {
    invoked.add(call);
  }

  public Typed resolve(ExpressionTree written) {
    ExpressionTree tree = unwrap(written);
    Typed known = resolved == null ? null : resolved.get(tree);
    if (known != null) {
      return known;
    }
    Typed value = scope.locals().partOfTable(tree).orElseGet(() -> resolveAny(tree));
    if (value.type().getKind() == TypeKind.ERROR) {
      throw JavaMessages.UNKNOWN_TYPE.reject(scope.origin(tree), value.type());
    } else if (scope.destination() != null) {
      workspace.audit().expectType(scope, tree, value);
      if (value.expr() instanceof Expr.New
          || (value.expr() instanceof Expr.Binary operation
              && operation.operator().startsWith("+")
              && workspace.isString(value.type()))) {
        built.put(value.expr(), tree);
      }
    }
    if (resolved != null) {
      resolved.put(tree, value);
    }
    return value;
  }

  private Typed resolveAny(ExpressionTree tree) {
    if (tree instanceof LiteralTree literal) {
      return literal.getValue() == null
          ? Typed.of(Expr.literal(null), workspace.types().getNullType(), true)
          : Typed.constant(workspace, literal.getValue())
              .with(Set.of(Typed.Trait.CONSTANT_EXPRESSION));
    } else if (tree instanceof IdentifierTree name) {
      TypeMirror self = scope.enclosing().get(0).asType();
      return variable(name)
          .orElseThrow(() -> unknownMember(self, "variable", name.getName().toString(), name));
    } else if (tree instanceof MemberSelectTree select) {
      return member(select);
    } else if (tree instanceof MethodInvocationTree call) {
      return calls().resolve(call).result();
    } else if (tree instanceof ArrayAccessTree indexed) {
      return element(indexed);
    } else if (tree instanceof UnaryTree unary) {
      return unary(unary);
    } else if (tree instanceof BinaryTree binary) {
      Typed left = resolve(binary.getLeftOperand());
      return operators.binary(
          left, Operators.symbol(tree), resolve(binary.getRightOperand()), tree);
    } else if (tree instanceof AssignmentTree assignment) {
      return store(assignment.getVariable(), "=", assignment.getExpression());
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      return store(
          assignment.getVariable(), Operators.symbol(tree) + "=", assignment.getExpression());
    } else if (tree instanceof ConditionalExpressionTree choice) {
      Typed test = resolve(choice.getCondition());
      Typed whenTrue = resolve(choice.getTrueExpression());
      return operators.conditional(test, whenTrue, resolve(choice.getFalseExpression()), tree);
    } else if (tree instanceof TypeCastTree cast) {
      return conversions.cast(
          resolve(cast.getExpression()), typeSyntax.resolve(cast.getType()), tree);
    } else if (tree instanceof InstanceOfTree test && test.getPattern() == null) {
      Expr operand = conversions.asDeclared(resolve(test.getExpression()), tree).expr();
      TypeName type = conversions.name(typeSyntax.resolve(test.getType()), tree);
      return Typed.of(
          new Expr.InstanceOf(operand, type), workspace.primitive(TypeKind.BOOLEAN), false);
    } else if (tree instanceof NewClassTree
        || tree instanceof NewArrayTree
        || tree instanceof LambdaExpressionTree
        || tree instanceof MemberReferenceTree) {
      conversions.refuseAllocation(tree, JavaMessages.CREATES_OBJECT);
      Optional<Typed> made = new Allocations(scope, conversions).of(tree, this);
      if (made.isPresent()) {
        return made.get();
      }
    }
    throw JavaMessages.UNSUPPORTED_EXPRESSION.reject(scope.origin(tree));
  }

  /** What stands before a dot: a value, or else a class. */
  public Typed qualifier(ExpressionTree tree) {
    boolean isValue = TypeSyntax.firstName(tree).flatMap(this::variable).isPresent();
    Optional<TypeMirror> type =
        isValue
            ? Optional.empty()
            : typeSyntax.variable(tree).or(() -> typeSyntax.find(tree).map(TypeElement::asType));
    if (type.isPresent()) {
      return MemberAccess.typeAsQualifier(members.classOf(type.get())).seenAs(type.get());
    }
    Typed value = resolve(tree);
    if (scope.destination() != null) {
      scope.destination().requireAccess(value.type(), () -> scope.origin(tree));
    }
    return conversions.boxed(value, tree);
  }

  /** The field that a simple or qualified name stands for. */
  public Optional<VariableElement> fieldOf(ExpressionTree tree) {
    if (tree instanceof MemberSelectTree select) {
      return members.field(
          qualifier(select.getExpression()).type(), select.getIdentifier().toString());
    } else if (tree instanceof IdentifierTree name && scope.locals().find(name).isEmpty()) {
      return access
          .homeOf(name)
          .flatMap(home -> members.field(home.asType(), name.getName().toString()));
    }
    return Optional.empty();
  }

  private Optional<Typed> variable(IdentifierTree name) {
    String text = name.getName().toString();
    Optional<Typed> local = scope.locals().find(name);
    if (local.isPresent()) {
      return local;
    } else if (scope.destination() == null && (text.equals("this") || text.equals("super"))) {
      TypeElement self = scope.enclosing().get(0);
      TypeMirror type = text.equals("this") ? self.asType() : self.getSuperclass();
      return Optional.of(Typed.of(Expr.robot(), type, true));
    }
    return access.homeOf(name).map(home -> field(MemberAccess.typeAsQualifier(home), text, name));
  }

  private Typed member(MemberSelectTree select) {
    String name = select.getIdentifier().toString();
    if (name.equals("class")) {
      TypeMirror type = typeSyntax.resolve(select.getExpression());
      TypeElement literal = workspace.find("java.lang.Class").orElseThrow();
      return Typed.of(
          new Expr.Member(new Expr.TypeRef(conversions.name(type, select)), name),
          workspace.types().getDeclaredType(literal, workspace.boxed(type)),
          true);
    }
    Typed target = qualifier(select.getExpression());
    if (name.equals("length") && target.type().getKind() == TypeKind.ARRAY) {
      Expr length = new Expr.Member(asArray(target, select), name);
      return Typed.of(length, workspace.primitive(TypeKind.INT), target.fixed());
    }
    return field(target, name, select);
  }

  /** The constant of an enum, as an expression. */
  public Typed enumConstant(VariableElement constant, Tree at) {
    return access.read(MemberAccess.typeAsQualifier(Members.ownerOf(constant)), constant, at);
  }

  private Typed field(Typed target, String name, Tree at) {

    VariableElement field =
        members
            .field(target.type(), name)
            .orElseThrow(() -> unknownMember(target.type(), "field", name, at));
    if (scope.destination() != null) {
      workspace.audit().expectMember(scope, at, target.type(), List.of(field));
      if (target.is(Typed.Trait.INCOMPLETE)
          || (target.is(Typed.Trait.ESTIMATED)
              && ElementFilter.fieldsIn(members.all(target.type(), name)).size() > 1)) {
        workspace.audit().relyOn(scope, at, field);
      }
    }
    fieldsRead.put(at, field);
    return access.read(target, field, at);
  }

  private Typed element(ArrayAccessTree indexed) {
    Typed array = resolve(indexed.getExpression());
    if (!(array.type() instanceof ArrayType type)) {
      throw JavaMessages.NOT_AN_ARRAY.reject(scope.origin(indexed));
    }
    Expr items = asArray(array, indexed);
    Expr index = conversions.operand(resolve(indexed.getIndex()), indexed).expr();
    ArrayType actual = array.actualType() instanceof ArrayType narrower ? narrower : type;
    TypeMirror item = workspace.known(type.getComponentType());
    TypeMirror actualItem = workspace.known(actual.getComponentType());
    return new Typed(new Expr.Index(items, index), item, actualItem, null, false).asUnsureAs(array);
  }

  /** A null that was passed for an array is none in the generated class. */
  private Expr asArray(Typed array, Tree at) {
    return (array.actualType() instanceof ArrayType ? array : conversions.asDeclared(array, at))
        .expr();
  }

  private Typed unary(UnaryTree tree) {
    String operator = Operators.symbol(tree);
    Typed operand = resolve(tree.getExpression());
    if (operator.length() == 1) {
      return operators.unary(operator, operand, tree);
    } else if (!operand.isPrimitive()) {
      conversions.refuseBoxing(tree);
    }
    requireField(tree.getExpression());
    Expr code =
        switch (tree.getKind()) {
          case PREFIX_INCREMENT, PREFIX_DECREMENT -> new Expr.Prefix(operator, operand.expr());
          default -> new Expr.Postfix(operand.expr(), operator);
        };
    return Typed.of(code, operand.type(), false);
  }

  private Typed store(ExpressionTree variable, String operator, ExpressionTree source) {
    Typed target = resolve(variable);
    Typed value = resolve(source);
    requireField(variable);
    if (!target.isPrimitive()
        && !operator.equals("=")
        && workspace.unboxed(target.type()) == TypeKind.NONE) {
      conversions.refuseAllocation(source, JavaMessages.APPENDS_TO_STRING);
    } else if (!target.isPrimitive() && (value.isPrimitive() || !operator.equals("="))) {
      conversions.refuseBoxing(source);
    }
    Typed stored =
        target.isPrimitive()
            ? conversions.operand(value, source)
            : conversions.boxed(value, source);
    Expr code = Expr.binary(target.expr(), operator, stored.expr());
    return new Typed(code, target.type(), target.actualType(), null, false);
  }

  private void requireField(ExpressionTree variable) {
    if (scope.destination() != null
        && (scope.locals().partOfTable(unwrap(variable)).isPresent()
            || (unwrap(variable) instanceof IdentifierTree name
                && scope.locals().find(name).isPresent()))) {
      throw JavaMessages.ASSIGNS_LOCAL.reject(scope.origin(variable));
    }
  }

  Rejection unknownMember(TypeMirror type, String kind, String name, Tree at) {
    Message message = JavaMessages.UNKNOWN_MEMBER.suggesting(name, members.names(type));
    return message.reject(scope.origin(at), kind, name, type);
  }
}
