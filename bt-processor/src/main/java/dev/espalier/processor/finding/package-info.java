/** The catalogue of messages. */
package dev.espalier.processor.finding;
