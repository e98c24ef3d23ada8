// Each ORM's reads and writes, in a small application. A row is a route, what it reads, and what it writes.
import { expect, test } from "bun:test";
import { asking } from "../../support/symbols.ts";

async function tablesOf(files) {
  const { matches } = await (await asking(files))("route", "/*", { detail: true });
  return matches.map(({ method, url, reads, writes }) => `${method} ${url}: ${reads} | ${writes}`).sort();
}

const express = (head, routes) =>
  `import express from "express";\n${head}\nconst app = express();\n${Object.entries(routes)
    .map(([name, body]) => `app.get("/${name}", async (req, res) => {\n${body}\n});`)
    .join("\n")}\napp.listen(1);\n`;

test("Prisma", async () => {
  const files = {
    "schema.prisma": `model Pot {\n id Int @id\n seeds Seed[]\n @@map("clay_pots")\n}\nmodel Seed {\n id Int @id\n pot Pot\n}\n`,
    "app.ts": express(`import { PrismaClient } from "@prisma/client";\nconst db = new PrismaClient();`, {
      a: "res.json(await db.pot.findMany({ include: { seeds: true } }));",
      b: "await db.$transaction(async (tx) => tx.seed.create({ data: { pot: { connect: { id: 1 } } } }));",
      c: "await db.pot.create({ data: { seeds: { create: [{}] } } });",
      d: "await db.$executeRaw`update clay_pots set size = ${req.body.size}`;",
      e: "await stripe.pot.create({});",
    }),
  };
  expect(await tablesOf(files)).toEqual([
    "GET /a: Pot,Seed | ",
    "GET /b:  | Seed",
    "GET /c:  | Pot,Seed",
    "GET /d:  | Pot",
    "GET /e:  | ",
  ]);
});

test("Drizzle", async () => {
  const files = {
    "schema.ts": `import { pgTable, integer } from "drizzle-orm/pg-core";
export const pots = pgTable("pots", { id: integer() });
export const seeds = pgTable("seeds", { id: integer() });`,
    "app.ts": express(
      `import { drizzle } from "drizzle-orm/node-postgres";\nimport * as schema from "./schema";\nimport { pots, seeds } from "./schema";\nconst db = drizzle("", { schema });`,
      {
        a: "res.json(await db.select().from(pots).leftJoin(seeds, eq(seeds.id, pots.id)));",
        b: "await db.update(schema.seeds).set({ id: 1 }).where(eq(seeds.id, 2));",
        c: "res.json(await db.query.pots.findFirst());",
      },
    ),
  };
  expect(await tablesOf(files)).toEqual(["GET /a: pots,seeds | ", "GET /b:  | seeds", "GET /c: pots | "]);
});

test("TypeORM and MikroORM", async () => {
  const entities = (from, key) => `import { Entity, ${key}, OneToMany } from "${from}";
@Entity() export class Seed { @${key}() id: number; }
@Entity() export class Pot { @${key}() id: number; @OneToMany(() => Seed, "pot") seeds: Seed[]; }`;
  const typeorm = {
    "entities.ts": entities("typeorm", "PrimaryColumn"),
    "shed.ts": `import { Repository } from "typeorm";\nimport { Pot } from "./entities";
export class Shed {
  constructor(private readonly store: Repository<Pot>) {}
  list() { return this.store.find({ relations: ["seeds"] }); }
  add() { return this.store.save(this.store.create({})); }
}`,
    "app.ts": express(
      `import { Pot, Seed } from "./entities";\nimport { Shed } from "./shed";\nconst shed = new Shed();`,
      {
        a: "res.json(await shed.list());",
        b: "await shed.add();",
        c: "const all = source.getRepository(Seed);\nconst one = await all.findOneBy({});\nawait source.manager.remove(one);",
        d: `await source.getRepository(Pot).createQueryBuilder("p").where("1").delete().execute();`,
      },
    ),
  };
  expect(await tablesOf(typeorm)).toEqual([
    "GET /a: Pot,Seed | ",
    "GET /b:  | Pot",
    "GET /c: Seed | Seed",
    "GET /d:  | Pot",
  ]);
  const mikro = {
    "entities.ts": entities("@mikro-orm/core", "PrimaryKey"),
    "app.ts": express(`import { Pot, Seed } from "./entities";`, {
      a: `res.json(await orm.em.find(Pot, {}, { populate: ["seeds"] }));`,
      b: "const seed = await em.findOne(Seed, 1);\nseed.id = 2;\nawait em.flush();",
      c: "await em.persist(new Pot()).flush();",
    }),
  };
  expect(await tablesOf(mikro)).toEqual(["GET /a: Pot,Seed | ", "GET /b: Seed | Seed", "GET /c:  | Pot"]);
});

