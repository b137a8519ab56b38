/** The page that shows a recording, as a file or served live. */
package dev.espalier.tools.internal.view;
