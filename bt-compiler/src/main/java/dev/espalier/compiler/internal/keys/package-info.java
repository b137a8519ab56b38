/** Works out which keys an XML tree has, and how it uses them. */
package dev.espalier.compiler.internal.keys;
