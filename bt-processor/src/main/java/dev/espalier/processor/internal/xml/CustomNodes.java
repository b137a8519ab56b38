package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.kind.Call;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNode;
import dev.espalier.processor.internal.resolve.Annotations;
import dev.espalier.processor.internal.resolve.Invoked;
import dev.espalier.processor.internal.resolve.LeafBinder;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Builds the nodes that call the user's methods. */
final class CustomNodes {
  private final Context context;
  private final PortTypes types;
  private final LeafBinder binder;
  private final BuilderFrontEnd surroundings;

  CustomNodes(Context context, BuilderFrontEnd surroundings) {
    this.context = context;
    this.surroundings = surroundings;
    types = context.types();
    binder = new LeafBinder(types.destination);
  }

  TreeNode build(XmlNode node, NodeCall call, Typed robot, List<TreeNode> children) {
    ExecutableElement method = call.callee().method();
    NodeFactory shapes = new NodeFactory(node);
    Binding handles = new Binding("control", Library.HANDLES);
    List<Typed> arguments =
        call.arguments().stream().map(argument -> argument(node, argument, handles)).toList();
    if (node.isSubtree()) {
      TreeNode built = surroundings.builderTree(method, robot, arguments, node.origin());
      return shapes.wrap(new Imported.FromBuilder(node.id()), List.of(built));
    }
    types.destination.requireAccess(
        method, () -> types.workspace.originOf(method).orElse(node.origin()));
    Typed receiver = call.callee().receiver();
    Expr code =
        new Expr.Call(
            receiver.expr(),
            method.getSimpleName().toString(),
            arguments.stream().map(Typed::expr).toList());
    Invoked invoked =
        new Invoked(
            method,
            receiver,
            arguments,
            call.arguments().stream().map(argument -> argument.parameter().type()).toList(),
            Typed.of(code, method.getReturnType(), false),
            null);
    Annotations role = binder.role(invoked).orElseThrow();
    Leaf leaf =
        surroundings
            .actions()
            .bind(
                binder,
                role,
                invoked,
                new Signatures(types.workspace).throwsChecked(method),
                node::origin);
    boolean oneChild =
        call.arguments().stream()
            .anyMatch(argument -> types.workspace.is(argument.parameter().type(), Library.CHILD));
    if (role != Annotations.CONTROL
        ? !children.isEmpty()
        : oneChild ? children.size() != 1 : children.isEmpty()) {
      throw Problem.BAD_CHILDREN.reject(
          node.origin(),
          node.id(),
          role != Annotations.CONTROL
              ? "no children"
              : oneChild ? "exactly one child" : "at least one child",
          children.size(),
          "a @Control method takes a Child for one child, or Children for several; an @Action or a @Condition has none.");
    } else if (role == Annotations.CONTROL) {
      return shapes.named(
          Call.CONTROL, new Detail.Control(leaf, handles, oneChild, null), children);
    } else if (role == Annotations.CONDITION && leaf.result() == Leaf.Result.STATUS) {
      surroundings.proveCondition(method, node.origin());
    }
    return shapes.named(
        role == Annotations.CONDITION ? Call.CONDITION : Call.ACTION, leaf, children);
  }

  private Typed argument(XmlNode node, NodeCall.Argument argument, Binding handles) {
    TypeMirror type = argument.parameter().type();
    return switch (argument.parameter().role()) {
      case CHILDREN -> Typed.of(Expr.ref(handles), type, true);
      case NAME ->
          context.literals().of(node.name().orElse(node.id()), type, "The name", node.origin());
      case STATE -> {
        binder.requireConstructible(type, node.origin());
        TypeName name = types.destination.name(type);
        yield Typed.of(
            context
                .stores()
                .add(node.id(), "state", name, new Expr.New(name, List.of()), Store.OnReset.REMAKE),
            type,
            true);
      }
      case KEY -> Typed.of(key(node, argument), type, true);
      case VALUE -> types.cast(value(node, argument), type);
    };
  }

