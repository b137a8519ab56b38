package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.keys.KeyUsage;

/** What is known of a tree once its keys have their types. */
record Context(
    PortTypes types,
    Literals literals,
    Stores stores,
    Enums enums,
    KeyUsage usage,
    KeyTypes keyTypes,
    Cells cells,
    BuilderFrontEnd frontEnd) {}
