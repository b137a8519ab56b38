/** What the front ends have in common. */
package dev.espalier.processor.front;
