<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>example-extension</artifactId>
  <description>A source, a transform and a write handler, to copy from.</description>

  <dependencies>
    <dependency>
      <groupId>io.sluice</groupId>
      <artifactId>export-worker</artifactId>
      <version>${project.version}</version>
      <classifier>api</classifier>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
