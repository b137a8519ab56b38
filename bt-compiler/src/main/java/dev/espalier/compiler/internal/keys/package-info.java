/** Works out which keys an outline has and how it uses them. Nothing here needs a compiler. */
package dev.espalier.compiler.internal.keys;
