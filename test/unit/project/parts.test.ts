import { expect, test } from 'vitest';
import { projectWith } from '../../support/executor';

type Files = Record<string, string>;

const json = (value: object) => JSON.stringify(value, null, 2);
const npm = (names: string, rest: object = {}) =>
  json({ ...rest, dependencies: Object.fromEntries(names.split(' ').map((name) => [name, '1'])) });
const pom = (body: string) => `<project>${body}</project>`;
const csproj = (sdk: string, body = '') => `<Project Sdk="${sdk}">${body}</Project>`;
const LISTENS = "const app = require('express')();\napp.listen(80);\n";

/** Each has the headline, the entry points, and the commands that run and test it. */
const APPLICATIONS: Record<string, [Files, string, string[], string[]]> = {
  styles: [
    {
      'package.json': npm('express', { scripts: { test: 'echo "Error: no test specified" && exit 1' } }),
      'index.js': LISTENS,
      'public/site.css': 'a {}\n'.repeat(50),
    },
    'JavaScript server using Express',
    ['index.js'],
    ['node index.js'],
  ],
  hosted: [
    {
      'package.json': npm('express'),
      'index.js': "const express = require('express');\nconst app = express();\nmodule.exports = app;\n",
    },
    'JavaScript server using Express',
    ['index.js'],
    [],
  ],
  named: [
    {
      'package.json': npm('express', { main: 'src/orders.js' }),
      'src/orders.js': "const app = require('express')();\nmodule.exports = app;\n",
    },
    'JavaScript server using Express',
    ['src/orders.js'],
    [],
  ],
  middleware: [
    { 'package.json': npm('express'), 'index.js': "exports.a = require('express').Router;\n" },
    'JavaScript library using Express',
    ['index.js'],
    [],
  ],
  shared: [
    {
      'core/package.json': npm('express', { name: 'core' }),
      'core/server.js': LISTENS.repeat(9),
      'cli/package.json': npm('core', { name: 'cli', bin: 'dist/cli.js' }),
      'cli/src/cli/main.ts': 'run();\n',
    },
    'TypeScript command-line tool, with a library',
    ['cli/src/cli/main.ts', 'core/server.js'],
    ['node server.js'],
  ],
  next: [
    {
      'package.json': npm('next react', {
        scripts: { dev: 'next dev', 'start-docker': 'x', start: 'next start' },
      }),
      'app/layout.tsx': 'export default () => <html></html>;\n',
    },
    'TypeScript web application using Next.js',
    ['app/layout.tsx'],
    ['npm run dev', 'npm start'],
  ],
  flask: [
    {
      'requirements.txt': 'Flask\npytest\n',
      'run.py': 'from flask import Flask\napp = Flask(__name__)\nif __name__ == "__main__":\n    app.run()\n',
    },
    'Python server using Flask',
    ['run.py'],
    ['python run.py', 'pytest'],
  ],
  django: [
    {
      'requirements.txt': 'Flask\nDjango\n',
      'manage.py': 'import django\n',
      'shop/views.py': 'from django.http import HttpResponse\n',
      'shop/templates/a.html': '<p></p>\n'.repeat(50),
      'tools/mock/requirements.txt': 'Flask\n',
      'tools/mock/app.py': 'app = Flask(__name__)\n',
    },
    'Python web application using Django',
    ['manage.py'],
    ['python manage.py runserver', 'python manage.py test'],
  ],
  several: [
    {
      'Taskfile.yml': 'tasks:\n  api:\n    desc: runs the API server\n  dev:clean:\n  api:test:\n',
      'api/requirements.txt': 'fastapi\n',
      'api/main.py': 'from fastapi import FastAPI\napp = FastAPI()\n',
      'api/jobs.py': 'from celery import Celery\napp = Celery()\n',
      'web/package.json': npm('vue'),
      'web/src/main.ts': "import { createApp } from 'vue';\ncreateApp({}).mount('#app');\n",
    },
    'Python server using FastAPI, with a TypeScript web client using Vue and a worker',
    ['api/jobs.py', 'api/main.py', 'web/src/main.ts'],
    ['task api', 'task api:test', 'celery -A jobs worker', 'uvicorn main:app'],
  ],
  modules: [
    {
      'pom.xml': pom('<modules/><modules></modules>spring-boot-maven-plugin'),
      'site/pom.xml': pom('<artifactId>site</artifactId><finalName>shop</finalName>spring-boot-maven-plugin'),
      'site/src/main/java/App.java':
        'import core.Text;\nimport org.springframework.web.bind.annotation.GetMapping;\n@SpringBootApplication\nclass App {}\n',
      'core/pom.xml': pom('<artifactId>core</artifactId>'),
      'core/src/main/java/Text.java':
        'package core;\npublic class Text { public static void main(String[] a) {} }\n',
    },
    'Java server using Spring, with a library',
    ['site/src/main/java/App.java'],
    ['java -jar site/target/shop.jar', 'mvn test'],
  ],
  generator: [
    {
      'go.mod': 'module example.org/shop\n',
      'cmd/shop/main.go': 'package main\nfunc main() { http.ListenAndServe(":80", nil) }\n',
      'internal/tables/main.go': 'package main\nfunc main() {}\n',
    },
    'Go server',
    ['cmd/shop/main.go'],
    ['go run ./cmd/shop', 'go test ./...'],
  ],
  dotnet: [
    {
      'Shop.sln': '',
      'Api/Api.csproj': csproj('Microsoft.NET.Sdk.Web'),
      'Api/Program.cs': 'var app = WebApplication.Create();\napp.Run();\n',
      'Mailer/Mailer.csproj': csproj('Microsoft.NET.Sdk.Worker'),
      'Mailer/Program.cs': 'Host.CreateApplicationBuilder().Build().Run();\n',
      'tests/Api.Tests/Api.Tests.csproj': csproj('MSTest.Sdk'),
    },
    'C# server using ASP.NET Core, with a worker',
    ['Api/Program.cs', 'Mailer/Program.cs'],
    [
      'dotnet run --project Api/Api.csproj',
      'dotnet run --project Mailer/Mailer.csproj',
      'dotnet test Shop.sln',
    ],
  ],
  laravel: [
    {
      'composer.json': json({ require: { 'laravel/framework': '^11' }, scripts: { test: 'phpunit' } }),
      artisan: '#!/usr/bin/env php\n<?php\n',
      'public/index.php': '<?php\n$app->handleRequest();\n',
      'resources/views/home.blade.php': '<p></p>\n',
      'package.json': npm('vite'),
      'resources/js/app.js': 'start();\n',
    },
    'PHP web application using Laravel, with a JavaScript web client',
    ['artisan', 'public/index.php'],
    ['php artisan serve', 'composer test'],
  ],
  rails: [
    {
      Gemfile: "gem 'rails'\ngem 'foreman'\n",
      Procfile: 'web: bundle exec puma -C config/puma.rb\njobs: bundle exec sidekiq\n',
      'config.ru': 'run Rails.application\n',
      'config/application.rb': 'module Shop\nend\n',
      'config/puma.rb': 'port 3000\n',
      'spec/a_spec.rb': '',
    },
    'Ruby server using Rails, with a worker',
    ['config.ru', 'config/application.rb'],
    ['bundle exec foreman start', 'bundle exec rails server', 'bundle exec rspec'],
  ],
  gem: [
    {
      'tidy.gemspec': "Gem::Specification.new { |s| s.name = 'tidy' }\n",
      'lib/tidy.rb': 'module Tidy\nend\n',
    },
    'Ruby library',
    ['lib/tidy.rb'],
    [],
  ],
  ktor: [
    {
      'settings.gradle.kts': 'include("api")\n',
      'api/build.gradle.kts':
        'plugins { id("io.ktor.plugin") }\ndependencies { implementation("io.ktor:ktor-server-netty:3.0.0") }\n',
      'api/src/main/kotlin/App.kt': 'fun main() { embeddedServer(Netty).start() }\n',
    },
    'Kotlin server using Ktor',
    ['api/src/main/kotlin/App.kt'],
    ['gradle :api:run', 'gradle test'],
  ],
};

