/**
 * Finds, compiles and names what the kit works on. Nothing in or below this package is for users.
 */
package dev.espalier.testkit.internal;
