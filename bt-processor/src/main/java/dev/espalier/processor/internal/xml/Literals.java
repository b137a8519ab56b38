package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Problem;
import dev.espalier.compiler.internal.finding.Spelling;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.script.ScriptParser;
import dev.espalier.compiler.internal.xml.PortText;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.processor.internal.resolve.Expressions;
import dev.espalier.processor.internal.resolve.Members;
import dev.espalier.processor.internal.resolve.Signatures;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Turns the text of a literal into a constant of a type. */
final class Literals {
  /** A class file holds a string of at most 65,535 bytes. */
  private static final int MAX_LENGTH = 20_000;

  private final PortTypes types;
  private final RobotParts parts;
  private final Stores stores;

  Literals(PortTypes types, RobotParts parts, Stores stores) {
    this.types = types;
    this.parts = parts;
    this.stores = stores;
  }

  /** The constant, or a message that begins with {@code use}. */
  Typed of(String text, TypeMirror type, String use, Origin at) {
    return attempt(text, type, at)
        .orElseThrow(
            () ->
                Problem.TYPE_CLASH.reject(
                    at,
                    use
                        + " needs "
                        + PortTypes.brief(type)
                        + ", but is given \""
                        + ScriptParser.quoted(text)
                        + "\".",
                    advice(text, type)));
  }

  Optional<Typed> attempt(String text, TypeMirror type, Origin at) {
    if (text.length() > MAX_LENGTH) {
      throw Problem.BAD_PORT.reject(
          at,
          "A literal is longer than 20,000 characters.",
          "keep it in a field of the robot, and pass it as a key.");
    } else if (type.getKind().isPrimitive()) {
      return primitive(text, type.getKind()).map(types::constant);
    } else if (types.fits(types.string(), type)) {
      return Optional.of(types.constant(text));
    }
    types.destination.requireAccess(type, () -> at);
    Optional<Expr> made =
        converter(type, at).map(method -> convert(method, Expr.literal(text), at));
    Optional<TypeElement> enumType = types.asEnum(type);
    if (made.isEmpty() && enumType.isPresent()) {
      return constant(enumType.get(), text.strip());
    }
    return made.or(
            () ->
                type instanceof ArrayType array
                    ? list(text, array.getComponentType(), at)
                    : boxed(text, type))
        .map(
            value ->
                Typed.of(
                    stores.add(
                        PortTypes.brief(type),
                        "literal",
                        types.destination.name(type),
                        value,
                        value instanceof Expr.Literal || enumType.isPresent()
                            ? Store.OnReset.KEEP
                            : Store.OnReset.REMAKE),
                    type,
                    true));
  }

  /** The text of a key as this type, if a converter makes that. */
  Optional<Typed> converted(Expr text, TypeMirror type, Origin at) {
    return converter(type, at)
        .filter(method -> !type.getKind().isPrimitive())
        .map(
            method -> {
              TypeName holder =
                  ParameterizedTypeName.get(
                      PortTypes.SCRIPTS.peerClass("Converted"), types.destination.name(type));
              Expr last =
                  stores.add(
                      PortTypes.brief(type),
                      "converted",
                      holder,
                      new Expr.New(holder, List.of()),
                      Store.OnReset.REMAKE);
              return Typed.of(
                  new Expr.Conditional(
                      Expr.call(last, "isOf", text),
                      Expr.call(last, "get"),
                      Expr.call(last, "keep", text, convert(method, text, at))),
                  type,
                  false);
            });
  }

  private static Optional<Object> primitive(String text, TypeKind kind) {
    Optional<Long> whole = PortText.whole(text);
    return switch (kind) {
      case BOOLEAN -> PortText.truth(text).map(value -> value);
      case BYTE -> whole.filter(value -> value == value.byteValue()).map(Long::byteValue);
      case SHORT -> whole.filter(value -> value == value.shortValue()).map(Long::shortValue);
      case INT -> whole.filter(value -> value == value.intValue()).map(Long::intValue);
      case LONG -> whole.map(value -> value);
      case CHAR -> Optional.of(text).filter(one -> one.length() == 1).map(one -> one.charAt(0));
      case FLOAT ->
          PortText.real(text)
              .filter(value -> Double.isFinite(value) == Float.isFinite(value.floatValue()))
              .map(Double::floatValue);
      default -> PortText.real(text).map(value -> value);
    };
  }

