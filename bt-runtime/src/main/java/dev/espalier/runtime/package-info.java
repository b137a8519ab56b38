/** What a program needs in order to run a compiled tree. */
package dev.espalier.runtime;
