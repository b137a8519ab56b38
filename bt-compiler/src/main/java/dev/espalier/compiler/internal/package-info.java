/** The stages of the compiler. Nothing in or below this package is for users. */
package dev.espalier.compiler.internal;
