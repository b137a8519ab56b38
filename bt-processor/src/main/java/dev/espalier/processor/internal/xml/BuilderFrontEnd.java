package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.processor.internal.body.ActionBodies;
import dev.espalier.processor.internal.resolve.Typed;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** What binding needs from the builder's front end. */
public interface BuilderFrontEnd {
  /** The node that a subtree method builds. Its errors are reported. */
  TreeNode builderTree(ExecutableElement method, Typed robot, List<Typed> arguments, Origin use);

  /** Reports it if a condition may return RUNNING. */
  void proveCondition(ExecutableElement condition, Origin use);

  ActionBodies actions();

  void report(Finding finding);
}
