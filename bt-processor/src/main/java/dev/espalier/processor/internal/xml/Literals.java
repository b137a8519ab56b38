package dev.espalier.processor.internal.xml;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Turns the text of a literal into a constant of a type. */
record Literals(PortTypes types, RobotParts parts, Stores stores) {
  /** A class file holds a string of at most 65,535 bytes. */
  private static final int MAX_LENGTH = 20_000;

  private static final ClassName CONVERTED = PortTypes.SCRIPTS.peerClass("Converted");

  /** The constant, or a message that begins with {@code use}. */
  Typed of(String text, TypeMirror type, String use, Origin at) {
    return attempt(text, type, at).orElseThrow(() -> refusal(text, type, use, at));
  }

  private Rejection refusal(String text, TypeMirror type, String use, Origin at) {
    Optional<List<String>> names = types.asEnum(type).map(Literals::constantsOf);
    Message message = XmlMessages.NO_CONVERTER;
    if (type.getKind().isPrimitive()) {
      message = PortTypes.isBoolean(type) ? XmlMessages.BAD_BOOLEAN : XmlMessages.BAD_NUMBER;
    } else if (names.isPresent()) {
      message = XmlMessages.BAD_CONSTANT.suggesting(text, names.get());
    }
    return message.reject(
        at, use, PortTypes.brief(type), ScriptParser.quoted(text), names.orElse(List.of()));
  }

  private Optional<Typed> attempt(String text, TypeMirror type, Origin at) {
    if (text.length() > MAX_LENGTH) {
      throw XmlMessages.LITERAL_TOO_LONG.reject(at);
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
    } else if (made.isEmpty() && type instanceof ArrayType array) {
      made = list(text, array.getComponentType(), at);
    } else if (made.isEmpty()) {
      made = boxed(text, type);
    }
    if (made.isEmpty()) {
      return Optional.empty();
    }
    boolean isImmutable = made.get() instanceof Expr.Literal || enumType.isPresent();
    Store.OnReset onReset = isImmutable ? Store.OnReset.KEEP : Store.OnReset.REMAKE;
    TypeName name = types.destination.name(type);
    Expr field = stores.add(PortTypes.brief(type), "literal", name, made.get(), onReset);
    return Optional.of(Typed.of(field, type, true));
  }

  /** The text of a key as this type, if a converter makes that. */
  Optional<Typed> converted(Expr text, TypeMirror type, Origin at) {
    Optional<ExecutableElement> method = converter(type, at);
    if (method.isEmpty() || type.getKind().isPrimitive()) {
      return Optional.empty();
    }
    TypeName cache = ParameterizedTypeName.get(CONVERTED, types.destination.name(type));
    Expr last = stores.addNew(PortTypes.brief(type), "converted", cache, Store.OnReset.REMAKE);
    Expr anew = Expr.call(last, "keep", text, convert(method.get(), text, at));
    Expr value = new Expr.Conditional(Expr.call(last, "isOf", text), Expr.call(last, "get"), anew);
    return Optional.of(Typed.of(value, type, false));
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
    String exact = number.map(ordinal -> names.get(ordinal.intValue())).orElse(text);
    Predicate<String> isSimilar = name -> XmlNames.plain(name).equals(XmlNames.plain(text));
    List<String> meant =
        names.contains(exact) ? List.of(exact) : names.stream().filter(isSimilar).toList();
    if (meant.size() != 1) {
      return Optional.empty();
    }
    Expr constant = new Expr.Member(new Expr.TypeRef(ClassName.get(type)), meant.get(0));
    return Optional.of(Typed.of(constant, type.asType(), true));
  }

  static List<String> constantsOf(TypeElement type) {
    return Expressions.constantsOf(type).stream()
        .map(constant -> constant.getSimpleName().toString())
        .toList();
  }

  private Optional<Expr> list(String text, TypeMirror item, Origin at) {
    if (!PortTypes.brief(item).matches("(?i)int|long|float|double|boolean|string")
        || text.startsWith("json:")) {
      return Optional.empty();
    }
    List<String> texts = PortText.items(text);
    List<Expr> items =
        texts.stream().flatMap(one -> attempt(one, item, at).stream()).map(Typed::expr).toList();
    return items.size() == texts.size()
        ? Optional.of(new Expr.New(ArrayTypeName.of(TypeName.get(item)), items))
        : Optional.empty();
  }

  private Optional<ExecutableElement> converter(TypeMirror type, Origin at) {
    Set<ExecutableElement> known = new LinkedHashSet<>(parts.converters);
    if (types.workspace.types().asElement(type) instanceof TypeElement element) {
      ElementFilter.methodsIn(element.getEnclosedElements()).stream()
          .filter(XmlAnnotations::isConverter)
          .forEach(known::add);
    }
    List<ExecutableElement> fitting =
        known.stream().filter(method -> types.fits(method.getReturnType(), type)).toList();
    List<ExecutableElement> exact =
        fitting.stream().filter(method -> types.same(method.getReturnType(), type)).toList();
    List<ExecutableElement> best = exact.isEmpty() ? fitting : exact;
    if (best.size() > 1) {
      throw XmlMessages.TWO_CONVERTERS.reject(at, best.get(0), best.get(1), PortTypes.brief(type));
    }
    return best.stream().findFirst();
  }

  private Expr convert(ExecutableElement converter, Expr text, Origin at) {
    Origin declared = types.workspace.originOf(converter).orElse(at);
    if (!RobotParts.isStatic(converter)
        || converter.getParameters().size() != 1
        || !types.isText(converter.getParameters().get(0).asType())
        || new Signatures(types.workspace).throwsChecked(converter)) {
      throw XmlMessages.BAD_CONVERTER.reject(declared, converter.getSimpleName());
    }
    types.destination.requireAccess(converter, () -> declared);
    ClassName owner = ClassName.get(Members.ownerOf(converter));
    return Expr.callStatic(owner, converter.getSimpleName().toString(), text);
  }
}
