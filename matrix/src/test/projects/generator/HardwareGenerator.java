import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.*;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Writes one class in each of its first rounds, so that a tree has to wait more than once. */
@SupportedAnnotationTypes("*")
public class HardwareGenerator extends AbstractProcessor {
  private static final String[][] CLASSES = {
    {"Board", "class Board { @Action boolean wake() { System.out.println(\"wake\"); return true; } }"},
    {"Pins", "class Pins { static final int LED = 3; static final int TRIES = 2; }"},
    {"Lamp", "class Lamp { @Action void blink(int pin) { System.out.println(\"blink \" + pin); } }"}
  };

  private int rounds;

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (rounds < CLASSES.length) {
      String[] next = CLASSES[rounds++];
      try (Writer out = processingEnv.getFiler().createSourceFile("field." + next[0]).openWriter()) {
        out.write("package field;\nimport dev.espalier.annotations.*;\n" + next[1]);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
