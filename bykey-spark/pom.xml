<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bykey</groupId>
    <artifactId>bykey-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>bykey-spark</artifactId>
  <name>bykey-spark</name>

  <properties>
    <scala.binary.version>2.13</scala.binary.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bykey</groupId>
      <artifactId>bykey-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_${scala.binary.version}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>
            -Xmx1g -XX:+IgnoreUnrecognizedVMOptions
            --add-opens=java.base/java.lang=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
            --add-opens=java.base/java.io=ALL-UNNAMED
            --add-opens=java.base/java.net=ALL-UNNAMED
            --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
            --add-opens=java.base/jdk.internal.ref=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/sun.nio.cs=ALL-UNNAMED
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
          </argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            <!-- The cluster tests fill it from the class path. -->
            <SPARK_HOME>${project.build.directory}/spark-home</SPARK_HOME>
            <SPARK_SCALA_VERSION>${scala.binary.version}</SPARK_SCALA_VERSION>
          </environmentVariables>
          <systemPropertyVariables>
            <spark.ui.enabled>false</spark.ui.enabled>
            <spark.master.rest.enabled>false</spark.master.rest.enabled>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- The core's contract tests, taken where its build left them: a test jar would burden the launcher's build. -->
            <id>contract</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <testClassesDirectory>${project.basedir}/../bykey-core/target/test-classes</testClassesDirectory>
              <includes>
                <include>dev/bykey/contract/*Test.java</include>
              </includes>
              <systemPropertyVariables>
                <bykey.master>local[2]</bykey.master>
                <log4j2.configurationFile>${project.basedir}/src/test/resources/log4j2.properties</log4j2.configurationFile>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-3.5</id>
      <properties>
        <spark.version>3.5.10</spark.version>
        <scala.binary.version>2.12</scala.binary.version>
      </properties>
    </profile>
  </profiles>
</project>
