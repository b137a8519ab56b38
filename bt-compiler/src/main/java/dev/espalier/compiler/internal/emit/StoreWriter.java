package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Store;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Declares the fields of a tree from XML, and the accessors of its keys. */
final class StoreWriter {
  private StoreWriter() {}

  static void declare(Store store, TypeSpec.Builder type, Qualifiers qualifiers) {
    FieldSpec.Builder field = FieldSpec.builder(store.type(), store.name());
    if (store.onReset() != Store.OnReset.REMAKE) {
      field.addModifiers(Modifier.FINAL);
    }
    Store.Mirror mirror = store.mirror();

    field.initializer(
        mirror == null
            ? ExprWriter.code(store.initializer(), qualifiers)
            : mirrored(store, mirror, qualifiers));
    type.addField(field.build());
  }

  static void addAccessors(Store store, TypeSpec.Builder type, Qualifiers qualifiers) {
    String place = qualifiers.placeOf(store.name(), store.name());
    Store.Accessors key = store.accessors();
    if (key != null) {
      MethodSpec.Builder get =
          method("get" + key.stem(), key.valueType(), "return $L.get()", place);
      MethodSpec.Builder set = method("set" + key.stem(), TypeName.VOID, "$L.set(value)", place);
      MethodSpec.Builder has =
          method("has" + key.stem(), TypeName.BOOLEAN, "return $L.isSet()", place);
      type.addMethod(
          get.addJavadoc("The value of this key. It throws if the key is not set.\n").build());
      type.addMethod(
          set.addParameter(key.valueType(), "value").addJavadoc("Writes this key.\n").build());
      type.addMethod(has.addJavadoc("Whether this key is set.\n").build());
    }
  }

  private static CodeBlock mirrored(Store store, Store.Mirror mirror, Qualifiers qualifiers) {
    CodeBlock field = ExprWriter.code(mirror.field(), qualifiers);
    boolean isPrimitive = mirror.fieldType().isPrimitive();
    List<MethodSpec.Builder> methods = new ArrayList<>();
    methods.add(method("load", mirror.valueType(), "return $L", field));
    methods.add(
        (mirror.isFinal()
                ? method("store", TypeName.VOID, "throw readOnly()")
                : method("store", TypeName.VOID, "$L = ($T) value", field, mirror.fieldType()))
            .addParameter(mirror.valueType(), "value"));
    methods.add(
        isPrimitive
            ? method("isSet", TypeName.BOOLEAN, "return true")
            : method("isSet", TypeName.BOOLEAN, "return $L != null", field));
    if (isPrimitive) {
      methods.add(method("clear", TypeName.VOID, "throw alwaysSet()"));
    }
    Expr name = ((Expr.New) store.initializer()).arguments().get(0);
    TypeSpec.Builder key =
        TypeSpec.anonymousClassBuilder(ExprWriter.code(name)).superclass(store.type());
    methods.forEach(method -> key.addMethod(method.addAnnotation(Override.class).build()));
    return CodeBlock.of("$L", key.build());
  }

  private static MethodSpec.Builder method(
      String name, TypeName returns, String body, Object... arguments) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PUBLIC)
        .returns(returns)
        .addStatement(body, arguments);
  }
}
