package dev.espalier.tools.internal.draw;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws a tree from left to right, with a row for each leaf and a column for each level. */
final class Svg {
  private static final int ROW = 46;
  private static final int HEIGHT = 38;
  private static final int GAP = 36;
  private static final int MARGIN = 16;

  /** In a fixed-width font, so that a box fits its text without measuring it. */
  private static final int CHARACTER = 8;

  private static final int MAX_CHARACTERS = 48;

  private final XMLStreamWriter xml;
  private final List<Integer> widths = new ArrayList<>();
  private int rows;
  private int rowsDrawn;

  private Svg(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String draw(String title, Box root) {
    StringWriter out = new StringWriter();
    try {
      new Svg(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out)).picture(title, root);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return out + "\n";
  }

  private void picture(String title, Box root) throws XMLStreamException {
    measure(root, 0);
    int width = 2 * MARGIN - GAP + widths.stream().mapToInt(column -> column + GAP).sum();
    int height = 2 * MARGIN + rows * ROW;
    open(
        "svg",
        "xmlns",
        "http://www.w3.org/2000/svg",
        "viewBox",
        "0 0 " + width + " " + height,
        "width",
        width,
        "height",
        height,
        "font-family",
        "monospace");
    element(title, "title");
    element("", "rect", "width", width, "height", height, "fill", "#fff");
    box(root, 0, MARGIN);
    xml.writeEndElement();
    xml.close();
  }

  private void measure(Box box, int level) {
    if (level == widths.size()) {
      widths.add(0);
    }
    int cells = box.lines().mapToInt(line -> cells(shortened(line))).max().orElseThrow();
    widths.set(level, Math.max(widths.get(level), 2 * MARGIN + CHARACTER * cells));
    rows += box.children().isEmpty() ? 1 : 0;
    box.children().forEach(child -> measure(child, level + 1));
  }

  /** Draws a subtree, and gives the height at which its top box is centred. */
  private int box(Box box, int level, int x) throws XMLStreamException {
    int right = x + widths.get(level);
    List<Integer> ends = new ArrayList<>();
    for (Box child : box.children()) {
      ends.add(box(child, level + 1, right + GAP));
    }
    int y =
        ends.isEmpty()
            ? MARGIN + ROW * rowsDrawn++ + ROW / 2
            : (ends.get(0) + ends.get(ends.size() - 1)) / 2;
    for (int end : ends) {
      String path = "M%s %sh%sV%sh%s".formatted(right, y, GAP / 2, end, GAP / 2);
      element("", "path", "d", path, "fill", "none", "stroke", "#94a3b8");
    }
    open("g");
    element(box.caption() + " at " + box.source(), "title");
    element(
        "",
        "rect",
        "x",
        x,
        "y",
        y - HEIGHT / 2,
        "width",
        right - x,
        "height",
        HEIGHT,
        "rx",
        box.isTest() ? HEIGHT / 2 : 6,
        "fill",
        ends.isEmpty() ? "#fff" : "#f1f5f9",
        "stroke",
        "#64748b");
    int baseline = y + (box.kind().isEmpty() ? 4 : -2);
    element(
        shortened(box.caption()),
        "text",
        "x",
        x + MARGIN,
        "y",
        baseline,
        "font-size",
        13,
        "fill",
        "#0f172a");
    if (!box.kind().isEmpty()) {
      element(
          shortened(box.kind()),
          "text",
          "x",
          x + MARGIN,
          "y",
          y + 12,
          "font-size",
          10,
          "fill",
          "#64748b");
    }
    xml.writeEndElement();
    return y;
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= MAX_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_CHARACTERS - 1)) + "…";
  }

  /** East Asian characters and emoji, which begin at U+2E80, take two cells. */
  private static int cells(String text) {
    return text.codePoints().map(character -> character < 0x2E80 ? 1 : 2).sum();
  }

  private void element(String text, String name, Object... attributes) throws XMLStreamException {
    open(name, attributes);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }

  /** The attributes are names and values in turn. */
  private void open(String name, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
    }
  }
}
