<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>engine-api</artifactId>
  <description>The artifact that applications depend on</description>

  <properties>
    <module.name>dev.sluice</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-functions</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-connectors</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-exec</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-scheduler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>engine-build</artifactId>
    </dependency>
    <!-- Only EngineMetrics needs it, and the application that uses that class brings its own. -->
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <scope>provided</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- One jar with its libraries under dev.sluice.shaded, for hosts that have other versions of them. -->
    <profile>
      <id>shaded</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <shadedArtifactAttached>true</shadedArtifactAttached>
                  <artifactSet>
                    <excludes>
                      <exclude>com.google.errorprone:*</exclude>
                      <exclude>io.airlift:slice</exclude>
                      <exclude>javax.annotation:*</exclude>
                      <exclude>org.apache.parquet:*</exclude>
                    </excludes>
                  </artifactSet>
                  <filters>
                    <filter>
                      <artifact>dev.sluice:engine-spi</artifact>
                      <excludes>
                        <exclude>dev/sluice/spi/HostJsonValue.class</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <relocations>
                    <relocation>
                      <pattern>dev.sluice.spi.HostJsonValue</pattern>
                      <shadedPattern>com.fasterxml.jackson.annotation.JsonValue</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>com.fasterxml</pattern>
                      <shadedPattern>dev.sluice.shaded.com.fasterxml</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>com.google</pattern>
                      <shadedPattern>dev.sluice.shaded.com.google</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>io.airlift</pattern>
                      <shadedPattern>dev.sluice.shaded.io.airlift</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>io.netty</pattern>
                      <shadedPattern>dev.sluice.shaded.io.netty</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>io.trino</pattern>
                      <shadedPattern>dev.sluice.shaded.io.trino</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.brotli</pattern>
                      <shadedPattern>dev.sluice.shaded.org.brotli</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.jspecify</pattern>
                      <shadedPattern>dev.sluice.shaded.org.jspecify</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.objectweb</pattern>
                      <shadedPattern>dev.sluice.shaded.org.objectweb</shadedPattern>
                    </relocation>
                  </relocations>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer">
                      <addHeader>false</addHeader>
                    </transformer>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer"/>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
