/** The robot's end of the live view. */
package dev.espalier.live;