test("Mongoose and Sequelize", async () => {
  const mongoose = {
    "pot.js": `const mongoose = require("mongoose");\nmodule.exports = mongoose.model("Pot", new mongoose.Schema({ size: Number }));`,
    "app.js": express(`const Pots = require("./pot");`, {
      a: "res.json(await Pots.find().sort({ size: 1 }));",
      b: "const pot = new Pots(req.body);\nawait pot.save();",
      c: "const pot = await Pots.findById(1);\nawait pot.deleteOne();",
    }),
  };
  expect(await tablesOf(mongoose)).toEqual(["GET /a: Pot | ", "GET /b:  | Pot", "GET /c: Pot | Pot"]);
  const sequelize = {
    "models.js": `import { Sequelize, DataTypes } from "sequelize";\nconst db = new Sequelize("");
export const Pot = db.define("pot", { size: DataTypes.INTEGER });
export const Seed = db.define("seed", { size: DataTypes.INTEGER });`,
    "app.js": express(`import { Pot, Seed } from "./models.js";`, {
      a: "res.json(await Pot.findAll({ include: [{ model: Seed }] }));",
      b: "const seed = await Seed.findByPk(1);\nawait seed.update({ size: 1 });",
      c: "await req.db.Pot.destroy({ where: {} });",
    }),
  };
  expect(await tablesOf(sequelize)).toEqual(["GET /a: pot,seed | ", "GET /b: seed | seed", "GET /c:  | pot"]);
});

test("SQLAlchemy", async () => {
  const files = {
    "app.py": `from fastapi import FastAPI
from sqlalchemy import Column, Integer, select, delete
from sqlalchemy.orm import declarative_base
Base = declarative_base()
app = FastAPI()
class Pot(Base):
    __tablename__ = "pots"
    id = Column(Integer, primary_key=True)
class Seed(Base):
    __tablename__ = "seeds"
    id = Column(Integer, primary_key=True)
@app.get("/a")
def a(db):
    seen = set()
    for pot in db.scalars(select(Pot).join(Seed)).all():
        seen.add(pot)
@app.get("/b")
def b(db):
    pot = Pot(id=1)
    db.add(pot)
@app.get("/c")
def c(db):
    seed = db.query(Seed).filter(Seed.id == 1).first()
    seed.id = 2
    db.commit()
@app.get("/d")
def d(db):
    db.query(Seed).filter(Seed.id == 1).delete()
    db.execute(delete(Pot))
@app.get("/e")
def e(db):
    cache.delete_memoized(a)
    return db.scalar(select(func.count(Seed.id.distinct())))
`,
  };
  expect(await tablesOf(files)).toEqual([
    "GET /a: Pot,Seed | ",
    "GET /b:  | Pot",
    "GET /c: Seed | Seed",
    "GET /d:  | Pot,Seed",
    "GET /e: Seed | ",
  ]);
});

