import type { Manifest } from '../packages/manifests';

export interface Technology {
  name: string;
  role: Role;
  /** The manifests or configuration files that show it. */
  files: string[];
}

export type Role = keyof typeof BY_DEPENDENCY;

/** Role, then technology, then the packages that give it away. A trailing `*` matches any ending. */
const BY_DEPENDENCY = {
  'Web framework': {
    Express: 'express',
    Fastify: 'fastify',
    Koa: 'koa',
    Hono: 'hono',
    NestJS: '@nestjs/core',
    'Next.js': 'next',
    Nuxt: 'nuxt',
    Flask: 'flask',
    Django: 'django',
    FastAPI: 'fastapi',
    Spring: 'spring-boot-starter* spring-webmvc',
    Quarkus: 'quarkus-*',
    Servlets: 'javax.servlet-api jakarta.servlet-api javaee-api',
    Gin: 'github.com/gin-gonic/gin',
    Echo: 'github.com/labstack/echo*',
    Chi: 'github.com/go-chi/chi*',
    Axum: 'axum',
    'Actix Web': 'actix-web',
  },
  'User interface': {
    React: 'react',
    Vue: 'vue',
    Angular: '@angular/core',
    Svelte: 'svelte',
    Lit: 'lit',
    Electron: 'electron',
    'React Native': 'react-native',
    'Tailwind CSS': 'tailwindcss',
  },
  'Data access': {
    Prisma: '@prisma/client',
    Sequelize: 'sequelize',
    TypeORM: 'typeorm',
    Drizzle: 'drizzle-orm',
    Knex: 'knex',
    Mongoose: 'mongoose',
    SQLAlchemy: 'sqlalchemy flask-sqlalchemy',
    Hibernate: 'hibernate-core spring-boot-starter-data-jpa',
    GORM: 'gorm.io/gorm',
    GraphQL: 'graphql graphene',
  },
  'Build tool': {
    TypeScript: 'typescript',
    Vite: 'vite',
    webpack: 'webpack',
    esbuild: 'esbuild',
    Rollup: 'rollup',
    Lerna: 'lerna',
    Nx: 'nx',
    Turborepo: 'turbo',
  },
  Database: {
    PostgreSQL: 'pg postgres psycopg* asyncpg postgresql github.com/lib/pq github.com/jackc/pgx*',
    MySQL: 'mysql mysql2 pymysql mysql-connector* github.com/go-sql-driver/mysql',
    SQLite: 'sqlite3 better-sqlite3 sqlite-jdbc github.com/mattn/go-sqlite3',
    MongoDB: 'mongodb mongoose pymongo go.mongodb.org/mongo-driver*',
    Redis: 'redis ioredis jedis github.com/redis/go-redis*',
    Elasticsearch: '@elastic/elasticsearch elasticsearch',
  },
  Messaging: {
    Kafka: 'kafkajs kafka-python confluent-kafka kafka-clients spring-kafka',
    RabbitMQ: 'amqplib pika amqp-client',
    Celery: 'celery',
    'Socket.IO': 'socket.io',
    gRPC: '@grpc/grpc-js grpcio google.golang.org/grpc',
  },
  Service: {
    AWS: 'aws-sdk @aws-sdk/* boto3 github.com/aws/aws-sdk-go*',
    'Google Cloud': '@google-cloud/* google-cloud-*',
    Azure: '@azure/* azure-*',
    Firebase: 'firebase firebase-admin',
    Stripe: 'stripe',
    Sentry: '@sentry/* sentry-sdk',
    OpenAI: 'openai',
    Anthropic: '@anthropic-ai/sdk anthropic',
    Gemini: '@google/genai google-genai',
  },
  'Test framework': {
    Jest: 'jest',
    Vitest: 'vitest',
    Mocha: 'mocha',
    Jasmine: 'jasmine jasmine-core',
    Playwright: '@playwright/test playwright',
    Cypress: 'cypress',
    pytest: 'pytest',
    JUnit: 'junit junit-jupiter* spring-boot-starter-test',
    Testify: 'github.com/stretchr/testify',
  },
  'Linter or formatter': {
    ESLint: 'eslint',
    Biome: '@biomejs/biome',
    Prettier: 'prettier',
    Ruff: 'ruff',
    Black: 'black',
    mypy: 'mypy',
  },
  'Deployment or CI': {},
} satisfies Record<string, Record<string, string>>;

const BY_FILE: [name: string, role: Role, path: RegExp][] = [
  ['Maven', 'Build tool', /(^|\/)pom\.xml$/],
  ['Gradle', 'Build tool', /(^|\/)build\.gradle(\.kts)?$/],
  ['Make', 'Build tool', /^Makefile$/],
  ['EditorConfig', 'Linter or formatter', /^\.editorconfig$/],
  ['Docker', 'Deployment or CI', /(^|\/)Dockerfile[^/]*$/],
  ['Docker Compose', 'Deployment or CI', /(^|\/)(docker-)?compose[^/]*\.ya?ml$/],
  ['Helm', 'Deployment or CI', /(^|\/)Chart\.yaml$/],
  ['Terraform', 'Deployment or CI', /\.tf$/],
  ['GitHub Actions', 'Deployment or CI', /^\.github\/workflows\//],
  ['GitLab CI', 'Deployment or CI', /^\.gitlab-ci\.yml$/],
];

export function detectTechnologies(manifests: readonly Manifest[], paths: readonly string[]): Technology[] {
  const declared = Object.entries(BY_DEPENDENCY).flatMap(([role, technologies]) =>
    Object.entries<string>(technologies).map(([name, packages]) => ({
      name,
      role: role as Role,
      files: manifests.filter((manifest) => dependsOn(manifest, packages)).map((manifest) => manifest.file),
    })),
  );
  const present = BY_FILE.map(([name, role, pattern]) => ({
    name,
    role,
    files: paths.filter((path) => pattern.test(path)),
  }));
  return [...declared, ...present].filter((technology) => technology.files.length > 0);
}

function dependsOn(manifest: Manifest, packages: string): boolean {
  return packages
    .split(' ')
    .some((name) =>
      name.endsWith('*')
        ? manifest.dependencies.some((dependency) => dependency.startsWith(name.slice(0, -1)))
        : manifest.dependencies.includes(name),
    );
}
