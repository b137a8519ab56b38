/**
 * Tests for trees. A {@link dev.espalier.testkit.Twin} runs a tree without its robot, a {@link
 * dev.espalier.testkit.Coverage} tells what no test reached, and a {@link
 * dev.espalier.testkit.Profile} measures the tree with the robot.
 */
package dev.espalier.testkit;
