<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>skep-tests</artifactId>
  <description>Script cases, cluster and fault tests, and benchmarks, run against the packaged jar</description>

  <properties>
    <skep.repetitions>1</skep.repetitions>
    <skep.excluded.tests>distribution,long</skep.excluded.tests>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep_2.12</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>3.3.4</version>
      <scope>test</scope>
      <exclusions>
        <!-- Its older version would win over Spark's, and silence every log. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- MiniDFSCluster needs these two. -->
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.20.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- One test gives this jar to spark-submit; no other should have it on its class path. -->
          <execution>
            <id>iceberg</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.iceberg</groupId>
                  <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
                  <version>1.6.1</version>
                  <outputDirectory>${project.build.directory}/iceberg</outputDirectory>
                  <destFileName>iceberg.jar</destFileName>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-Xmx3g -XX:+UseParallelGC ${spark.jvm.options}</argLine>
          <environmentVariables>
            <!-- Partition folders have Chinese names. -->
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <skep.repetitions>${skep.repetitions}</skep.repetitions>
          </systemPropertyVariables>
          <excludedGroups>${skep.excluded.tests}</excludedGroups>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Many more seeds and rounds, and the tests of scale. -->
    <profile>
      <id>long</id>
      <properties>
        <skep.repetitions>10</skep.repetitions>
        <skep.excluded.tests>distribution</skep.excluded.tests>
      </properties>
    </profile>
  </profiles>
</project>
