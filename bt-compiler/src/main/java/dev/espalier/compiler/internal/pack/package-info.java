/** Makes tick code small and fast: packs its state, simplifies its jumps and splits its methods. */
package dev.espalier.compiler.internal.pack;
