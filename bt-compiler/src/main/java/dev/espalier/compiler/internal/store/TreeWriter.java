package dev.espalier.compiler.internal.store;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Receiver;
import dev.espalier.compiler.internal.model.Recheck;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.model.Uses;
import dev.espalier.compiler.internal.xml.Imported;
import dev.espalier.compiler.internal.xml.NodeModel;
import dev.espalier.compiler.internal.xml.Tag;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a model as a table, in which each entry names earlier ones and equal values share one. */
public final class TreeWriter {
  private final DataOutputStream out;
  private final Map<Object, Integer> entries = new HashMap<>();
  private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>();
  private final Map<String, Integer> files = new HashMap<>();

  private TreeWriter(DataOutputStream out) {
    this.out = out;
  }

  /** The same tree always gives the same bytes. A deep tree needs a deep stack. */
  public static byte[] bytes(TreeModel tree) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(TreeFormat.HEADER.getBytes(StandardCharsets.US_ASCII));
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      new TreeWriter(out).tree(tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void tree(TreeModel tree) throws IOException {
    Target to = tree.target();
    // A variable may occur in its own bounds, so they are written here and not at each use.
    List<List<TypeName>> bounds =
        to.typeVariables().stream().map(TypeVariableName::bounds).toList();
    record(
        "tree",
        to.name(),
        to.robot(),
        bounds,
        to.typeVariables(),
        to.source(),
        to.stores(),
        to.traced(),
        tree.root().node(),
        tree.haltFirst(),
        tree.contract(),
        tree.innerCalls(),
        tree.origin());
  }

  /** The number of a value's entry. */
  private int entry(@Nullable Object value) throws IOException {
    if (value == null) {
      return 0;
    }
    Integer known = written.get(value);
    if (known == null) {
      known =
          value instanceof Expr code
              ? expression(code)
              : value instanceof Detail detail
                  ? detail(detail)
                  : value instanceof TypeName type ? type(type) : other(value);
      written.put(value, known);
    }
    return known;
  }

  private int expression(Expr value) throws IOException {
    if (value instanceof Expr.Ref v) {
      return record("ref", v.symbol());
    } else if (value instanceof Expr.TypeRef v) {
      return record("typeRef", v.type());
    } else if (value instanceof Expr.Member v) {
      return record("member", v.target(), v.name());
    } else if (value instanceof Expr.Call v) {
      return record("call", v.target(), v.method(), v.arguments(), v.typeArguments());
    } else if (value instanceof Expr.Index v) {
      return record("index", v.array(), v.index());
    } else if (value instanceof Expr.Prefix v) {
      return record("prefix", v.operator(), v.operand());
    } else if (value instanceof Expr.Postfix v) {
      return record("postfix", v.operand(), v.operator());
    } else if (value instanceof Expr.Binary v) {
      return record("binary", v.left(), v.operator(), v.right());
    } else if (value instanceof Expr.Conditional v) {
      return record("conditional", v.test(), v.whenTrue(), v.whenFalse());
    } else if (value instanceof Expr.Cast v) {
      return record("cast", v.type(), v.operand());
    } else if (value instanceof Expr.InstanceOf v) {
      return record("instanceOf", v.operand(), v.type());
    } else if (value instanceof Expr.New v) {
      return record("new", v.type(), v.arguments());
    } else if (value instanceof Expr.Part v) {
      return record("part", v.value(), v.type());
    } else if (value instanceof Expr.Snapshot v) {
      return record("snapshot", v.value(), v.type(), v.loop(), v.serial());
    }
    Object constant = ((Expr.Literal) value).value();
    return record("literal", constant == null ? "" : constant.getClass().getSimpleName(), constant);
  }

  private int detail(Detail value) throws IOException {
    if (value instanceof Leaf v) {
      return record(
          "leaf",
          v.name(),
          v.code(),
          v.result(),
          v.throwsChecked(),
          v.operands(),
          v.hooks(),
          v.contract(),
          v.ports(),
          v.returns(),
          v.rechecks());
    } else if (value instanceof Detail.Effects v) {
      return record("effects", v.steps());
    } else if (value instanceof Detail.Span v) {
      return record("span", v.nanos(), v.amount());
    } else if (value instanceof Detail.Count v) {
      return record("count", v.limit(), v.amount(), v.reading(), v.roundsPerTick());
    } else if (value instanceof Detail.Thresholds v) {
      return record("thresholds", v.successes(), v.failures(), v.skipsSucceed(), v.recounts());
    } else if (value instanceof Detail.Probability v) {
      return record("probability", v.value(), v.answer());
    } else if (value instanceof Detail.Weights v) {
      return record("weights", v.weights(), v.answer());
    } else if (value instanceof Detail.Cases v) {
      return record("cases", v.value(), v.subject(), v.tests());
    } else if (value instanceof Detail.Priorities v) {
      return record("priorities", v.latches());
    } else if (value instanceof Detail.Caught v) {
      return record("caught", v.type(), v.name());
    } else if (value instanceof Detail.Items v) {
      return record("items", v.item(), v.size(), v.list(), v.withMemory());
    } else if (value instanceof Detail.Control v) {
      return record("control", v.method(), v.handles(), v.oneChild(), v.state());
    } else if (value instanceof Imported v) {
      return record(
          "imported",
          v.id(),
          v.trees(),
          v.inFormat3(),
          v.needsFormat3(),
          v.models(),
          v.fields(),
          v.hasOwnGlobals());
    } else if (value instanceof Imported.FromBuilder v) {
      return record("fromBuilder", v.id());
    }
    return value.equals(Detail.NONE) ? record("none") : other(value);
  }

  private int type(TypeName value) throws IOException {
    if (value instanceof ClassName v) {
      return record("class", v.packageName(), v.simpleNames());
    } else if (value instanceof ParameterizedTypeName v) {
      return record("generic", v.rawType(), v.typeArguments(), v.enclosingType());
    } else if (value instanceof ArrayTypeName v) {
      return record("array", v.componentType());
    } else if (value instanceof WildcardTypeName v) {
      boolean isUpper = v.lowerBounds().isEmpty();
      return record(
          isUpper ? "extends" : "super", (isUpper ? v.upperBounds() : v.lowerBounds()).get(0));
    } else if (value instanceof TypeVariableName v) {
      return record("variable", v.name());
    }
    return record("primitive", value.box());
  }

  private int other(Object value) throws IOException {
    if (value instanceof List<?> v) {
      return list(TreeFormat.LIST, v);
    } else if (value instanceof Set<?> v) {
      return entry(v.stream().map(String::valueOf).sorted().toList());
    } else if (value instanceof Map<?, ?> v) {
      return entry(
          v.entrySet().stream().map(each -> List.of(each.getKey(), each.getValue())).toList());
    } else if (value instanceof TreeNode v) {
      return record("node", v.traits().word(), v.detail(), v.label(), v.children(), v.origin());
    } else if (value instanceof Origin v) {
      // The folder belongs to the machine that compiled the tree.
      files.putIfAbsent(v.path(), files.size());
      return record("origin", files.get(v.path()), v.file(), v.line(), v.column());
    } else if (value instanceof Binding v) {
      // Two bindings that read alike are still two.
      return record("binding", v.name(), v.type(), entries.size());
    } else if (value instanceof Symbol.Name v) {
      return record("name", v.name());
    } else if (value instanceof Leaf.Port v) {
      return record("port", v.name(), v.type(), v.constant());
    } else if (value instanceof Leaf.Operand v) {
      return record("operand", v.value(), v.type(), v.fixed(), v.mayHaveEffects());
    } else if (value instanceof Leaf.Hook v) {
      return record("hook", v.method(), v.staticOwner(), v.takesArguments(), v.throwsChecked());
    } else if (value instanceof Leaf.Hooks v) {
      return record("hooks", v.onStart(), v.onHalt(), v.onEnd(), v.cleanUp());
    } else if (value instanceof Contract v) {
      return record("contract", v.guards(), v.exempt(), v.uses(), v.maxMicros(), v.declared());
    } else if (value instanceof Contract.Guard v) {
      return record("guard", v.name(), v.condition(), v.wanted(), v.owner());
    } else if (value instanceof Recheck v) {
      return record("recheck", v.guard(), v.atStart(), v.whileRunning());
    } else if (value instanceof Uses v) {
      return record("uses", v.names(), v.receivers(), v.others(), v.nestedTree());
    } else if (value instanceof Receiver v) {
      return record("receiver", v.text(), v.path(), v.types(), v.openness());
    } else if (value instanceof Receiver.Step v) {
      return record("step", v.sort(), v.name());
    } else if (value instanceof InnerCalls v) {
      return record("innerCalls", v.known());
    } else if (value instanceof InnerCalls.Call v) {
      return record("innerCall", v.method(), v.isLeaf(), v.maxMicros());
    } else if (value instanceof Store v) {
      return record(
          "store", v.name(), v.type(), v.initializer(), v.onReset(), v.mirror(), v.accessors());
    } else if (value instanceof Store.Mirror v) {
      return record("mirror", v.field(), v.fieldType(), v.valueType(), v.isFinal());
    } else if (value instanceof Store.Accessors v) {
      return record("accessors", v.stem(), v.valueType());
    } else if (value instanceof Tag v) {
      return record("tag", v.name(), v.attributes(), v.children(), v.origin());
    } else if (value instanceof NodeModel v) {
      return record("nodeModel", v.category(), v.id(), v.ports());
    } else if (value instanceof NodeModel.PortModel v) {
      return record("portModel", v.name(), v.direction(), v.type(), v.defaultValue());
    } else if (!(value instanceof Comparable)) {
      throw new IllegalArgumentException("A stored tree cannot hold a " + value.getClass());
    }
    return text(value.toString());
  }

  private int record(String tag, @Nullable Object... parts) throws IOException {
    List<@Nullable Object> all = new ArrayList<>(Arrays.asList(parts));
    all.add(0, tag);
    return list(TreeFormat.RECORD, all);
  }

  private int list(int sort, List<? extends @Nullable Object> items) throws IOException {
    List<Integer> numbers = new ArrayList<>(List.of(sort, items.size()));
    for (Object item : items) {
      numbers.add(entry(item));
    }
    if (entries.putIfAbsent(numbers, entries.size() + 1) == null) {
      for (int number : numbers) {
        out.writeInt(number);
      }
    }
    return Objects.requireNonNull(entries.get(numbers));
  }

  private int text(String text) throws IOException {
    if (entries.putIfAbsent(text, entries.size() + 1) == null) {
      out.writeInt(TreeFormat.TEXT);
      out.writeInt(text.length());
      out.writeChars(text);
    }
    return Objects.requireNonNull(entries.get(text));
  }
}
