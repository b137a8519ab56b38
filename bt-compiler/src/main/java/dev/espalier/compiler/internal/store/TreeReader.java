package dev.espalier.compiler.internal.store;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.espalier.compiler.internal.kind.Kinds;
import dev.espalier.compiler.internal.model.Binding;
import dev.espalier.compiler.internal.model.Contract;
import dev.espalier.compiler.internal.model.Detail;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.InnerCalls;
import dev.espalier.compiler.internal.model.Leaf;
import dev.espalier.compiler.internal.model.Occurrence;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Outcome;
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
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link TreeWriter} wrote. */
public final class TreeReader {
  private Iterator<@Nullable Object> parts = Collections.emptyIterator();

  private TreeReader() {}

  /** A file that is damaged, or of another version of the format, is an IOException. */
  public static TreeModel read(InputStream file) throws IOException {
    byte[] header = TreeFormat.HEADER.getBytes(StandardCharsets.US_ASCII);
    if (!Arrays.equals(header, file.readNBytes(header.length))) {
      throw new IOException("It does not begin with \"" + TreeFormat.HEADER.strip() + "\".");
    }
    // All at once, so that the checksum has passed before anything is built.
    ByteBuffer in = ByteBuffer.wrap(new GZIPInputStream(file).readAllBytes());
    try {
      return new TreeReader().table(in);
    } catch (RuntimeException misfit) {
      throw new IOException("It does not fit this version's model: " + misfit, misfit);
    }
  }

  private TreeModel table(ByteBuffer in) {
    List<@Nullable Object> entries = new ArrayList<>(Collections.singleton(null));
    while (in.hasRemaining()) {
      int sort = in.getInt();
      int length = in.getInt();
      if (sort == TreeFormat.TEXT) {
        entries.add(in.asCharBuffer().limit(length).toString());
        in.position(in.position() + 2 * length);
        continue;
      }
      List<@Nullable Object> items =
          IntStream.range(0, length).mapToObj(i -> entries.get(in.getInt())).toList();
      parts = items.iterator();
      entries.add(sort == TreeFormat.LIST ? items : record(next()));
    }
    return (TreeModel) Objects.requireNonNull(entries.get(entries.size() - 1));
  }

  private Object record(String tag) {
    return switch (tag) {
      case "tree" ->
          new TreeModel(target(), Occurrence.expand(next()), flag(), next(), next(), next());
      case "node" ->
          new TreeNode(Kinds.named(next()).orElseThrow(), next(), next(), next(), next());
      case "origin" -> new Origin(next(), next(), integer(), integer());
      case "binding" -> new Binding(next(), next());
      case "literal" -> Expr.literal(constant(next(), next()));
      case "none" -> Detail.NONE;
      case "ref" -> new Expr.Ref(next());
      case "typeRef" -> new Expr.TypeRef(next());
      case "member" -> new Expr.Member(next(), next());
      case "call" -> new Expr.Call(next(), next(), next(), next());
      case "index" -> new Expr.Index(next(), next());
      case "prefix" -> new Expr.Prefix(next(), next());
      case "postfix" -> new Expr.Postfix(next(), next());
      case "binary" -> new Expr.Binary(next(), next(), next());
      case "conditional" -> new Expr.Conditional(next(), next(), next());
      case "cast" -> new Expr.Cast(next(), next());
      case "instanceOf" -> new Expr.InstanceOf(next(), next());
      case "new" -> new Expr.New(next(), next());
      case "part" -> new Expr.Part(next(), next());
      case "snapshot" -> new Expr.Snapshot(next(), next(), next(), integer());
      case "leaf" ->
          new Leaf(
              next(),
              next(),
              Leaf.Result.valueOf(next()),
              flag(),
              next(),
              next(),
              next(),
              next(),
              Set.copyOf(this.<String, Outcome>each(Outcome::valueOf)),
              next());
      case "effects" -> new Detail.Effects(next());
      case "span" -> new Detail.Span(Long.parseLong(next()), next());
      case "count" ->
          new Detail.Count(integer(), next(), Detail.Count.Reading.valueOf(next()), integer());
      case "thresholds" -> new Detail.Thresholds(integer(), integer(), flag(), flag());
      case "probability" -> new Detail.Probability(Double.parseDouble(next()), next());
      case "weights" -> new Detail.Weights(this.<String, Double>each(Double::valueOf), next());
      case "cases" -> new Detail.Cases(next(), next(), next());
      case "priorities" -> new Detail.Priorities(this.<String, Boolean>each(Boolean::valueOf));
      case "caught" -> new Detail.Caught(next(), next());
      case "items" -> new Detail.Items(next(), next(), next(), flag());
      case "control" -> new Detail.Control(next(), next(), flag(), next());
      case "imported" -> new Imported(next(), next(), next(), flag(), next(), next(), flag());
      case "fromBuilder" -> new Imported.FromBuilder(next());
      case "name" -> new Symbol.Name(next());
      case "port" -> new Leaf.Port(next(), next(), next());
      case "operand" -> new Leaf.Operand(next(), next(), flag(), flag());
      case "hook" -> new Leaf.Hook(next(), next(), flag(), flag());
      case "hooks" -> new Leaf.Hooks(next(), next(), next(), flag());
      case "contract" -> new Contract(next(), next(), next(), Long.parseLong(next()), next());
      case "guard" -> new Contract.Guard(next(), next(), flag(), Contract.Owner.valueOf(next()));
      case "recheck" -> new Recheck(next(), flag(), Recheck.WhileRunning.valueOf(next()));
      case "uses" -> new Uses(next(), next(), Uses.Others.valueOf(next()), next());
      case "receiver" -> new Receiver(next(), next(), next(), Receiver.Openness.valueOf(next()));
      case "step" -> new Receiver.Step(Receiver.Sort.valueOf(next()), next());
      case "innerCalls" -> new InnerCalls(map());
      case "innerCall" -> new InnerCalls.Call(next(), flag(), Long.parseLong(next()));
      case "store" ->
          new Store(next(), next(), next(), Store.OnReset.valueOf(next()), next(), next());
      case "mirror" -> new Store.Mirror(next(), next(), next(), flag());
      case "accessors" -> new Store.Accessors(next(), next());
      case "tag" -> new Tag(next(), map(), next(), next());
      case "nodeModel" -> new NodeModel(next(), next(), next());
      case "portModel" ->
          new NodeModel.PortModel(next(), NodeModel.Direction.valueOf(next()), next(), next());
      default -> type(tag);
    };
  }

