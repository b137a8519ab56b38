package dev.espalier.processor;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.Backend;
import dev.espalier.compiler.internal.Report;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.model.Options;
import dev.espalier.compiler.internal.model.Origin;
import dev.espalier.processor.internal.resolve.Mirrors;
import dev.espalier.processor.internal.resolve.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Writes generated files. */
final class Output {
  private final Filer filer;
  private final boolean wantsReports;
  private final Set<String> written = new HashSet<>();
  private int extraRounds;

  Output(ProcessingEnvironment environment) {
    filer = environment.getFiler();
    wantsReports = !"false".equals(environment.getOptions().getOrDefault(Options.REPORT, "false"));
  }

  boolean isOurs(TypeElement type) {
    return written.contains(Mirrors.fullName(type));
  }

  void write(ClassName name, String source, Element from, Origin origin) {
    try {
      create(name.canonicalName(), source, from);
      written.add(name.canonicalName());
    } catch (FilerException taken) {
      throw JavaMessages.TREE_NAME_TAKEN.reject(origin, name);
    } catch (IOException e) {
      throw JavaMessages.CANNOT_WRITE.reject(origin, name.simpleName() + ".java", e);
    }
  }

  void writeResource(String path, byte[] content, Element from, Origin origin) {
    writeFile(StandardLocation.CLASS_OUTPUT, "", path, content, from, origin);
  }

  void writeReport(ClassName tree, Report report, Element from) {
    if (wantsReports) {
      byte[] text = Backend.onDeepStack(report::text).getBytes(StandardCharsets.UTF_8);
      String path = tree.simpleName() + ".report.txt";
      Origin origin = report.tree().origin();
      writeFile(StandardLocation.SOURCE_OUTPUT, tree.packageName(), path, text, from, origin);
    }
  }

  private void writeFile(
      StandardLocation location,
      String home,
      String path,
      byte[] content,
      Element from,
      Origin origin) {
    try (OutputStream out = filer.createResource(location, home, path, from).openOutputStream()) {
      out.write(content);
    } catch (IOException e) {
      throw JavaMessages.CANNOT_WRITE.reject(origin, path, e);
    }
  }

  /** Writes an empty file, because a compiler stops calling processors when none writes one. */
  void askForAnotherRound(TypeElement waiting, Workspace workspace) {
    String home = Mirrors.fullName(workspace.elements().getPackageOf(waiting));
    String name = waiting.getSimpleName() + "_EspalierRound" + ++extraRounds;
    String source = "// Empty on purpose: Espalier was waiting for types from other processors.\n";
    try {
      String declaration = home.isEmpty() ? "" : "package " + home + ";\n";
      create(home.isEmpty() ? name : home + "." + name, source + declaration, waiting);
    } catch (IOException e) {
      throw JavaMessages.CANNOT_WRITE.reject(workspace.placeOf(waiting), "a source file", e);
    }
  }

  private void create(String name, String source, Element from) throws IOException {
    try (Writer writer = filer.createSourceFile(name, from).openWriter()) {
      writer.write(source);
    }
  }
}
