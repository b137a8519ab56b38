package dev.espalier.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds a project with the manual's set-up, and runs it on the class path that the tool gives. */
enum BuildTool {
  MAVEN {
    @Override
    void setUp(Project project) throws IOException {
      project.write("pom.xml", pom("robot", Manual.mavenSetUp()));
    }

    @Override
    void addRepository(Project project, Path repository) throws IOException {
      project.edit(
          "pom.xml",
          "</project>",
          "<repositories><repository><id>team</id><url>"
              + repository.toUri()
              + "</url></repository></repositories></project>");
    }

    @Override
    Command run(Project project, String mainClass, Jdk jdk, Home home) {
      return home.maven(
          jdk,
          project.folder(),
          "--quiet",
          "compile",
          "org.codehaus.mojo:exec-maven-plugin:3.6.4:java",
          "-Dexec.mainClass=" + mainClass);
    }
  },

  GRADLE {
    @Override
    void setUp(Project project) throws IOException {
      project
          .write("settings.gradle", "rootProject.name = 'robot'\n")
          .write(
              "build.gradle",
              "plugins { id('application') }\n"
                  + Manual.gradleSetUp()
                  + "application { mainClass = providers.gradleProperty('main') }\n");
    }

    @Override
    void addRepository(Project project, Path repository) throws IOException {
      project.edit(
          "build.gradle", "mavenLocal()", "maven { url = uri('" + repository.toUri() + "') }");
    }

    @Override
    Command run(Project project, String mainClass, Jdk jdk, Home home) {
      return gradle(jdk)
          .with(
              "--quiet",
              "-Dmaven.repo.local=" + home.repository(),
              "-Dorg.gradle.jvmargs=" + Jdk.QUICK,
              "-Dorg.gradle.daemon.idletimeout=300000",
              "run",
              "-Pmain=" + mainClass)
          .in(project.folder());
    }
  };

  private static final Path GRADLE_HOME = Scratch.ROOT.resolve("gradle-home");

  abstract void setUp(Project project) throws IOException;

  abstract void addRepository(Project project, Path repository) throws IOException;

  abstract Command run(Project project, String mainClass, Jdk jdk, Home home);

  static String pom(String name, String content) {
    return """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>team</groupId>
          <artifactId>%s</artifactId>
          <version>1</version>
          <properties>
            <maven.compiler.release>17</maven.compiler.release>
            <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
          </properties>
        %s
        </project>
        """
        .formatted(name, content);
  }

  /** These are only the daemons of this run, because it has a Gradle home of its own. */
  static void stopDaemons() throws IOException {
    if (Files.exists(GRADLE_HOME)) {
      gradle(Jdk.JDK_17).with("--stop").succeeds();
    }
  }

  private static Command gradle(Jdk jdk) {
    return new Command(Scratch.TOOLS.resolve("gradle/bin/gradle"))
        .env("GRADLE_USER_HOME", GRADLE_HOME)
        .env("GRADLE_OPTS", Jdk.QUICK)
        .on(jdk);
  }
}
