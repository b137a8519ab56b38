/** What the test kit and the tools use of the compiler. Users need none of it. */
package dev.espalier.compiler;
