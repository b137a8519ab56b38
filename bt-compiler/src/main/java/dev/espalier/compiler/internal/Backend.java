package dev.espalier.compiler.internal;

import dev.espalier.compiler.internal.check.Checks;
import dev.espalier.compiler.internal.check.WorstTick;
import dev.espalier.compiler.internal.contract.Proofs;
import dev.espalier.compiler.internal.contract.Rechecks;
import dev.espalier.compiler.internal.emit.Emitter;
import dev.espalier.compiler.internal.export.Exporter;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.Message;
import dev.espalier.compiler.internal.finding.TreeMessages;
import dev.espalier.compiler.internal.ir.Lowered;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.lower.Lowering;
import dev.espalier.compiler.internal.model.SourceFacts;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.pack.Packer;
import dev.espalier.compiler.internal.store.TreeFormat;
import dev.espalier.compiler.internal.store.TreeWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stages after the front ends, none of which touches the compiler. */
public final class Backend {
  /** The stages recurse for each level of a tree, and the compiler's own stack is small. */
  private static final long STACK_BYTES = 256L << 20;

  /** Of a class's 65,535 constants, a member or call takes three. The rest are for literals. */
  private static final int MAX_MEMBERS = 18_000;

  /** Each claim is code at the start of an action. */
  private static final int MAX_CLAIMS = 100_000;

  /** The files that a tree becomes; the resources go beside its class. */
  public record Product(String source, Map<String, byte[]> resources, Report report) {}

  /** A tree with errors has no product. */
  public record Result(List<Finding> findings, @Nullable Product product) {}

  private Backend() {}

  public static Result compile(TreeModel tree, SourceFacts facts) {
    return onDeepStack(() -> run(Rechecks.addTo(tree), facts));
  }

  /** Runs work that recurses over a tree. What it throws arrives in a CompletionException. */
  public static <T> T onDeepStack(Supplier<T> stages) {
    return CompletableFuture.supplyAsync(
            stages, work -> new Thread(null, work, "espalier", STACK_BYTES).start())
        .join();
  }

  private static Result run(TreeModel tree, SourceFacts facts) {
    WorstTick mostCalls = WorstTick.byCalls(tree);
    if (mostCalls.total() > Integer.MAX_VALUE) {
      return tooLarge(tree, TreeMessages.TOO_MANY_CALLS);
    } else if (tree.haltFirst() && tree.root().claims().size() > MAX_CLAIMS) {
      return tooLarge(tree, TreeMessages.TOO_MANY_CLAIMS);
    }
    Proofs proofs = Proofs.of(tree);
    if (!proofs.findings().isEmpty()) {
      // Warnings about the same nodes would only repeat the errors in weaker words.
      return new Result(proofs.findings(), null);
    }
    Lowered lowered = Lowering.lower(tree);
    Program program = Packer.pack(lowered, facts);
    if (program.members() > MAX_MEMBERS) {
      return tooLarge(tree, TreeMessages.TOO_MANY_METHODS);
    }
    String name = tree.target().name().reflectionName();
    byte[] xml = Exporter.xml(tree).getBytes(StandardCharsets.UTF_8);
    Map<String, byte[]> resources =
        Map.of(TreeFormat.resource(name), TreeWriter.bytes(tree), Exporter.resource(name), xml);
    String source = Emitter.source(tree, program, (int) mostCalls.total());
    Report report = new Report(tree, lowered, mostCalls, proofs);
    return new Result(Checks.findings(tree), new Product(source, resources, report));
  }

  private static Result tooLarge(TreeModel tree, Message reason) {
    return new Result(List.of(reason.at(tree.origin())), null);
  }
}
