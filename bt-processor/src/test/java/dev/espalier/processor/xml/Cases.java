package dev.espalier.processor.xml;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a file of cases: each is a title after "#", lines "key: value", and then XML. */
record Cases(String title, Map<String, String> fields, String xml) {
  static List<Cases> read(String resource) throws IOException {
    List<Cases> cases = new ArrayList<>();
    try (InputStream in = Cases.class.getResourceAsStream("/xml/" + resource)) {
      for (String block : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^# ")) {
        List<String> lines = block.strip().lines().toList();
        if (block.contains("\n<")) {
          Map<String, String> fields = new HashMap<>();
          lines.stream()
              .skip(1)
              .takeWhile(line -> !line.startsWith("<"))
              .map(line -> line.split(": ", 2))
              .forEach(field -> fields.put(field[0], field[1]));
          cases.add(
              new Cases(
                  lines.get(0),
                  fields,
                  String.join("\n", lines.subList(1 + fields.size(), lines.size()))));
        }
      }
    }
    return cases;
  }

  /** Makes a project with the robots R0, R1 and so on. */
  static XmlProject project(List<Cases> cases, Path folder) {
    XmlProject project = new XmlProject(folder);
    project.warns = cases.stream().anyMatch(each -> each.fields.containsKey("warning"));
    for (int i = 0; i < cases.size(); i++) {
      Cases each = cases.get(i);
      project.robot(
          "R" + i,
          each.field("annotation"),
          each.field("java").replace("ROBOT", "R" + i),
          each.xml);
    }
    return project;
  }

  String field(String key) {
    return fields.getOrDefault(key, "");
  }
}