  private Expr key(XmlNode node, NodeCall.Argument argument) {
    Optional<TypeMirror> held = types.held(argument.parameter().type());
    String key = changingKey(node, argument);
    if (key == null) {
      TypeMirror type = held.orElse(types.string());
      Expr initial = literal(node, argument, type).map(Typed::expr).orElse(null);
      return context.cells().own(argument.port(), type, initial).key();
    }
    Cell cell = context.cells().of(node, key);
    if (held.isPresent() && !types.same(held.get(), types.stored(cell.type))) {
      throw clash(node, argument, held.get(), key);
    }
    return cell.key();
  }

  private Typed value(XmlNode node, NodeCall.Argument argument) {
    Parameter parameter = argument.parameter();
    TypeMirror type = parameter.type();
    String key = changingKey(node, argument);
    if (key == null) {
      return literal(node, argument, type).orElseGet(() -> fallback(node, argument));
    }
    Cell cell = context.cells().of(node, key);
    Typed value = types.cast(read(node, argument, key), type);
    return parameter.isOptional()
        ? Typed.of(
            new Expr.Conditional(cell.isSet(), value.expr(), fallback(node, argument).expr()),
            type,
            false)
        : value;
  }

  /** A key that Java has typed becomes text or is read from it, but is never cut short. */
  private Typed read(XmlNode node, NodeCall.Argument argument, String key) {
    TypeMirror type = argument.parameter().type();
    Cell cell = context.cells().of(node, key);
    boolean converts =
        !context.cells().isExact(node, key)
            || types.isText(cell.type)
            || (types.isText(type) && cell.type.getKind().isPrimitive());
    if (types.fits(cell.type, type)) {
      return cell.read();
    }
    Optional<Typed> made =
        types.isText(cell.type)
            ? context.literals().converted(cell.read().expr(), type, node.origin())
            : Optional.empty();
    if (made.isPresent()) {
      return made.get();
    } else if (!converts || !types.isPlain(cell.type) || !types.isPlain(type)) {
      throw clash(node, argument, type, key);
    }
    Coercions coercions = context.coercions(use(node, argument), node);
    return types.isText(type)
        ? coercions.text(cell.read(), context.cells().content(node, key))
        : coercions.convert(cell.read(), type);
  }

  /** What an input gets if it has no value. */
  private Typed fallback(XmlNode node, NodeCall.Argument argument) {
    Parameter parameter = argument.parameter();
    String text = parameter.defaultValue();
    if (text != null && PortText.key(argument.port(), text).isEmpty()) {
      return context.literals().of(text, parameter.type(), use(node, argument), node.origin());
    } else if (parameter.isOptional() && !parameter.type().getKind().isPrimitive()) {
      return Typed.of(Expr.literal(null), types.workspace.types().getNullType(), true);
    }
    throw Problem.BAD_PORT.reject(
        node.origin(),
        use(node, argument) + " may have no value.",
        "pass one where the subtree is used, or give the port a literal as its defaultValue.");
  }

  private @Nullable String changingKey(XmlNode node, NodeCall.Argument argument) {
    String key = argument.key();
    return key == null || context.cells().constant(node, key).isPresent() ? null : key;
  }

  private Optional<Typed> literal(XmlNode node, NodeCall.Argument argument, TypeMirror type) {
    String key = argument.key();
    return (key == null
            ? Optional.ofNullable(argument.literal())
            : context.cells().constant(node, key))
        .filter(text -> !text.isBlank() || types.isText(type))
        .map(text -> context.literals().of(text, type, use(node, argument), node.origin()));
  }

  private Rejection clash(XmlNode node, NodeCall.Argument argument, TypeMirror wanted, String key) {
    return Problem.TYPE_CLASH.reject(
        node.origin(),
        use(node, argument)
            + " is "
            + PortTypes.brief(wanted)
            + ", but "
            + context.cells().explain(node, key)
            + ".",
        "give both the same type, or use another key.");
  }

  private static String use(XmlNode node, NodeCall.Argument argument) {
    return "The port \"" + argument.port() + "\" of " + node.id();
  }
}
