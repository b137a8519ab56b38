package dev.espalier.compiler.internal.xml;

import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.finding.XmlMessages;
import dev.espalier.compiler.internal.model.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** One parsed file. */
public record XmlFile(Path path, Tag root) {
  private static final int MAX_BYTES = 8 << 20;
  private static final int MAX_NESTING = 256;

  /** Reads a file, or throws a {@link Rejection}. */
  public static XmlFile read(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      return parse(path, in.readNBytes(MAX_BYTES + 1));
    } catch (IOException e) {
      throw XmlMessages.CANNOT_READ.reject(place(path, 1, 1), path, e);
    }
  }

  /** Parses what a file holds, or throws a {@link Rejection}. */
  public static XmlFile parse(Path path, byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw XmlMessages.FILE_TOO_LARGE.reject(place(path, 1, 1));
    } else if (bytes.length == 0) {
      throw XmlMessages.EMPTY_FILE.reject(place(path, 1, 1));
    }

    try {
      Escaper escaper = new Escaper(decode(path, bytes), path);
      TagBuilder tags = new TagBuilder(escaper.starts.iterator());
      SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      SAXParser parser = parsers.newSAXParser();
      // Newer JDKs refuse 100 levels or 100,000 escapes. Without a DTD, our own limits are enough.
      for (String limit :
          List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit")) {
        parser.setProperty("jdk.xml." + limit, "0");
      }
      parser.parse(new InputSource(new StringReader(escaper.escaped.toString())), tags);
      return new XmlFile(path, tags.open.getFirst().get(0));
    } catch (SAXParseException e) {
      throw malformed(place(path, e.getLineNumber(), e.getColumnNumber()), e);
    } catch (SAXException | XMLStreamException | IOException e) {
      throw malformed(place(path, 1, 1), e);
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The text, in the encoding that the JDK's parser finds. */
  private static String decode(Path path, byte[] bytes) throws XMLStreamException {
    XMLStreamReader reader =
        XMLInputFactory.newDefaultFactory().createXMLStreamReader(new ByteArrayInputStream(bytes));
    String utf32 = bytes[0] == 0 ? "UTF-32BE" : "UTF-32LE";
    Charset charset = Charset.forName(reader.getEncoding().replace("ISO-10646-UCS-4", utf32));
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean isBroken = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = decoded.flip().toString();
    if (isBroken) {
      int line = (int) (text + ".").lines().count();
      throw XmlMessages.BAD_ENCODING.reject(place(path, line, 1), charset);
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static Rejection malformed(Origin at, Exception cause) {
    return XmlMessages.MALFORMED.reject(at, String.valueOf(cause.getMessage()).replace('\n', ' '));
  }

  private static Origin place(Path path, int line, int column) {
    String name = String.valueOf(path.getFileName());
    return new Origin(path.toString(), name, Math.max(1, line), Math.max(1, column));
  }

  private static final class TagBuilder extends DefaultHandler {
    private final Iterator<Origin> starts;

    /** The children so far of the document and of each open element, innermost first. */
    private final Deque<List<Tag>> open = new ArrayDeque<>();

    TagBuilder(Iterator<Origin> starts) {
      this.starts = starts;
      open.push(new ArrayList<>());
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
      Origin origin = starts.next();
      if (open.size() > MAX_NESTING) {
        throw XmlMessages.FILE_TOO_DEEP.reject(origin);
      }
      Map<String, String> values = new LinkedHashMap<>();
      for (int i = 0; i < attributes.getLength(); i++) {
        values.put(attributes.getQName(i), attributes.getValue(i));
      }
      List<Tag> children = new ArrayList<>();
      List<Tag> view = Collections.unmodifiableList(children);
      open.getFirst().add(new Tag(name, Collections.unmodifiableMap(values), view, origin));
      open.push(children);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
      open.pop();
    }
  }
}
