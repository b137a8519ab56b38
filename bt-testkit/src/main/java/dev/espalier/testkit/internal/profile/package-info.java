/** Charges time and bytes to the nodes of a tree. */
package dev.espalier.testkit.internal.profile;
