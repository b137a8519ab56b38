/**
 * Makes tick code small and fast: packs its state into words, tidies its jumps and splits its
 * methods.
 */
package dev.espalier.compiler.internal.pack;
