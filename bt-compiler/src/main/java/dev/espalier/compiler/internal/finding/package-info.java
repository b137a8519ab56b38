/** The catalogue of messages. */
package dev.espalier.compiler.internal.finding;
