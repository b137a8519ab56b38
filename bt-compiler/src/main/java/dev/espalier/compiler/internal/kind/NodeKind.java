package dev.espalier.compiler.internal.kind;

import dev.espalier.compiler.internal.lower.LoweringRule;
import dev.espalier.compiler.internal.model.Kind;
import dev.espalier.compiler.internal.summary.SummaryRule;

/** All that a kind of node has to say. */
public interface NodeKind extends Kind, SummaryRule, LoweringRule {}