test("Django, with a generic view", async () => {
  const files = {
    "manage.py": `import os\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")\n`,
    "shop/__init__.py": "",
    "shop/settings.py": `ROOT_URLCONF = "shop.urls"\n`,
    "shop/models.py": `from django.db import models
class Pot(models.Model):
    size = models.IntegerField()
class Seed(models.Model):
    pot = models.ForeignKey(Pot, on_delete=models.CASCADE)
`,
    "shop/urls.py": `from django.urls import path
from django.shortcuts import get_object_or_404
from rest_framework import routers, viewsets
from .models import Pot, Seed
def a(request):
    return Seed.objects.filter(pot__size=1).count()
def b(request):
    pot = get_object_or_404(Pot, pk=1)
    pot.seed_set.all().delete()
def c(request):
    Seed(pot_id=1).save()
class Pots(viewsets.ModelViewSet):
    queryset = Pot.objects.all()
    http_method_names = ["get", "post", "delete"]
    def perform_destroy(self, pot):
        Seed.objects.filter(pot=pot).delete()
router = routers.SimpleRouter()
router.register("pots", Pots)
urlpatterns = [path("a", a), path("b", b), path("c", c)] + router.urls
`,
  };
  expect(await tablesOf(files)).toEqual([
    "ALL /a: Pot,Seed | ",
    "ALL /b: Pot | Seed",
    "ALL /c:  | Seed",
    "DELETE /pots/<pk>/: Pot | Pot,Seed",
    "GET /pots/: Pot | ",
    "GET /pots/<pk>/: Pot | ",
    "POST /pots/:  | Pot",
  ]);
});

test("GORM", async () => {
  const files = {
    "go.mod": "module shop\nrequire gorm.io/gorm v1.25.0\n",
    "main.go": `package main
import (
	"net/http"
	"gorm.io/gorm"
)
type Seed struct {
	gorm.Model
	PotID uint
}
type Pot struct {
	gorm.Model
	Seeds []Seed
}
var db *gorm.DB
func a(w http.ResponseWriter, r *http.Request) {
	var pots []*Pot
	db.Preload("Seeds").Where("id > ?", 1).Find(&pots)
}
func b(w http.ResponseWriter, r *http.Request) {
	db.Model(&Seed{}).Where("id = ?", 1).Update("pot_id", 2)
}
func c(w http.ResponseWriter, r *http.Request) {
	pot := new(Pot)
	db.First(pot)
	db.Delete(pot)
}
func main() {
	http.HandleFunc("GET /a", a)
	http.HandleFunc("GET /b", b)
	http.HandleFunc("GET /c", c)
	http.ListenAndServe(":1", nil)
}
`,
  };
  expect(await tablesOf(files)).toEqual(["GET /a: Pot,Seed | ", "GET /b:  | Seed", "GET /c: Pot | Pot"]);
});

test("JPA and Spring Data", async () => {
  const entity = (name) =>
    `package shop;\nimport jakarta.persistence.*;\n@Entity\npublic class ${name} {\n @Id Long id;\n public void setId(Long id) { this.id = id; }\n}`;
  const files = {
    "shop/Pot.java": entity("Pot"),
    "shop/Seed.java": entity("Seed"),
    "shop/Pots.java": `package shop;
import org.springframework.data.jpa.repository.*;
public interface Pots extends JpaRepository<Pot, Long> {
  @Modifying @Query("update Seed s set s.id = 1 " + "where s.id = 2")
  void sow();
}`,
    "shop/Api.java": `package shop;
import org.springframework.web.bind.annotation.*;
@RestController
public class Api {
  Pots pots;
  EntityManager em;
  @GetMapping("/a") Object a() { return pots.findAll(); }
  @GetMapping("/b") void b(Pot pot) { pots.save(pot); }
  @GetMapping("/c") void c() { pots.sow(); }
  @GetMapping("/d") @Transactional void d() {
    Seed seed = em.find(Seed.class, 1);
    seed.setId(2L);
  }
}`,
    "shop/Forms.java": `package shop;
import org.springframework.web.bind.annotation.*;
@Controller
public class Forms {
  Pots pots;
  @ModelAttribute Pot pot(long id) { return pots.findById(id).get(); }
  @GetMapping("/e") String e(Pot pot) { return "form"; }
}`,
  };
  expect(await tablesOf(files)).toEqual([
    "GET /a: Pot | ",
    "GET /b:  | Pot",
    "GET /c:  | Seed",
    "GET /d: Seed | Seed",
    "GET /e: Pot | ",
  ]);
});

