/** The entry point, which leads each tree through the stages. */
package dev.espalier.processor;
