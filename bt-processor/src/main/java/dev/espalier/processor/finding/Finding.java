package dev.espalier.processor.finding;

import dev.espalier.processor.model.Origin;

/** One problem at one place. */
public record Finding(Problem problem, Origin origin, String text) {}
