/**
 * Finds the shortest run that breaks a contract, once the proof has failed. It runs the lowered
 * code itself, with every choice that the leaves have, so a run that it finds is one that the
 * generated class can make.
 */
package dev.espalier.compiler.internal.witness;
