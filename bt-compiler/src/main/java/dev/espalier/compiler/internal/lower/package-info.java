/** What the kinds of node build their code with, and what spans nodes: halts and handover. */
package dev.espalier.compiler.internal.lower;
