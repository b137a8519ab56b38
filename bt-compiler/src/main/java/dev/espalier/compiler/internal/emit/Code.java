package dev.espalier.compiler.internal.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;

/**
 * Source text with types in it. JavaPoet spends far more on each piece than on each character, so
 * it gets the text between two types in one piece, already indented.
 */
final class Code {
  private final CodeBlock.Builder pieces = CodeBlock.builder();
  private final StringBuilder text = new StringBuilder();
  private int depth;
  private boolean atLineStart;

  Code add(String part) {
    if (atLineStart) {
      text.append("  ".repeat(depth));
      atLineStart = false;
    }
    text.append(part);
    return this;
  }

  Code add(TypeName type) {
    add("");
    pieces.add("$L$T", text.toString(), type);
    text.setLength(0);
    return this;
  }

  /** Adds the last part of a line. */
  Code end(String part) {
    add(part).text.append('\n');
    atLineStart = true;
    return this;
  }

  Code indent(int levels) {
    depth += levels;
    return this;
  }

  CodeBlock build() {
    return pieces.add("$L", text.toString()).build();
  }
}
