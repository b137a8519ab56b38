package dev.espalier.processor.internal.body;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.processor.internal.resolve.Calls;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Workspace;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Proves that methods of a robot cannot request a halt: none can be overridden, and none runs any
 * code but its own, that of others like it, and {@code Math}. Only methods in the tree's own
 * top-level class are proved, since a build may compile any other again without the tree.
 */
final class QuietMethods {
  /**
   * The syntax that runs nothing but its parts. Whatever else there is, now or in a later Java,
   * may.
   */
  private static final Set<Tree.Kind> PLAIN =
      EnumSet.of(
          Tree.Kind.BLOCK,
          Tree.Kind.RETURN,
          Tree.Kind.IF,
          Tree.Kind.WHILE_LOOP,
          Tree.Kind.FOR_LOOP,
          Tree.Kind.BREAK,
          Tree.Kind.CONTINUE,
          Tree.Kind.EXPRESSION_STATEMENT,
          Tree.Kind.PARENTHESIZED,
          Tree.Kind.ASSIGNMENT,
          Tree.Kind.CONDITIONAL_EXPRESSION,
          Tree.Kind.ARRAY_ACCESS);

  private static final Set<String> MATH = Set.of("java.lang.Math", "java.lang.StrictMath");

  private final Workspace workspace;
  private final TypeElement holder;
  private final @Nullable TypeElement robot;
  private final Map<String, Boolean> byName = new HashMap<>();
  private final Map<ExecutableElement, Boolean> byBody = new HashMap<>();

  /** The holder is the class that declares the tree. */
  QuietMethods(Workspace workspace, TypeName robotType, TypeElement holder) {
    this.holder = holder;
    this.workspace = workspace;
    TypeName raw =
        robotType instanceof ParameterizedTypeName generic ? generic.rawType() : robotType;
    robot =
        raw instanceof ClassName name ? workspace.find(name.canonicalName()).orElse(null) : null;
  }

  /** Whether all of the robot's methods of this name are quiet. */
  boolean areQuiet(String name) {
    TypeElement type = robot;
    return type != null
        && outermost(type).equals(outermost(holder))
        && byName.computeIfAbsent(
            name, key -> areQuiet(workspace.members().methods(type.asType(), name), type));
  }

  /** For a call on an object of this class, which has been initialized. */
  private boolean areQuiet(List<ExecutableElement> methods, TypeElement type) {
    boolean isExact = type.getModifiers().contains(Modifier.FINAL);
    // The source of overloads is told apart by their parameters, which only their number makes
    // sure.
    boolean areDistinct =
        methods.stream().map(method -> method.getParameters().size()).distinct().count()
            == methods.size();
    return !methods.isEmpty()
        && areDistinct
        && methods.stream()
            .allMatch(
                method ->
                    isInitialized(Members.ownerOf(method), type)
                        && (isExact || Callees.isSealed(method.getModifiers()))
                        && hasQuietBody(method));
  }

  /** Any other class may have an initializer yet to run. */
  private boolean isInitialized(TypeElement other, TypeElement own) {
    return other.getKind().isClass() && workspace.members().lineage(own).contains(other);
  }

  private boolean hasQuietBody(ExecutableElement method) {
    // A method that leads back to itself is not proved.
    if (byBody.putIfAbsent(method, false) == null
        && outermost(Members.ownerOf(method)).equals(outermost(holder))) {
      Body.of(workspace, method)
          .filter(body -> body.code() != null)
          .ifPresent(body -> byBody.put(method, new Scan(body, Members.ownerOf(method)).isQuiet()));
    }
    return byBody.getOrDefault(method, false);
  }

  private static Element outermost(Element type) {
    return type.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : type;
  }

  private final class Scan extends TreeScanner<Void, Void> {
    private final Body body;
    private final TypeElement owner;
    private final LocalTypes locals;
    private boolean isQuiet = true;

    Scan(Body body, TypeElement owner) {
      this.body = body;
      this.owner = owner;
      locals = new LocalTypes(body);
      body.parameters().forEach(locals::declare);
    }

    boolean isQuiet() {
      scan(body.code(), null);
      return isQuiet;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
      if (tree == null || !isQuiet || tree instanceof LiteralTree) {
        return null;
      } else if (tree instanceof VariableTree variable) {
        locals.declare(variable);
        scan(variable.getInitializer(), null);
      } else if (tree instanceof TypeCastTree cast) {
        scan(cast.getExpression(), null);
      } else if (tree instanceof MethodInvocationTree call) {
        isQuiet = callsQuietCode(call);
        scan(call.getArguments(), null);
      } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
        variable((ExpressionTree) tree);
      } else if (Syntax.isBlock(tree) && PLAIN.contains(tree.getKind())) {
        locals.inBlock(() -> super.scan(tree, null));
      } else {
        isQuiet = PLAIN.contains(tree.getKind()) || tree instanceof UnaryTree || isArithmetic(tree);
        super.scan(tree, null);
      }
      return null;
    }

    /** To join text is to call {@code toString()}. */
    private boolean isArithmetic(Tree tree) {
      ExpressionTree sum =
          tree.getKind() == Tree.Kind.PLUS
              ? (ExpressionTree) tree
              : tree.getKind() == Tree.Kind.PLUS_ASSIGNMENT
                  ? ((CompoundAssignmentTree) tree).getVariable()
                  : null;
      if (sum == null) {
        return tree instanceof BinaryTree || tree instanceof CompoundAssignmentTree;
      }
      return Syntax.attempt(() -> locals.expressions().resolve(sum))
          .filter(typed -> typed.type().getKind().isPrimitive())
          .isPresent();
    }

    private void variable(ExpressionTree name) {
      if (locals.localOf(name).isPresent() || name.toString().equals("this")) {
        return;
      }
      VariableElement field = locals.fieldOf(name).orElse(null);
      // A volatile field may be there to wait for another thread.
      if (field == null || field.getModifiers().contains(Modifier.VOLATILE)) {
        isQuiet = false;
      } else if (field.getModifiers().contains(Modifier.STATIC)) {
        TypeElement home = Members.ownerOf(field);
        boolean isHarmless =
            field.getConstantValue() != null
                || isInitialized(home, owner)
                || workspace.is(home.asType(), Library.STATUS);
        // What stands before the dot may be an expression even here.
        isQuiet =
            isHarmless
                && Syntax.parts(name).stream()
                    .allMatch(
                        part -> part instanceof IdentifierTree || part instanceof MemberSelectTree);
      } else if (name instanceof MemberSelectTree select) {
        scan(select.getExpression(), null);
      }
    }

    private boolean callsQuietCode(MethodInvocationTree call) {
      Calls.Candidates candidates = locals.candidates(call);
      List<ExecutableElement> methods = candidates == null ? List.of() : candidates.byArity(call);
      String receiver = Objects.toString(Syntax.receiverOf(call), "this");
      if (!methods.isEmpty()
          && methods.stream()
              .allMatch(
                  method -> MATH.contains(Members.ownerOf(method).getQualifiedName().toString()))) {
        return receiver.matches("this|(java\\.lang\\.)?(Strict)?Math");
      }
      return receiver.equals("this") && areQuiet(methods, owner);
    }
  }
}
