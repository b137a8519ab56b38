package dev.espalier.processor.model;

/** A whole tree, ready to be checked and compiled. */
public record TreeModel(
    Target target, Occurrence root, boolean haltFirst, Contract contract, Origin origin) {}
