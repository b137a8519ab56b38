/** Searches the runs of a twin for one that fails a check. */
package dev.espalier.testkit.internal.explore;
