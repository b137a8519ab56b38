/** What the commands are made of. Nothing in or below this package is for users. */
package dev.espalier.tools.internal;
