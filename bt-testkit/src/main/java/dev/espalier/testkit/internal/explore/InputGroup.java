package dev.espalier.testkit.internal.explore;

import dev.espalier.compiler.Input;
import java.util.List;

/**
 * The inputs of one name, which an exploration varies together.
 *
 * @param values the first is the one that the twin had
 */
public record InputGroup(String name, List<Input> inputs, List<Object> values) {
  boolean isAction() {
    return inputs.get(0).sort().isAction();
  }
}
