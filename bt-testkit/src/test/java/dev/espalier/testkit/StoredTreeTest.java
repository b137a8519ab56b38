package dev.espalier.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.espalier.compiler.StoredTree;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.pack.Packer;
import dev.espalier.compiler.internal.store.TreeReader;
import dev.espalier.compiler.internal.store.TreeWriter;
import dev.espalier.testkit.fixtures.CartLayers;
import dev.espalier.testkit.fixtures.CartNames;
import dev.espalier.testkit.fixtures.CartSpecials;
import dev.espalier.testkit.fixtures.CartStartFirst;
import dev.espalier.testkit.fixtures.CartValues;
import dev.espalier.testkit.fixtures.CraneShift;
import dev.espalier.testkit.fixtures.GuardIdle;
import dev.espalier.testkit.fixtures.PorterTree;
import dev.espalier.testkit.fixtures.StubRobotShow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredTreeTest {
  @ParameterizedTest
  @ValueSource(
      classes = {
        CartNames.class,
        CartValues.class,
        CartSpecials.class,
        CartStartFirst.class,
        StubRobotShow.class,
        CraneShift.class,
        PorterTree.class,
        GuardIdle.class
      })
  void itGivesTheVerySourceThatWasCompiled(Class<?> tree) throws Exception {
    TreeModel model = TreeReader.read(new ByteArrayInputStream(stored(tree)));
    Path generated =
        Path.of(
            "target/generated-test-sources/test-annotations",
            tree.getName().replace('.', '/') + ".java");

    int mostCalls = tree.getField("MAX_LEAF_CALLS_PER_TICK").getInt(null);
    String source = Emitter.source(model, Packer.pack(Lowering.lower(model)), mostCalls);
    assertEquals(
        Files.readString(generated), JavaText.withoutNeedlessImports(source, name -> false));
  }

  private static byte[] stored(Class<?> tree) throws IOException {
    try (var in = tree.getResourceAsStream("/" + StoredTree.resource(tree.getName()))) {
      return in.readAllBytes();
    }
  }

  /** The table, without the zeros that each character of ASCII has. */
  private static String table(byte[] stored) throws IOException {
    var in = new ByteArrayInputStream(stored);
    in.skipNBytes("Espalier tree 1\n".length());
    return new String(new GZIPInputStream(in).readAllBytes(), StandardCharsets.ISO_8859_1)
        .replace("\0", "");
  }

  @Test
  void itTellsNothingOfTheMachineThatCompiledIt() throws IOException {
    String table = table(stored(CartLayers.class));
    assertTrue(table.contains("Cart.java"));
    assertFalse(table.contains("bt-testkit"));
  }

  @Test
  void oneThatIsCutOrDamagedAnywhereIsRefusedOrReadsTheSame() throws IOException {
    byte[] whole = stored(CartLayers.class);
    int refused = 0;
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      assertThrows(IOException.class, () -> StoredTree.read(new ByteArrayInputStream(cut)));
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      try {
        assertEquals(
            table(whole),
            table(TreeWriter.bytes(TreeReader.read(new ByteArrayInputStream(damaged)))));
      } catch (IOException expected) {
        refused++;
      }
    }
    // No checksum covers the time and the system in gzip's own header.
    assertTrue(refused >= whole.length - 10, refused + " of " + whole.length);
  }

  @Test
  void anotherVersionIsRefused() throws IOException {
    byte[] later = stored(CartLayers.class);
    later["Espalier tree ".length()] = '9';
    IOException refusal =
        assertThrows(IOException.class, () -> StoredTree.read(new ByteArrayInputStream(later)));
    assertEquals("It does not begin with \"Espalier tree 1\".", refusal.getMessage());
  }

  /** The files were written when the format was new, and must never be written again. */
  @ParameterizedTest
  @ValueSource(strings = {"CartSpecials", "CartValues", "CraneShift", "PorterTree", "GuardIdle"})
  void aFileOfVersionOneOpensWhole(String name) throws IOException {
    byte[] kept = Files.readAllBytes(Path.of("src/test/resources/tree-1", name + ".tree"));
    assertEquals(name, StoredTree.read(new ByteArrayInputStream(kept)).name());
    assertEquals(
        table(kept), table(TreeWriter.bytes(TreeReader.read(new ByteArrayInputStream(kept)))));
  }
}
