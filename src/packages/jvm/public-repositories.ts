import { isOpenRegistry, type Mirrors } from '../mirrors';

/** Central and its mirrors, and the repositories that anyone may read of vendors and foundations. */
const PUBLIC_REPOSITORIES = `
  repo.maven.apache.org repo1.maven.org repo2.maven.org central.maven.org central.sonatype.com oss.sonatype.org
  s01.oss.sonatype.org maven-central.storage.googleapis.com maven-central.storage-download.googleapis.com
  maven.aliyun.com maven.google.com dl.google.com plugins.gradle.org repo.gradle.org jcenter.bintray.com
  repo.spring.io repository.apache.org repository.jboss.org maven.repository.redhat.com repo.eclipse.org
  maven.java.net packages.confluent.io repo.jenkins-ci.org repo.clojars.org repo.grails.org repo.osgeo.org
  build.shibboleth.net maven.vaadin.com repository.cloudera.com packages.atlassian.com maven.atlassian.com`
  .trim()
  .split(/\s+/);

/** Central lets only a namespace's owner publish in it, and these owners' libraries are open source. */
const PUBLIC_GROUPS = `
  android androidx antlr aopalliance ch.qos com.alibaba com.amazonaws com.android com.auth0 com.azure com.baomidou
  com.fasterxml com.github.ben-manes com.google com.h2database com.jayway com.mysql com.microsoft.sqlserver
  com.nimbusds com.oracle.database com.rabbitmq com.squareup com.sun com.thoughtworks.xstream com.typesafe com.zaxxer
  commons-beanutils commons-cli commons-codec commons-collections commons-fileupload commons-io commons-lang
  commons-logging commons-net dom4j io.dropwizard io.grpc io.jsonwebtoken io.ktor io.micrometer io.micronaut io.netty
  io.opentelemetry io.projectreactor io.quarkus io.reactivex io.rest-assured io.swagger io.undertow io.vertx jakarta
  javax joda-time junit log4j mysql net.bytebuddy net.java.dev.jna net.minidev org.antlr org.apache org.aspectj
  org.assertj org.bouncycastle org.codehaus org.dom4j org.eclipse org.elasticsearch org.flywaydb org.freemarker
  org.glassfish org.hamcrest org.hibernate org.hsqldb org.jboss org.jetbrains org.json org.jsoup org.junit org.keycloak
  org.liquibase org.mapstruct org.mariadb org.mockito org.mongodb org.mybatis org.ow2 org.postgresql org.projectlombok
  org.quartz-scheduler org.scala-lang org.seleniumhq org.slf4j org.springdoc org.springframework org.testcontainers
  org.testng org.thymeleaf org.webjars org.xerial org.yaml redis.clients software.amazon xalan xerces`
  .trim()
  .split(/\s+/);

export function isPublicRepository(address: string, mirrors: Mirrors): boolean {
  return isOpenRegistry(address, PUBLIC_REPOSITORIES, mirrors);
}

export function isInGroup(name: string, group: string): boolean {
  return name.startsWith(`${group}:`) || name.startsWith(`${group}.`);
}

export function isOfPublicGroup(name: string): boolean {
  return PUBLIC_GROUPS.some((group) => isInGroup(name, group));
}
