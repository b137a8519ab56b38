/** Finds, compiles and names what the kit works on. Nothing here or below is for users. */
package dev.espalier.testkit.internal;
