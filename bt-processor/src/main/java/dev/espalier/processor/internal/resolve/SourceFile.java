package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.espalier.compiler.internal.model.Origin;
import java.net.URI;

/**
 * The syntax of one Java file, whoever parsed it.
 *
 * @param uri kept, because the compiler asks the file system each time
 */
public record SourceFile(
    CompilationUnitTree unit, SourcePositions positions, URI uri, String name) {
  static SourceFile of(CompilationUnitTree unit, SourcePositions positions) {
    String path = unit.getSourceFile().getName();
    String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    return new SourceFile(unit, positions, unit.getSourceFile().toUri(), name);
  }

  /** Where a reader would point: in a chain of calls, at the name of the last. */
  Origin origin(Tree tree) {
    Tree focus = tree instanceof MethodInvocationTree call ? call.getMethodSelect() : tree;
    if (tree instanceof MethodTree method && method.getReturnType() != null) {
      focus = method.getReturnType();
    }
    long position = positions.getStartPosition(unit, focus);
    if (focus instanceof MemberSelectTree select && positions.getEndPosition(unit, select) >= 0) {
      position = positions.getEndPosition(unit, select) - select.getIdentifier().length();
    }
    position = Math.max(0, position);
    int line = (int) unit.getLineMap().getLineNumber(position);
    return new Origin(
        uri.toString(), name, line, (int) unit.getLineMap().getColumnNumber(position));
  }
}