  private Target target() {
    ClassName name = next();
    TypeName robot = next();
    Iterator<List<TypeName>> bounds = this.<List<List<TypeName>>>next().iterator();
    List<TypeVariableName> variables =
        each((TypeVariableName each) -> each.withBounds(bounds.next()));
    return new Target(name, robot, variables, next(), next(), flag());
  }

  private TypeName type(String tag) {
    return switch (tag) {
      case "class" -> {
        String home = next();
        List<String> names = next();
        yield ClassName.get(home, names.get(0), names.stream().skip(1).toArray(String[]::new));
      }
      case "generic" -> {
        ClassName raw = next();
        List<TypeName> arguments = next();
        yield parts.next() instanceof ParameterizedTypeName outer
            ? outer.nestedClass(raw.simpleName(), arguments)
            : ParameterizedTypeName.get(raw, arguments.toArray(TypeName[]::new));
      }
      case "array" -> ArrayTypeName.of(this.<TypeName>next());
      case "extends" -> WildcardTypeName.subtypeOf(this.<TypeName>next());
      case "super" -> WildcardTypeName.supertypeOf(this.<TypeName>next());
      case "variable" -> TypeVariableName.get(this.<String>next());
      case "primitive" -> {
        TypeName boxed = next();
        yield boxed.equals(TypeName.VOID.box()) ? TypeName.VOID : boxed.unbox();
      }
      default -> throw new IllegalArgumentException("There is no record " + tag);
    };
  }

  private static @Nullable Object constant(String type, String text) {
    return switch (type) {
      case "Boolean" -> Boolean.valueOf(text);
      case "Character" -> text.charAt(0);
      case "Byte" -> Byte.valueOf(text);
      case "Short" -> Short.valueOf(text);
      case "Integer" -> Integer.valueOf(text);
      case "Long" -> Long.valueOf(text);
      case "Float" -> Float.valueOf(text);
      case "Double" -> Double.valueOf(text);
      default -> text;
    };
  }

  /** The next part, which is null only where its place allows that. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private <T> T next() {
    return (T) parts.next();
  }

  private <S, T> List<T> each(Function<S, T> read) {
    return this.<List<S>>next().stream().map(read).toList();
  }

  @SuppressWarnings("unchecked")
  private <K, V> Map<K, V> map() {
    Map<K, V> map = new LinkedHashMap<>();
    this.<List<List<?>>>next().forEach(pair -> map.put((K) pair.get(0), (V) pair.get(1)));
    return map;
  }

  private int integer() {
    return Integer.parseInt(next());
  }

  private boolean flag() {
    return Boolean.parseBoolean(next());
  }
}
