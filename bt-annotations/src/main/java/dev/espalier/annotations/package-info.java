/** Marks the methods of a robot that are leaves, hooks and trees. */
package dev.espalier.annotations;