test.each(Object.entries(APPLICATIONS))('says what it is and how it starts: %s', async (_, row) => {
  const [files, ...expected] = row;
  const { details } = await (await projectWith(files)).run({ type: 'overview' });
  expect([
    details.projectType,
    details.entryPoints.flatMap((entry) => entry.files).sort(),
    details.commands.filter(({ purpose }) => /run|test/.test(purpose)).map(({ command }) => command),
  ]).toEqual(expected);
});

test('the map knows a server by its main module, as the overview does', async () => {
  const { details } = await (await projectWith(APPLICATIONS.named![0])).run({ type: 'architecture' });
  expect(details.parts.map(({ kind }) => kind)).toEqual(['server']);
});

test('names data models and services, and a folder’s routes keep their prefix', async () => {
  const project = await projectWith({
    'package.json': npm('express stripe'),
    'compose.yaml': 'services:\n  cache:\n    image: docker.io/library/redis:7\n',
    'server.js': `${LISTENS}app.use('/api', require('./users/routes'));\n`,
    'users/routes.js': "module.exports = require('express').Router().get('/users', (q, s) => s.end());\n",
    'schema.prisma': 'datasource db {\n  provider = "postgresql"\n}\nmodel Cart {\n}\n',
    'models.py':
      'from django.db import models\nclass Base(models.Model):\n    class Meta:\n        abstract = True\nclass Order(Base):\n    pass\n# class Old(models.Model):\n',
    'Db.cs': 'class Db { public DbSet<Invoice> Invoices { get; set; } }\n',
    'user.rb': 'class User < ApplicationRecord\nend\n',
    'db/migrate/1_old.rb': 'class Gone < ActiveRecord::Base\nend\n',
    'sql/1_first.sql': 'CREATE TABLE a (x int);\nCREATE TABLE IF NOT EXISTS "b" (x int);\n',
    'sql/2_next.sql': 'DROP TABLE a;\n',
    'sql/10_last.sql': 'ALTER TABLE b RENAME TO c;\n-- +goose Down\nDROP TABLE c;\n',
  });
  const overviewOf = async (...paths: string[]) =>
    (await project.run({ type: 'overview', scope: { paths } })).details;
  const { dataModels, integrations } = await overviewOf();
  expect(dataModels.map(({ name, kind, line }) => `${name} ${kind} ${line}`)).toEqual([
    'Cart Prisma 4',
    'Invoice Entity Framework 1',
    'Order Django 5',
    'User Active Record 1',
  ]);
  expect(integrations.map(({ name }) => name).sort()).toEqual(['PostgreSQL', 'Redis', 'Stripe']);
  expect((await overviewOf('sql')).dataModels).toMatchObject([{ name: 'c', kind: 'SQL table' }]);
  expect((await overviewOf('users')).routes).toMatchObject([{ path: '/api/users' }]);
});
