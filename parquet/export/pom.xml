<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sstkit</groupId>
    <artifactId>sstkit</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sstkit-parquet-export</artifactId>
  <description>Writes the results of queries as Parquet.</description>

  <dependencies>
    <dependency>
      <groupId>io.sstkit</groupId>
      <artifactId>sstkit-inspector</artifactId>
    </dependency>
    <dependency>
      <groupId>io.sstkit</groupId>
      <artifactId>sstkit-parquet-format</artifactId>
    </dependency>
  </dependencies>
</project>