  private Optional<Expr> boxed(String text, TypeMirror type) {
    TypeName name = TypeName.get(type).withoutAnnotations();
    return name.isBoxedPrimitive()
        ? primitive(text, types.workspace.types().unboxedType(type).getKind()).map(Expr::literal)
        : Optional.empty();
  }

  Optional<Typed> constant(TypeElement type, String text) {
    List<String> names = constantsOf(type);
    Optional<Long> number =
        PortText.whole(text).filter(whole -> whole >= 0 && whole < names.size());
    List<String> similar =
        number.isPresent()
            ? List.of(names.get(number.get().intValue()))
            : names.contains(text)
                ? List.of(text)
                : names.stream()
                    .filter(name -> XmlNames.plain(name).equals(XmlNames.plain(text)))
                    .toList();
    return similar.size() == 1
        ? Optional.of(
            Typed.of(
                new Expr.Member(new Expr.TypeRef(ClassName.get(type)), similar.get(0)),
                type.asType(),
                true))
        : Optional.empty();
  }

  static List<String> constantsOf(TypeElement type) {
    return Expressions.constantsOf(type).stream()
        .map(constant -> constant.getSimpleName().toString())
        .toList();
  }

  private Optional<Expr> list(String text, TypeMirror item, Origin at) {
    if (!Set.of("int", "long", "float", "double", "boolean", "string")
            .contains(PortTypes.brief(item).toLowerCase(Locale.ROOT))
        || text.startsWith("json:")) {
      return Optional.empty();
    }
    List<Optional<Typed>> items =
        PortText.items(text).stream().map(one -> attempt(one, item, at)).toList();
    return items.stream().allMatch(Optional::isPresent)
        ? Optional.of(
            new Expr.New(
                ArrayTypeName.of(TypeName.get(item)),
                items.stream().map(one -> one.orElseThrow().expr()).toList()))
        : Optional.empty();
  }

  private Optional<ExecutableElement> converter(TypeMirror type, Origin at) {
    Set<ExecutableElement> known = new LinkedHashSet<>(parts.converters());
    if (types.workspace.types().asElement(type) instanceof TypeElement element) {
      ElementFilter.methodsIn(element.getEnclosedElements()).stream()
          .filter(method -> XmlAnnotations.on(method, XmlAnnotations.CONVERTER).isPresent())
          .forEach(known::add);
    }
    List<ExecutableElement> fitting =
        known.stream().filter(method -> types.fits(method.getReturnType(), type)).toList();
    List<ExecutableElement> exact =
        fitting.stream().filter(method -> types.same(method.getReturnType(), type)).toList();
    List<ExecutableElement> best = exact.isEmpty() ? fitting : exact;
    if (best.size() > 1) {
      throw Problem.BAD_SIGNATURE.reject(
          at,
          "Both "
              + best.get(0)
              + " and "
              + best.get(1)
              + " convert to "
              + PortTypes.brief(type)
              + ".",
          "keep one @Converter.");
    }
    return best.stream().findFirst();
  }

  private Expr convert(ExecutableElement converter, Expr text, Origin at) {
    Origin declared = types.workspace.originOf(converter).orElse(at);
    if (!RobotParts.isStatic(converter)
        || converter.getParameters().size() != 1
        || !types.isText(converter.getParameters().get(0).asType())
        || new Signatures(types.workspace).throwsChecked(converter)) {
      throw Problem.BAD_SIGNATURE.reject(
          declared,
          "The tree cannot call the @Converter \"" + converter.getSimpleName() + "\".",
          "make it static, take one String, and declare no checked exception.");
    }
    types.destination.requireAccess(converter, () -> declared);
    return Expr.callStatic(
        ClassName.get(Members.ownerOf(converter)), converter.getSimpleName().toString(), text);
  }

  private String advice(String text, TypeMirror type) {
    if (type.getKind().isPrimitive()) {
      return PortTypes.isBoolean(type)
          ? "write true or false, or a {key}."
          : "write a number of that type with a point for decimals, or a {key}.";
    }
    return types
        .asEnum(type)
        .map(Literals::constantsOf)
        .map(names -> Spelling.suggest(text, names, "write one of " + names + "."))
        .orElse(
            "write a {key}, or add a static @Converter method from String to "
                + PortTypes.brief(type)
                + ".");
  }
}
