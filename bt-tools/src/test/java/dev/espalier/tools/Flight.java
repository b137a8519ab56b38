package dev.espalier.tools;

import dev.espalier.runtime.FlightRecorder;
import dev.espalier.runtime.ManualClock;
import dev.espalier.runtime.NanoClock;
import dev.espalier.runtime.TracedBehavior;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiFunction;

/** A cart and one of its trees, on record. */
final class Flight {
  final Cart cart = new Cart();
  final ManualClock clock = new ManualClock();
  final TracedBehavior tree;
  final FlightRecorder recorder;

  Flight(BiFunction<Cart, NanoClock, TracedBehavior> constructor, Path folder) {
    tree = constructor.apply(cart, clock);
    recorder = FlightRecorder.attach(tree, folder.toFile());
  }

  /** Ticks this many times, a tenth of a second apart. */
  void tick(int times) {
    for (int i = 0; i < times; i++) {
      tree.tick();
      clock.advanceMillis(100);
    }
  }

  Path save() throws IOException {
    return recorder.save().toPath();
  }
}
