/**
 * The builder that describes a tree. It is interfaces only and never runs: the processor reads the
 * source of the calls. Start at {@link dev.espalier.dsl.TreeBuilder}.
 */
package dev.espalier.dsl;
