package dev.espalier.tools.internal.draw;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  private static final Pattern ATTRIBUTE = Pattern.compile("([\\w-]+)=([^;]*)");
  private static final String BOX = "x=%s;y=%s;width=%s;height=%s;rx=%s;fill=%s;stroke=#64748b";
  private static final String TEXT = "x=%s;y=%s;font-size=%s;fill=%s";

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
        "xmlns=http://www.w3.org/2000/svg;viewBox=0 0 %1$s %2$s;width=%1$s;height=%2$s;font-family=monospace"
            .formatted(width, height));
    element(title, "title", "");
    element("", "rect", "width=%s;height=%s;fill=#fff".formatted(width, height));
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
      element("", "path", "d=%s;fill=none;stroke=#94a3b8".formatted(path));
    }
    open("g", "");
    element(box.caption() + " at " + box.source(), "title", "");
    int radius = box.isTest() ? HEIGHT / 2 : 6;
    String fill = ends.isEmpty() ? "#fff" : "#f1f5f9";
    element("", "rect", BOX.formatted(x, y - HEIGHT / 2, right - x, HEIGHT, radius, fill));
    int baseline = y + (box.kind().isEmpty() ? 4 : -2);
    element(shortened(box.caption()), "text", TEXT.formatted(x + MARGIN, baseline, 13, "#0f172a"));
    if (!box.kind().isEmpty()) {
      element(shortened(box.kind()), "text", TEXT.formatted(x + MARGIN, y + 12, 10, "#64748b"));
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

  private void element(String text, String name, String attributes) throws XMLStreamException {
    open(name, attributes);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }

  /** The attributes are pairs such as {@code x=1;y=2}, which never hold the user's text. */
  private void open(String name, String attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    for (Matcher pair = ATTRIBUTE.matcher(attributes); pair.find(); ) {
      xml.writeAttribute(pair.group(1), pair.group(2));
    }
  }
}
