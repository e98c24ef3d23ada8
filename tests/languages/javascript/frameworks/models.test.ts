// Each ORM's models, as `Name(table): column:type … | relation>Model`, where `*` marks many.
import { expect, test } from "bun:test";
import { mapOf } from "../../../support/link.ts";

async function modelsOf(files) {
  const { models, gaps } = await mapOf(files);
  expect(gaps).toEqual([]);
  return models.map(({ name, table, columns, relations }) => {
    const related = relations.map((each) => `${each.name}>${each.model}${each.many ? "*" : ""}`);
    return [`${name}(${table}):`, ...columns.map((each) => `${each.name}:${each.type}`), "|", ...related].join(" ");
  });
}

test("Prisma, over several files", async () => {
  const files = {
    "prisma/post.prisma": "model Post {\n id Int @id\n author User? @relation(fields: [id], references: [id])\n}",
    "prisma/user.prisma":
      '// model Old {}\nenum Role {\n A\n}\nmodel User {\n role Role\n posts Post[]\n @@map("users")\n}',
  };
  expect(await modelsOf(files)).toEqual(["Post(null): id:Int | author>User", "User(users): role:Role | posts>Post*"]);
});

test("Prisma as people type it: space and comments at line ends, block comments, and Korean names", async () => {
  const schema = [
    "/* model Old {",
    "} */",
    "model 사용자 { // who logs in \t",
    '  이름 String /* shown */ @default("a // b /* c") ',
    "  posts Post[]\t",
    '  @@map("회원")',
    "} // end",
    "model Post {  ",
    "  글쓴이 사용자?",
    "}  ",
  ];
  for (const ending of ["\n", "\r\n"]) {
    const files = { "schema.prisma": schema.join(ending) };
    expect(await modelsOf(files)).toEqual(["사용자(회원): 이름:String | posts>Post*", "Post(null): | 글쓴이>사용자"]);
    expect((await mapOf(files)).models.map(({ line }) => line)).toEqual([3, 8]);
  }
  const unclosed = await mapOf({ "schema.prisma": "/* note\nmodel A {\n  id Int\n}" });
  expect(unclosed.gaps).toMatchObject([{ file: "schema.prisma", reason: "syntax error" }]);
});

test("Drizzle, with shared columns, a table creator and relations in another file", async () => {
  const files = {
    "base.ts": `import { pgTableCreator, timestamp } from "drizzle-orm/pg-core";
export const createTable = pgTableCreator((name) => \`app_\${name}\`);
export const stamps = { createdAt: timestamp().notNull() };`,
    "posts.ts": `import { createTable } from "./base"; import { users } from "./users";
export const posts = createTable("post", (t) => ({ authorId: t.integer().references(() => users.id) }));`,
    "users.ts": `import * as pg from "drizzle-orm/pg-core"; import { stamps } from "./base";
const role = pg.pgEnum("role", ["a"]);
export const users = pg.pgSchema("auth").table("user", { id: pg.serial("id"), role: role(), ...stamps });`,
    "relations.ts": `import { relations } from "drizzle-orm"; import { posts } from "./posts"; import { users } from "./users";
export const mine = relations(users, ({ many }) => ({ posts: many(posts) }));`,
  };
  expect(await modelsOf(files)).toEqual([
    "posts(app_post): authorId:integer | authorId>users",
    "users(user): id:serial role:enum createdAt:timestamp | posts>posts*",
  ]);
});

test("TypeORM, with a base class and a schema object", async () => {
  const entities = `import { Column, Entity, EntitySchema, JoinColumn, ManyToOne, OneToMany, PrimaryColumn } from "typeorm";
abstract class Base { @PrimaryColumn() id: number; }
@Entity("people") export class User extends Base { @OneToMany(() => Post, (p) => p.by) posts: Post[]; scratch = 1; }
@Entity() export class Post extends Base { @Column("text") body; @JoinColumn() @ManyToOne("User") by: User; }
new EntitySchema({ name: "Tag", columns: { name: { type: String } }, relations: { posts: { type: "many-to-many", target: "Post" } } });`;
  expect(await modelsOf({ "entities.ts": entities })).toEqual([
    "User(people): id:number | posts>Post*",
    "Post(null): id:number body:text | by>User",
    "Tag(null): name:String | posts>Post*",
  ]);
});

