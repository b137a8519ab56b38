package dev.espalier.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.pack.Packer;
import dev.espalier.compiler.internal.store.StoredTree;
import dev.espalier.testkit.fixtures.CartLayers;
import dev.espalier.testkit.fixtures.CartNames;
import dev.espalier.testkit.fixtures.CartSpecials;
import dev.espalier.testkit.fixtures.CartStartFirst;
import dev.espalier.testkit.fixtures.CartValues;
import dev.espalier.testkit.fixtures.CraneShift;
import dev.espalier.testkit.fixtures.PorterTree;
import dev.espalier.testkit.fixtures.PuppetShow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlueprintTest {
  @ParameterizedTest
  @ValueSource(
      classes = {
        CartNames.class,
        CartValues.class,
        CartSpecials.class,
        CartStartFirst.class,
        PuppetShow.class,
        CraneShift.class,
        PorterTree.class
      })
  void aBlueprintGivesTheVerySourceThatWasCompiled(Class<?> tree) throws Exception {
    TreeModel model = Variants.model(tree);
    Path generated =
        Path.of(
            "target/generated-test-sources/test-annotations",
            tree.getName().replace('.', '/') + ".java");

    assertEquals(
        Files.readString(generated),
        Emitter.source(
            model,
            Packer.pack(Lowering.lower(model)),
            tree.getField("MAX_LEAF_CALLS_PER_TICK").getInt(null)));
  }

  @Test
  void itTellsNothingOfTheMachineThatCompiledIt() throws IOException {
    try (var in =
        CartLayers.class.getResourceAsStream(
            "/" + StoredTree.resource(CartLayers.class.getName()))) {
      String content = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);

      assertTrue(content.contains("Cart.java"));
      assertFalse(content.contains("bt-testkit"));
    }
  }

  @Test
  void aDamagedOneIsRefused() {
    byte[] bytes = StoredTree.bytes(Variants.model(CartLayers.class));
    byte[] renamed =
        new String(bytes, StandardCharsets.ISO_8859_1)
            .replace("model.Leaf", "model.Loaf")
            .getBytes(StandardCharsets.ISO_8859_1);

    assertThrows(
        IOException.class,
        () -> StoredTree.read(new ByteArrayInputStream(bytes, 0, bytes.length / 2)));
    assertThrows(IOException.class, () -> StoredTree.read(new ByteArrayInputStream(renamed)));
  }
}
