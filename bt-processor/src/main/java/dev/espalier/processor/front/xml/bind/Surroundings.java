package dev.espalier.processor.front.xml.bind;

import dev.espalier.processor.finding.Finding;
import dev.espalier.processor.front.body.ActionBodies;
import dev.espalier.processor.model.Node;
import dev.espalier.processor.model.Origin;
import dev.espalier.processor.resolve.Typed;
import java.util.List;
import javax.lang.model.element.ExecutableElement;

/** What binding needs from the builder's front end. */
public interface Surroundings {
  /** The node that a subtree method builds. Its errors are reported. */
  Node builderTree(ExecutableElement method, Typed robot, List<Typed> arguments, Origin use);

  /** Reports it if a condition may return RUNNING. */
  void proveCondition(ExecutableElement condition, Origin use);

  ActionBodies actions();

  void report(Finding finding);
}
