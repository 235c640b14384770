export interface ModelSign {
  /** The library, or the format. */
  kind: string;
  path: RegExp;
  /** A file must match this, if there is one. */
  mentions?: RegExp;
  /** Its first group is the name. */
  declares: RegExp;
  /** A class and its parent. One that extends a model is a model too. */
  subclass?: RegExp;
  /** Matches the start of a declaration that is only a base for others. */
  isAbstract?: RegExp;
}

const SCRIPT = /\.[cm]?[jt]s$/;
const PYTHON = /\.py$/;

export const MODEL_SIGNS: ModelSign[] = [
  { kind: 'Prisma', path: /\.prisma$/, declares: /^model (\w+)/gm },
  {
    kind: 'Drizzle',
    path: SCRIPT,
    mentions: /drizzle-orm/,
    declares: /\b(?:pg|sqlite|mysql)Table\(\s*['"](\w+)/g,
  },
  {
    kind: 'Mongoose',
    path: SCRIPT,
    mentions: /mongoose/,
    declares: /\bmodel(?:<[^(\n]{1,80})?\(\s*['"](\w+)['"]\s*,/g,
  },
  {
    kind: 'Mongoose',
    path: SCRIPT,
    mentions: /@nestjs\/mongoose/,
    declares: /@Schema\([^@]{0,200}?\bclass (\w+)/g,
  },
  {
    kind: 'Sequelize',
    path: SCRIPT,
    mentions: /sequelize/i,
    declares: /\bclass (\w+) extends (?:Sequelize\.)?Model\b/g,
  },
  { kind: 'Sequelize', path: SCRIPT, mentions: /sequelize/i, declares: /\.define\(\s*['"](\w+)/g },
  { kind: 'TypeORM', path: SCRIPT, mentions: /typeorm/, declares: /@Entity\([\s\S]{0,400}?\bclass (\w+)/g },
  {
    kind: 'Django',
    path: PYTHON,
    mentions: /django/,
    declares: /^class (\w+)\([^)]{0,200}\b(?:models\.Model|Abstract(?:Base)?User)\b/gm,
    subclass: /^class (\w+)\(([^)]{1,200})\)/gm,
    isAbstract: /^class (?:(?!\nclass )[\s\S])*?\babstract = True/,
  },
  {
    kind: 'SQLAlchemy',
    path: PYTHON,
    mentions: /__tablename__|db\.Model|table=True/,
    declares:
      /^class (\w+)\((?:[^)]{0,200}(?:\bdb\.Model\b|table=True)|(?:(?!\nclass )[\s\S]){0,1500}?\b__tablename__\b)/gm,
  },
  {
    kind: 'JPA',
    path: /\.(java|kt)$/,
    mentions: /\.persistence\./,
    declares: /^@Entity\b[\s\S]{0,1000}?\bclass (\w+)/gm,
  },
  {
    kind: 'Room',
    path: /\.(java|kt)$/,
    mentions: /androidx\.room/,
    declares: /^@Entity\b[\s\S]{0,1000}?\bclass (\w+)/gm,
  },
  {
    kind: 'Spring Data',
    path: /\.(java|kt)$/,
    mentions: /springframework\.data\.(mongodb|elasticsearch)/,
    declares: /^@Document\b[\s\S]{0,1000}?\bclass (\w+)/gm,
  },
  { kind: 'Exposed', path: /\.kt$/, mentions: /\.exposed\./, declares: /\bobject (\w+)\s*:\s*\w*Table\b/g },
  {
    kind: 'GORM',
    path: /\.go$/,
    mentions: /gorm/,
    declares: /^type (\w+) struct \{[^}]{0,2000}?\bgorm(?:\.Model|:")/gm,
  },
  { kind: 'Ent', path: /\.go$/, mentions: /entgo\.io/, declares: /^type (\w+) struct \{\s*ent\.Schema/gm },
  { kind: 'Diesel', path: /\.rs$/, mentions: /table!/, declares: /\btable! \{\s*(\w+) \(/g },
  {
    kind: 'Entity Framework',
    path: /\.cs$/,
    mentions: /DbSet</,
    declares: /\bpublic [\w ]{0,30}DbSet<(\w+)>/g,
  },
  {
    kind: 'Eloquent',
    path: /\.php$/,
    mentions: /Illuminate\\(Database\\Eloquent|Foundation\\Auth)|\\Model;/,
    declares: /^(?:abstract |final )?class (\w+) extends (?:Model|Authenticatable|Pivot)\b/gm,
    subclass: /^(?:abstract |final )?class (\w+) extends (\w+)/gm,
    isAbstract: /^abstract /,
  },
  {
    kind: 'Doctrine',
    path: /\.php$/,
    mentions: /Doctrine\\ORM\\Mapping/,
    declares: /(?:#\[|@)(?:ORM\\)?Entity\b[\s\S]{0,1500}?^(?:final )?class (\w+)/gm,
  },
  {
    kind: 'Active Record',
    path: /\.rb$/,
    declares:
      /^[ \t]*class (?!ApplicationRecord\b)([\w:]+) < (?:ApplicationRecord|ActiveRecord::Base|Sequel::Model)\b/gm,
  },
];

/** For a project without any of those. */
export const COLLECTION_SIGN: ModelSign = {
  kind: 'MongoDB collection',
  path: /\.([cm]?[jt]s|go)$/,
  declares: /\b(?:db|database)\.collection\(\s*['"](\w+)/gi,
};
