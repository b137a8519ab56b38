package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
import dev.espalier.processor.internal.xml.NodeCall.Argument;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Builds the nodes that call the user's methods. */
final class CustomNodes extends ElementCompiler {
  private final LeafBinder binder;
  private final Binding handles = new Binding("control", Library.HANDLES);

  CustomNodes(Context context, XmlNode node, LeafBinder binder) {
    super(context, node);
    this.binder = binder;
  }

  TreeNode build(NodeCall call, Typed robot, List<TreeNode> children) {
    ExecutableElement method = call.callee().method();

    BuilderFrontEnd frontEnd = context.frontEnd();
    List<Typed> arguments = call.arguments().stream().map(this::argument).toList();
    if (node.isSubtree()) {
      TreeNode built = frontEnd.builderTree(method, robot, arguments, node.origin());
      return factory.wrap(new Imported.FromBuilder(node.id()), List.of(built));
    }
    types.destination.requireAccess(
        method, () -> types.workspace.originOf(method).orElse(node.origin()));
    Typed receiver = call.callee().receiver();
    List<Expr> values = arguments.stream().map(Typed::expr).toList();
    Expr code = new Expr.Call(receiver.expr(), method.getSimpleName().toString(), values);
    List<TypeMirror> declared =
        call.arguments().stream().map(argument -> argument.parameter().type()).toList();
    Typed result = Typed.of(code, method.getReturnType(), false);
    Invoked invoked = new Invoked(method, receiver, arguments, declared, result, null);
    Annotations role = binder.role(invoked).orElseThrow();
    boolean throwsChecked = new Signatures(types.workspace).throwsChecked(method);
    Leaf leaf = frontEnd.actions().bind(binder, role, invoked, throwsChecked, node::origin);
    boolean isControl = role == Annotations.CONTROL;
    boolean oneChild = declared.stream().anyMatch(type -> types.workspace.is(type, Library.CHILD));
    if (!isControl ? !children.isEmpty() : oneChild ? children.size() != 1 : children.isEmpty()) {
      String needs =
          !isControl ? "no children" : oneChild ? "exactly one child" : "at least one child";
      throw XmlMessages.WRONG_CHILDREN_FOR_METHOD.reject(
          node.origin(), node.id(), needs, children.size());
    } else if (isControl) {
      return factory.named(
          Call.CONTROL, new Detail.Control(leaf, handles, oneChild, null), children);
    } else if (role == Annotations.CONDITION && leaf.result() == Leaf.Result.STATUS) {
      frontEnd.proveCondition(method, node.origin());
    }
    return factory.named(
        role == Annotations.CONDITION ? Call.CONDITION : Call.ACTION, leaf, children);
  }

  private Typed argument(Argument argument) {
    TypeMirror type = argument.parameter().type();
    return switch (argument.parameter().role()) {
      case CHILDREN -> Typed.of(Expr.ref(handles), type, true);
      case NAME ->
          context.literals().of(node.name().orElse(node.id()), type, "The name", node.origin());
      case STATE -> {
        binder.requireConstructible(type, node.origin());
        TypeName name = types.destination.name(type);
        Expr state = context.stores().addNew(node.id(), "state", name, Store.OnReset.REMAKE);
        yield Typed.of(state, type, true);
      }
      case KEY -> Typed.of(key(argument), type, true);
      case VALUE -> types.cast(value(argument), type);
    };
  }

  private Expr key(Argument argument) {
    Optional<TypeMirror> held = types.held(argument.parameter().type());
    String key = changingKey(argument);
    if (key == null) {
      TypeMirror type = held.orElse(types.string());
      Expr initial = literal(argument, type).map(Typed::expr).orElse(null);
      return context.cells().own(argument.port(), type, initial).key();
    }
    Cell cell = context.cells().of(node, key);
    if (held.isPresent() && !types.same(held.get(), types.stored(cell.type))) {
      throw clash(argument, held.get(), key);
    }
    return cell.key();
  }

  private Typed value(Argument argument) {
    Parameter parameter = argument.parameter();
    TypeMirror type = parameter.type();
    String key = changingKey(argument);
    if (key == null) {
      return literal(argument, type).orElseGet(() -> fallback(argument));
    }
    Cell cell = context.cells().of(node, key);
    Typed value = types.cast(read(argument, key), type);
    if (!parameter.isOptional()) {
      return value;
    }
    Expr orElse = new Expr.Conditional(cell.isSet(), value.expr(), fallback(argument).expr());
    return Typed.of(orElse, type, false);
  }

  /** A key that Java has typed becomes text or is read from it, but is never cut short. */
  private Typed read(Argument argument, String key) {
    TypeMirror type = argument.parameter().type();
    Cell cell = context.cells().of(node, key);
    boolean converts =
        !context.keyTypes().isExact(ports.variable(key))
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
      throw clash(argument, type, key);
    }
    Coercions coercions = ports.coercions(argument.port());
    return types.isText(type)
        ? coercions.text(cell.read(), ports.content(key))
        : coercions.convert(cell.read(), type);
  }

  /** What an input gets if it has no value. */
  private Typed fallback(Argument argument) {
    Parameter parameter = argument.parameter();
    String text = parameter.defaultValue();
    if (text != null && PortText.key(argument.port(), text).isEmpty()) {
      return ports.parse(argument.port(), text, parameter.type());
    } else if (parameter.isOptional() && !parameter.type().getKind().isPrimitive()) {
      return Typed.of(Expr.literal(null), types.workspace.types().getNullType(), true);
    }
    throw XmlMessages.PORT_MAY_BE_EMPTY.reject(node.origin(), ports.use(argument.port()));
  }

  private @Nullable String changingKey(Argument argument) {
    String key = argument.key();
    return key == null || ports.constantOf(key).isPresent() ? null : key;
  }

  private Optional<Typed> literal(Argument argument, TypeMirror type) {
    String key = argument.key();
    return (key == null ? Optional.ofNullable(argument.literal()) : ports.constantOf(key))
        .filter(text -> !text.isBlank() || types.isText(type))
        .map(text -> ports.parse(argument.port(), text, type));
  }

  private Rejection clash(Argument argument, TypeMirror wanted, String key) {
    String use = ports.use(argument.port());
    String actual = PortTypes.brief(context.cells().of(node, key).type);
    String reason = context.keyTypes().reason(ports.variable(key));
    return XmlMessages.KEY_OF_OTHER_TYPE.reject(
        node.origin(), use, PortTypes.brief(wanted), key, actual, reason);
  }
}