test("Mongoose, with a schema in another file, and Nest's classes", async () => {
  const files = {
    "cat.ts": `import { Prop, Schema } from "@nestjs/mongoose";
@Schema({ collection: "cats" }) export class Cat { @Prop({ ref: "User" }) owner: string; }`,
    "model.js": `const mongoose = require("mongoose");
module.exports = mongoose.models.User || mongoose.model("User", require("./schema"));`,
    "schema.js": `const { Schema } = require("mongoose");
const schema = new Schema({ admin: Boolean, home: { city: String }, friends: [{ type: Schema.Types.ObjectId, ref: "User" }] },
  { timestamps: { updatedAt: false } });
schema.add({ age: { type: Number } });
module.exports = schema;`,
  };
  expect(await modelsOf(files)).toEqual([
    "Cat(cats): owner:string | owner>User",
    "User(null): admin:Boolean home:Object friends:ObjectId[] age:Number createdAt:Date | friends>User*",
  ]);
});

test("SQLAlchemy in both styles, with a mixin, and without a migration's copies", async () => {
  const base = "from sqlalchemy.orm import DeclarativeBase\nclass Base(DeclarativeBase): pass\n";
  const files = {
    "alembic/versions/1.py": `${base}class Old(Base):\n    __tablename__ = "old"\n`,
    "db/revisions/tenant/versions/2.py": `${base}class Older(Base):\n    __tablename__ = "older"\n`,
    "models.py": `import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship
${base}
class Keyed:
    id: Mapped[int] = mapped_column(primary_key=True)
class User(Keyed, Base):
    __tablename__ = "users"
    name: Mapped[str | None]
    posts: Mapped[list["Post"]] = relationship()
    LIMIT = 3
class Post(Keyed, Base):
    __tablename__ = "posts"
    by_id = sa.Column(sa.Integer, sa.ForeignKey(User.id))
    by = relationship("User")
`,
  };
  expect(await modelsOf(files)).toEqual([
    "User(users): id:int name:str | None | posts>Post*",
    "Post(posts): id:int by_id:Integer | by_id>User by>User",
  ]);
});

test("Flask-SQLAlchemy through the project's own db, and SQLModel", async () => {
  const files = {
    "db.py": "from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()\n",
    "blog.py": "from db import db\nclass BlogPost(db.Model):\n    title = db.Column(db.String(80))\n",
    "team.py": `from sqlmodel import Field, Relationship, SQLModel
class Named(SQLModel):
    name: str
class Team(Named, table=True):
    parent_id: int = Field(foreign_key="team.id")
    parent: Optional["Team"] = Relationship()
`,
  };
  expect(await modelsOf(files)).toEqual([
    "BlogPost(blog_post): title:String |",
    "Team(team): name:str parent_id:int | parent_id>Team parent>Team",
  ]);
});

test("Drizzle, with an array and a key that is stated beside the columns", async () => {
  const schema = `import { foreignKey, pgTable, text } from "drizzle-orm/pg-core";
export const a = pgTable("a", { id: text(), tags: text().array() });
export const b = pgTable("b", { to: text() }, (t) => [foreignKey({ columns: [t.to], foreignColumns: [a.id] })]);`;
  expect(await modelsOf({ "schema.ts": schema })).toEqual(["a(a): id:text tags:text[] |", "b(b): to:text | to>a"]);
});

test("Mongoose, with nested references and an option that is set later", async () => {
  const model = `import { model, Schema } from "mongoose";
const by = { type: Schema.Types.ObjectId, ref: "User" };
model("Post", new Schema({ meta: { by }, likes: [{ by }] }).set("timestamps", { updatedAt: false }));`;
  expect(await modelsOf({ "post.ts": model })).toEqual([
    "Post(null): meta:Object likes:Object[] createdAt:Date | meta.by>User likes.by>User*",
  ]);
});

test("SQLAlchemy, through a registry's decorator or the project's own names", async () => {
  const files = {
    "a.py":
      'from sqlalchemy.orm import registry\nr = registry()\n@r.mapped\nclass A:\n  __tablename__ = "a"\n  id: Mapped[int]\n',
    "b.py": "from db import Column, db\nclass B(db.Model):\n  name = Column(db.String)\n",
    "db.py": "from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()\nColumn = db.Column\n",
  };
  expect(await modelsOf(files)).toEqual(["A(a): id:int |", "B(b): name:String |"]);
});

test("SQLAlchemy's imperative mapping is a gap", async () => {
  const { gaps } = await mapOf({ "a.py": "from sqlalchemy.orm import registry\nregistry().map_imperatively(A, a)\n" });
  expect(gaps).toEqual([{ file: "a.py", line: 2, reason: expect.stringContaining("mapped imperatively") }]);
});
