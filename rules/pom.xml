<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>skep-rules</artifactId>
  <description>The Catalyst side: syntax, rules, partitioning, operators and commands</description>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-datasource</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
