/** Called by generated code only. It changes with the processor, so use one version of both. */
package dev.espalier.runtime.support;
