<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.espalier</groupId>
    <artifactId>espalier-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>bt-annotations</artifactId>
  <name>Espalier annotations</name>
  <description>The annotations and builder interfaces that describe a tree.</description>

  <properties>
    <module.name>dev.espalier.annotations</module.name>
    <maven.compiler.release>8</maven.compiler.release>
  </properties>
</project>
