/** The front ends, which read Java. Nothing in or below this package is for users. */
package dev.espalier.processor.internal;
