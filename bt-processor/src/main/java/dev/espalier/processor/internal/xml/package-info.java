/** Binds an outline to the robot's methods and fields, and builds the model from it. */
package dev.espalier.processor.internal.xml;
