/** Keeps a tree's model beside its class, for tools that come after the compiler. */
package dev.espalier.compiler.internal.store;
