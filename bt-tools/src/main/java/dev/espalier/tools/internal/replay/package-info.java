/** Reads a recording, and works out what the viewer says about each tick. */
package dev.espalier.tools.internal.replay;
