/** Internal: only generated code calls this, and it changes with the processor. */
package dev.espalier.runtime.support;
