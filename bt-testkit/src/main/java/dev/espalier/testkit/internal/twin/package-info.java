/** Runs a tree against a script, and records what it does. */
package dev.espalier.testkit.internal.twin;
