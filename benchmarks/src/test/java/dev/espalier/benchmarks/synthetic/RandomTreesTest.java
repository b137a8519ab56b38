package dev.espalier.benchmarks.synthetic;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class RandomTreesTest {
  /** HotSpot compiles no method that is larger. */
  private static final int HUGE_METHOD_BYTES = 8000;

  /** On ARM32 it inlines no method that is larger. */
  private static final int ARM32_INLINE_BYTES = 175;

  private static final int NODES = 2000;
  private static final int CLASS_BYTES_FOR_A_NODE = 100;

  @TempDir static Path folder;
  private static Contenders contenders;

  @BeforeAll
  static void compile() throws IOException {
    contenders = Contenders.compile(Contenders.Shape.RANDOM, Grower.grow(NODES, 1), folder);
  }

  @Test
  void aTreeHasTheSizeThatWasAskedFor() {
    for (int nodes = 10; nodes < 300; nodes++) {
      assertEquals(nodes, Grower.grow(nodes, nodes).size());
      assertEquals(nodes, Grower.priorityTree(nodes, nodes).size());
    }
  }

  @Test
  void gdxAiMakesTheSameCallsAndTheyReachMostLeavesAndHooks() throws Exception {
    int reached = contenders.requireAgreement(Senses.stream(1)).size();

    assertTrue(reached >= 120, reached + " of 128");
  }

  @Test
  void onPriorityTreesTheHandWrittenCursorAgreesToo(@TempDir Path plain, @TempDir Path hooked)
      throws Exception {
    Sketch tree = Grower.priorityTree(90, 1);
    var without =
        Contenders.compile(Contenders.Shape.PRIORITIES, tree, plain)
            .requireAgreement(Senses.stream(1));
    var with =
        Contenders.compile(Contenders.Shape.PRIORITIES_WITH_HOOKS, tree, hooked)
            .requireAgreement(Senses.stream(1));
    assertTrue(
        without.size() > 20 && with.containsAll(without) && with.size() > without.size(),
        without + " " + with);
  }

  /** The time that javac and the JIT need follows the size. */
  @Test
  void theClassStaysInProportionToTheTree() throws IOException {
    long bytes = Files.size(folder.resolve(BuilderSource.GENERATED + ".class"));

    assertTrue(bytes <= NODES * CLASS_BYTES_FOR_A_NODE, bytes + " bytes, with debug information");
  }

  @Test
  void noGeneratedMethodIsTooLargeForTheJit() throws IOException {
    Collection<Integer> sizes = methodSizes(folder).values();
    assertTrue(Collections.max(sizes) <= HUGE_METHOD_BYTES, sizes::toString);
    assertTrue(
        sizes.stream().mapToInt(size -> size).sum() > 2 * HUGE_METHOD_BYTES,
        "The tree is too small to need splitting.");
  }

  @Test
  void theSteadyPathOfAPriorityTreeCanBeInlinedOnArm32(@TempDir Path classes) throws IOException {
    Contenders.compile(
        Contenders.Shape.PRIORITIES_WITH_HOOKS, Grower.priorityTree(200, 2), classes);
    Map<String, Integer> sizes = methodSizes(classes);
    sizes.keySet().removeIf(name -> !name.startsWith("tick"));
    assertTrue(
        sizes.size() > 10 && Collections.max(sizes.values()) <= ARM32_INLINE_BYTES,
        sizes::toString);
  }

  private static Map<String, Integer> methodSizes(Path classes) throws IOException {
    ClassNode tree = new ClassNode();
    new ClassReader(Files.readAllBytes(classes.resolve(BuilderSource.GENERATED + ".class")))
        .accept(tree, 0);
    Map<String, Integer> sizes = new TreeMap<>();
    for (MethodNode method : tree.methods) {
      var size = new CodeSizeEvaluator(null);
      method.accept(size);
      sizes.put(method.name + method.desc, size.getMinSize());
    }
    return sizes;
  }
}