test("Entity Framework, through a command's handler too", async () => {
  const files = {
    "Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web"></Project>`,
    "Db.cs": `using Microsoft.EntityFrameworkCore;
public class Seed { public int Id { get; set; } }
public class Pot { public int Id { get; set; } public List<Seed> Seeds { get; set; } }
public class Db : DbContext {
  public DbSet<Pot> Pots { get; set; }
  public DbSet<Seed> Seeds => Set<Seed>();
}
public record Sow(int Id);
public class Sower(Db db) {
  public async Task Handle(Sow command) {
    db.Seeds.Add(new Seed());
  }
}`,
    "Api.cs": `using Microsoft.AspNetCore.Mvc;
[ApiController]
public class ApiController(Db db, IMediator mediator) : ControllerBase {
  [HttpGet("a")] public object A() {
    var all = db.Pots.Include(pot => pot.Seeds).ToList();
    all.Add(new Pot());
    return all;
  }
  [HttpGet("b")] public async Task B() {
    var pot = await db.Pots.FindAsync(1);
    pot.Id = 2;
    await db.SaveChangesAsync();
  }
  [HttpGet("c")] public Task C() => db.Seeds.Where(seed => seed.Id > 1).ExecuteDeleteAsync();
  [HttpGet("d")] public Task D() => mediator.Send(new Sow(1));
  [HttpGet("e")] public object E() => from seed in db.Seeds select seed.Id;
  [HttpGet("f")] public Task F(Sow command) => mediator.Send(command);
}`,
  };
  expect(await tablesOf(files)).toEqual([
    "GET /a: Pot,Seed | ",
    "GET /b: Pot | Pot",
    "GET /c:  | Seed",
    "GET /d:  | Seed",
    "GET /e: Seed | ",
    "GET /f:  | Seed",
  ]);
});

test("Eloquent and Doctrine", async () => {
  const model = (name, body = "") =>
    `<?php\nnamespace App\\Models;\nuse Illuminate\\Database\\Eloquent\\Model;\nclass ${name} extends Model {\n${body}\n}`;
  const laravel = {
    "composer.json": { require: { "laravel/framework": "^11" }, autoload: { "psr-4": { "App\\": "app/" } } },
    "app/Models/Pot.php": model("Pot", "public function seeds() { return $this->hasMany(Seed::class); }"),
    "app/Models/Seed.php": model("Seed"),
    "app/Api.php": `<?php
namespace App;
use App\\Models\\Pot;
class Api {
  public function a() { return Pot::with('seeds')->where('id', 1)->get(); }
  public function b(Pot $pot) { $pot->seeds()->create([]); }
  public function c() { $pot = Pot::findOrFail(1); $pot->delete(); }
  public function d() { \\DB::table('sheds')->where('id', 1)->update([]); }
}`,
    "routes/web.php": `<?php\nuse Illuminate\\Support\\Facades\\Route;\n${[..."abcd"].map((each) => `Route::get('/${each}', [App\\Api::class, '${each}']);`).join("\n")}`,
  };
  expect(await tablesOf(laravel)).toEqual([
    "GET /a: Pot,Seed | ",
    "GET /b: Pot | Seed",
    "GET /c: Pot | Pot",
    "GET /d:  | sheds",
  ]);
  const symfony = {
    "composer.json": { require: { "symfony/framework-bundle": "^7" }, autoload: { "psr-4": { "App\\": "src/" } } },
    "src/Pot.php": `<?php\nnamespace App;\nuse Doctrine\\ORM\\Mapping as ORM;\n#[ORM\\Entity]\nclass Pot {\n #[ORM\\Id, ORM\\Column]\n private int $id;\n public function setId($id) {}\n}`,
    "src/PotRepository.php": `<?php\nnamespace App;\nclass PotRepository extends ServiceEntityRepository {}`,
    "src/Api.php": `<?php
namespace App;
use Symfony\\Component\\Routing\\Attribute\\Route;
class Api {
  #[Route('/a', methods: ['GET'])]
  public function a(PotRepository $pots) { return $pots->findAll(); }
  #[Route('/b', methods: ['GET'])]
  public function b($em) { $pot = new Pot(); $em->persist($pot); }
  #[Route('/c', methods: ['GET'])]
  public function c(Pot $pot, $em) { $pot->setId(1); $em->flush(); }
}`,
  };
  expect(await tablesOf(symfony)).toEqual(["GET /a: Pot | ", "GET /b:  | Pot", "GET /c: Pot | Pot"]);
});

