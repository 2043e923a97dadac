<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bykey</groupId>
    <artifactId>bykey-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>bykey-spark</artifactId>
  <name>bykey-spark</name>

  <properties>
    <scala.binary.version>2.13</scala.binary.version>
    <spark.home>${project.build.directory}/spark-${spark.version}</spark.home>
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
    <finalName>bykey-spark</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- Spark's jars cannot be put on the module path. -->
          <artifactId>maven-javadoc-plugin</artifactId>
          <configuration>
            <legacyMode>true</legacyMode>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <!-- Spark's jars share packages, so no module descriptor could require them. -->
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.bykey.spark</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <!-- An installation of Spark for the cluster tests. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <includeScope>provided</includeScope>
              <outputDirectory>${spark.home}/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Xmx1g ${spark.jvm.options}</argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
            <SPARK_HOME>${spark.home}</SPARK_HOME>
            <SPARK_SCALA_VERSION>${scala.binary.version}</SPARK_SCALA_VERSION>
          </environmentVariables>
          <systemPropertyVariables>
            <spark.ui.enabled>false</spark.ui.enabled>
            <spark.master.rest.enabled>false</spark.master.rest.enabled>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Off when -Dtest picks tests, unless it is named. -->
      <id>contract</id>
      <activation>
        <property>
          <name>!test</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <!-- The core's contract tests, taken where its build left them: a test jar would burden the launcher's build. -->
                <id>contract</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <testClassesDirectory>${project.basedir}/../bykey-core/target/test-classes</testClassesDirectory>
                  <test>dev.bykey.contract.*Test</test>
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
    </profile>
    <profile>
      <id>spark-3.5</id>
      <properties>
        <spark.version>3.5.10</spark.version>
        <scala.binary.version>2.12</scala.binary.version>
      </properties>
    </profile>
  </profiles>
</project>
