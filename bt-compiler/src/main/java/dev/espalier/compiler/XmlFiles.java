package dev.espalier.compiler;

import com.palantir.javapoet.ClassName;
import dev.espalier.compiler.internal.emit.JavaText;
import dev.espalier.compiler.internal.export.XmlOutlines;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.scaffold.Scaffold;
import dev.espalier.compiler.internal.xml.TreeFiles;
import dev.espalier.compiler.internal.xml.XmlFile;
import dev.espalier.compiler.internal.xml.XmlRelease;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * What can be made of BehaviorTree.CPP files without a robot. An empty ID means the main tree. A
 * fault in the files throws a {@link Refusal}.
 */
public final class XmlFiles {
  /** The source of a robot class, and the release that its annotation names. */
  public record Robot(String simpleName, String source, String release) {}

  private XmlFiles() {}

  /** The text that the runtime's {@code Outline} reads. */
  public static String outline(Path file, String id, List<Path> with) {
    try {
      return XmlOutlines.of(new TreeFiles(XmlFile.read(file), with, XmlRelease.UNSTATED), id);
    } catch (Rejection rejection) {
      throw Refusal.of(rejection.finding());
    }
  }

  /** The release names a constant of {@code Release}. The package may be left to the folder. */
  public static Robot scaffold(
      String className, Path file, String id, List<Path> with, String release) {
    ClassName name = name(className, file);
    try {
      Scaffold.Source source = Scaffold.source(name, file, id, with, XmlRelease.valueOf(release));
      return new Robot(name.simpleName(), source.text(), source.release().name());
    } catch (Rejection rejection) {
      throw Refusal.of(rejection.finding());
    }
  }

  private static ClassName name(String className, Path file) {
    int dot = className.lastIndexOf('.');
    String folder =
        String.valueOf(file.toAbsolutePath().normalize().getParent())
            .replace(File.separatorChar, '/');
    Matcher underSources = Pattern.compile(".*/src/[^/]+/java/(.+)").matcher(folder);
    String home =
        dot >= 0
            ? className.substring(0, dot)
            : underSources.matches() ? underSources.group(1).replace('/', '.') : "";
    String simple = className.substring(dot + 1);
    if (!JavaText.isClassName(simple) || !(home.isEmpty() || SourceVersion.isName(home))) {
      String full = home.isEmpty() ? simple : home + "." + simple;
      throw new Refusal('"' + full + "\" is not a valid name for a class.");
    }
    return ClassName.get(home, simple);
  }
}
