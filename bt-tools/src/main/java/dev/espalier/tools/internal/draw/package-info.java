/** Draws the outline of a tree. */
package dev.espalier.tools.internal.draw;