test("Active Record, with a controller's own filter and without its jobs", async () => {
  const files = {
    Gemfile: `gem "rails"\n`,
    "config/routes.rb": `Rails.application.routes.draw do\n  resources :pots, only: %i[index create update destroy]\nend\n`,
    "app/models/application_record.rb":
      "class ApplicationRecord < ActiveRecord::Base\n  self.abstract_class = true\nend\n",
    "app/models/pot.rb":
      "class Pot < ApplicationRecord\n  has_many :seeds\n  scope :large, -> { where(size: 9) }\nend\n",
    "app/models/seed.rb":
      "class Seed < ApplicationRecord\n  belongs_to :pot\n  def sow\n    update!(size: 2)\n  end\nend\n",
    "app/jobs/sweep_job.rb": "class SweepJob < ActiveJob::Base\n  def perform\n    Seed.delete_all\n  end\nend\n",
    "app/controllers/pots_controller.rb": `class PotsController < ActionController::Base
  before_action :set_pot, only: %i[create destroy]
  def index
    @pots = Pot.large
  end
  def create
    @pot.seeds.create!(size: 1)
  end
  def update
    @seed = Current.pot.seeds.find(1)
    @seed.sow
  end
  def destroy
    @pot.destroy
    SweepJob.perform_later
  end
  private
  def set_pot
    @pot = Pot.find(params[:id])
  end
end
`,
  };
  expect(await tablesOf(files)).toEqual([
    "DELETE /pots/:id: Pot | Pot",
    "GET /pots: Pot | ",
    "PATCH /pots/:id: Seed | Seed",
    "POST /pots: Pot | Seed",
    "PUT /pots/:id: Seed | Seed",
  ]);
});

test("Diesel and SeaORM", async () => {
  const main = (head, bodies) => ({
    "Cargo.toml": `[package]\nname = "shop"\n[dependencies]\naxum = "0.8"\ndiesel = "2"\nsea-orm = "1"\n`,
    "src/main.rs": `use axum::{routing::get, Router};\n${head}\n${bodies.map((body, at) => `async fn h${at}(db: Db) {\n${body}\n}`).join("\n")}
fn main() { axum::serve(l, Router::new()${bodies.map((_, at) => `.route("/${at}", get(h${at}))`).join("")}); }`,
  });
  const diesel = {
    ...main(
      "mod schema;\nuse schema::{pots, seeds};\n#[derive(HasQuery)]\n#[diesel(table_name = pots)]\nstruct Vessel { id: i32 }",
      [
        "pots::table.inner_join(seeds::table).load(db);",
        "diesel::update(pots::table.find(1)).set(pots::id.eq(2)).execute(db);",
        "use schema::seeds::dsl::*;\ndiesel::delete(seeds.filter(id.eq(1))).execute(db);",
        "let pots = vec![1];\npots.first();\ndiesel::insert_into(seeds::table).values(1).execute(db);",
        "Vessel::query().load(db);",
      ],
    ),
    "src/schema.rs":
      "diesel::table! {\n pots (id) {\n id -> Int4,\n }\n}\ndiesel::table! {\n seeds (id) {\n id -> Int4,\n }\n}\n",
  };
  expect(await tablesOf(diesel)).toEqual([
    "GET /0: pots,seeds | ",
    "GET /1:  | pots",
    "GET /2:  | seeds",
    "GET /3:  | seeds",
    "GET /4: pots | ",
  ]);
  const seaOrm = {
    ...main("mod pot;\nuse pot::Entity as Pot;", [
      "Pot::find().all(db).await;",
      "pot::ActiveModel { id: Set(1) }.insert(db).await;",
      "let mut one: pot::ActiveModel = pot::Entity::find_by_id(1).one(db).await?.unwrap().into();\none.update(db).await;",
    ]),
    "src/pot.rs": `use sea_orm::entity::prelude::*;\n#[derive(DeriveEntityModel)]\n#[sea_orm(table_name = "pots")]\npub struct Model {\n pub id: i32,\n}\n`,
  };
  expect(await tablesOf(seaOrm)).toEqual(["GET /0: pot | ", "GET /1:  | pot", "GET /2: pot | pot"]);
});
