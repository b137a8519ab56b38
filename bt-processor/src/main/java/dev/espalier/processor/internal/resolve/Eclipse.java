package dev.espalier.processor.internal.resolve;

import java.lang.reflect.Method;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** What Eclipse's compiler knows and the standard API does not tell. Others give no answer. */
final class Eclipse {
  private Eclipse() {}

  /** The text of a file that is being compiled, as the compiler has decoded it. */
  static Optional<String> textOf(TypeElement type) {
    return read(
            type,
            "_binding.scope.referenceCompilationUnit().compilationResult.compilationUnit.getContents()")
        .map(text -> new String((char[]) text));
  }

  /** In an IDE, this starts at the workspace and not at the root of the disk. */
  static Optional<String> fileNameOf(TypeElement type) {
    return read(type, "getFileName()").map(Object::toString);
  }

  /** Where a field stands in its class. The fields of a class file are listed by name instead. */
  static Optional<Integer> positionOf(VariableElement field) {
    return read(field, "_binding.id").map(Integer.class::cast);
  }

  private static Optional<Object> read(Element element, String path) {
    Optional<Object> value =
        Optional.<Object>of(element)
            .filter(any -> any.getClass().getName().startsWith("org.eclipse.jdt."));
    for (String step : path.split("\\.", -1)) {
      value = value.map(owner -> member(owner, step));
    }
    return value;
  }

  private static @Nullable Object member(Object owner, String step) {
    try {
      if (!step.endsWith("()")) {
        return owner.getClass().getField(step).get(owner);
      }
      Method method = owner.getClass().getMethod(step.substring(0, step.length() - 2));
      method.setAccessible(true);
      return method.invoke(owner);
    } catch (ReflectiveOperationException unknown) {
      return null;
    }
  }
}
