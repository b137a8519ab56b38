package dev.espalier.compiler.internal.scaffold;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.compiler.internal.emit.ExprWriter;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.xml.Builtin;
import dev.espalier.compiler.internal.xml.XmlNames;
import dev.espalier.compiler.internal.xml.XmlRelease;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;

/** Writes the robot class. */
final class RobotWriter {
  private final ClassName name;
  private final TypeSpec.Builder robot;
  private final Map<String, ClassName> valueClasses = new LinkedHashMap<>();
  private final Map<String, Integer> classNames = new HashMap<>();
  private final Map<String, Integer> methodNames = new HashMap<>();

  RobotWriter(ClassName name) {
    this.name = name;
    robot = TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC);
    // A value class must not hide a type that this class or its tree names.
    Stream.of(name.simpleName(), name.simpleName() + "Tree", "Object", "Override", "Throwable")
        .forEach(taken -> classNames.put(taken, 1));
    Stream.of(Object.class.getDeclaredMethods())
        .forEach(method -> methodNames.put(method.getName(), 1));
  }

  void constant(String constant, String type) {
    robot.addField(
        FieldSpec.builder(keyType(type), constant, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("A constant in scripts. Give it its value, or make it a plain constant.\n")
            .initializer("new $T($S)", keyType(type), constant)
            .build());
  }

  void methods(Collection<Stub> stubs) {
    Set<String> shared = shared(stubs.stream().map(stub -> stub.id));
    stubs.forEach(stub -> robot.addMethod(method(stub, shared.contains(XmlNames.plain(stub.id)))));
  }

  String source(
      String file, String tree, List<String> with, List<String> inputs, XmlRelease release) {

    valueClasses.values().forEach(type -> robot.addType(valueClass(type)));
    AnnotationSpec.Builder annotation =
        annotation("XmlTree")
            .addMember("value", "$S", name.simpleName() + "Tree")
            .addMember("file", text(file));
    if (!tree.isEmpty()) {
      annotation.addMember("tree", text(tree));
    }
    with.forEach(path -> annotation.addMember("with", text(path)));
    inputs.forEach(key -> annotation.addMember("inputs", text(key)));
    robot.addJavadoc("The robot behind the tree. Each method throws until you have written it.\n");
    if (release != XmlRelease.UNSTATED) {
      annotation.addMember(
          "writtenFor", "$T.$L", ClassName.get(Library.ANNOTATIONS, "Release"), release);
      robot.addJavadoc("\n<p>Check {@code writtenFor}: releases run this file differently.\n");
    }
    robot.addAnnotation(annotation.build());
    JavaFile.Builder source = JavaFile.builder(name.packageName(), robot.build());
    return JavaText.ascii(source.skipJavaLangImports(true).build().toString());
  }

  private MethodSpec method(Stub stub, boolean readsLikeAnother) {
    String category = stub.category();
    String methodName = identifier(stub.id, methodNames);
    boolean hasChildren = category.equals("Decorator") || category.equals("Control");
    CodeBlock unwritten = text(methodName + " is not written yet");
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(methodName)
            .addAnnotation(annotation(hasChildren ? "Control" : category).build())
            .returns(stub.isInstant() ? TypeName.BOOLEAN : Library.STATUS)
            .addStatement("throw new $T($L)", UnsupportedOperationException.class, unwritten);
    if (readsLikeAnother
        || Builtin.named(stub.id).isPresent()
        || !XmlNames.plain(methodName).equals(XmlNames.plain(stub.id))) {
      method.addAnnotation(annotation("NodeId").addMember("value", text(stub.id)).build());
    }
    Map<String, Integer> names = new HashMap<>(Map.of("name", 1));
    if (hasChildren) {
      boolean one = category.equals("Decorator");
      method.addParameter(
          one ? Library.CHILD : Library.CHILDREN, identifier(one ? "child" : "children", names));
    }
    Set<String> shared = shared(stub.ports.stream().map(port -> port.name));
    for (Stub.Port port : stub.ports) {
      boolean isAmbiguous = shared.contains(XmlNames.plain(port.name));
      method.addParameter(parameter(port, identifier(port.name, names), isAmbiguous));
    }
    if (stub.ports.stream().anyMatch(port -> port.writes && port.model == null)) {
      method.addJavadoc(
          "No model says which keys this writes. Take one that it only reads as a plain value.\n");
    }
    return method.build();
  }

  private ParameterSpec parameter(Stub.Port port, String parameterName, boolean readsLikeAnother) {
    AnnotationSpec.Builder portAnnotation = annotation("Port");
    if (readsLikeAnother || !XmlNames.plain(parameterName).equals(XmlNames.plain(port.name))) {
      portAnnotation.addMember("value", text(port.name));
    }
    if (!port.defaultValue().isEmpty()) {
      portAnnotation.addMember("defaultValue", text(port.defaultValue()));
    }
    TypeName type = port.type.map(this::valueType).orElse(runtime("AnyKey"));
    if (port.writes || (port.mayBeMissing && type.isPrimitive())) {
      type = port.type.map(this::keyType).orElse(type);
    }
    if (!port.writes && (port.mayBeMissing || port.type.isEmpty())) {
      portAnnotation.addMember("optional", "true");
    }
    ParameterSpec.Builder parameter = ParameterSpec.builder(type, parameterName);
    return (portAnnotation.build().members().isEmpty()
            ? parameter
            : parameter.addAnnotation(portAnnotation.build()))
        .build();
  }

  private TypeName valueType(String type) {
    if (type.endsWith("[]")) {
      return ArrayTypeName.of(valueType(type.substring(0, type.length() - 2)));
    }
    return switch (type) {
      case "boolean" -> TypeName.BOOLEAN;
      case "int" -> TypeName.INT;
      case "long" -> TypeName.LONG;
      case "double" -> TypeName.DOUBLE;
      case "String" -> ClassName.get(String.class);
      default ->
          valueClasses.computeIfAbsent(
              type,
              key -> name.nestedClass(XmlNames.unique(type.replaceAll("\\W", "_"), classNames)));
    };
  }

  private TypeName keyType(String type) {
    return valueType(type).isPrimitive()
        ? runtime(XmlNames.capitalized(type) + "Key")
        : ParameterizedTypeName.get(runtime("Key"), valueType(type));
  }

  private static TypeSpec valueClass(ClassName type) {
    return TypeSpec.classBuilder(type)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("Stands for a C++ type. Replace it with your own.\n")
        .addField(String.class, "text", Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(String.class, "text")
                .addStatement("this.text = text")
                .build())
        .addMethod(
            MethodSpec.methodBuilder("parse")
                .addAnnotation(annotation("Converter").build())
                .addModifiers(Modifier.STATIC)
                .returns(type)
                .addParameter(String.class, "text")
                .addStatement("return new $T(text)", type)
                .build())
        .build();
  }

  /** The plain forms that several of the names have. */
  private static Set<String> shared(Stream<String> names) {
    Set<String> seen = new HashSet<>();
    return names.map(XmlNames::plain).filter(name -> !seen.add(name)).collect(Collectors.toSet());
  }

  private static String identifier(String name, Map<String, Integer> taken) {
    String camel = XmlNames.camel(name);
    boolean isTaken =
        SourceVersion.isKeyword(camel) || camel.equals("yield") || taken.containsKey(camel);
    return XmlNames.unique(isTaken ? camel + "_" : camel, taken);
  }

  private static CodeBlock text(String text) {
    return ExprWriter.code(Expr.literal(text));
  }

  private static AnnotationSpec.Builder annotation(String name) {
    return AnnotationSpec.builder(ClassName.get(Library.ANNOTATIONS, name));
  }

  private static ClassName runtime(String name) {
    return Library.STATUS.peerClass(name);
  }
}
