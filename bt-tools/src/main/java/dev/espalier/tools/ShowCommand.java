package dev.espalier.tools;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Draws a tree. */
@Command(name = "show", description = "Draws a tree to standard output.")
@SuppressWarnings("NullAway.Init") // Picocli fills the fields.
final class ShowCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TREE", description = "An XML file.")
  private Path file;

  @Override
  public Integer call() throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try (InputStream in = Files.newInputStream(file)) {
      XMLStreamReader xml = factory.createXMLStreamReader(in);
      for (int depth = 0; xml.hasNext(); ) {
        xml.next();
        if (xml.isStartElement()) {
          spec.commandLine().getOut().println("  ".repeat(depth++) + xml.getLocalName());
        } else if (xml.isEndElement()) {
          depth--;
        }
      }
    } catch (XMLStreamException malformed) {
      throw new Refusal(file + ": " + malformed.getMessage());
    }
    return 0;
  }
}
