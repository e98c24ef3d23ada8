// Python's jobs, commands and resolvers.
import { expect, test } from "bun:test";
import { gapLines, mapOf } from "../../../support/link.ts";
import { chains } from "./support.ts";

const entries = async (files) => chains(await mapOf(files));

test("Celery's tasks have the names that workers know, also where only the project's app is imported", async () => {
  const tasks = `from .worker import app\n@app.task\ndef send(): pass\n@app.task(name="mail.retry", bind=True)\ndef retry(self): pass\n`;
  expect(
    await entries({
      "shop/__init__.py": "",
      "shop/worker.py":
        'from celery import Celery, shared_task\napp = Celery("shop")\n@shared_task()\ndef ping(): pass\n',
      "shop/tasks.py": tasks,
    }),
  ).toEqual({ "job shop.tasks.send": "send", "job mail.retry": "retry", "job shop.worker.ping": "ping" });
});

test("APScheduler's jobs, by decorator, by function and by name", async () => {
  const jobs = `from apscheduler.schedulers.background import BackgroundScheduler
scheduler = BackgroundScheduler()
@scheduler.scheduled_job("cron", id="nightly", hour=3)
def clean(): pass
def poll(): pass
def start():
    scheduler.add_job(poll, "interval", seconds=5)
    scheduler.add_job("reports:send", "cron")`;
  expect(await entries({ "jobs.py": jobs, "reports.py": "def send(): pass" })).toEqual({
    "job nightly": "clean",
    "job jobs.poll": "poll",
    "job reports.send": "send",
  });
});

test("click's commands are under their groups, whose functions run first", async () => {
  const cli = `import click
@click.group()
def tool(): pass
@tool.group("db")
def database(): pass
@click.command()
def show_version_cmd(): pass
tool.add_command(show_version_cmd)`;
  const more = 'from cli import database\n@database.command(name="up")\ndef upgrade(): pass\n';
  expect(await entries({ "cli.py": cli, "more.py": more })).toEqual({
    "command tool db up": "tool > database > upgrade",
    "command tool show-version": "tool > show_version_cmd",
  });
});

test("Typer's commands", async () => {
  const cli = `import typer
app, users, flat = typer.Typer(), typer.Typer(), typer.Typer()
app.add_typer(users, name="users")
app.add_typer(flat)
@users.callback()
def connect(): pass
@users.command()
def add_admin(): pass
@flat.command("info")
def about(): pass`;
  expect(await entries({ "cli.py": cli })).toEqual({
    "command users add-admin": "connect > add_admin",
    "command info": "about",
  });
});

test("the commands of Flask, Django and pyproject.toml", async () => {
  expect(
    await entries({
      "app.py":
        'from flask import Flask\napp = Flask(__name__)\n@app.cli.command("seed")\ndef fill(): pass\ndef main(): pass\n',
      "shop/management/commands/close_orders.py": "class Command(Base):\n    def handle(self): pass\n",
      "shop/management/commands/_shared.py": "class Command: pass\n",
      "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "app:main"\n',
    }),
  ).toEqual({ "command flask seed": "fill", "command close_orders": "Command.handle", "command shop": "main" });
});

test("Strawberry's resolvers have the schema's names", async () => {
  const schema = `import strawberry
class IsStaff: pass
def find_books(): pass
@strawberry.type
class Orders:
    @strawberry.field(permission_classes=[IsStaff])
    def open_orders(self): pass
@strawberry.type(name="Root")
class Query(Orders):
    title: str = strawberry.field(description="plain")
    books: list = strawberry.field(resolver=find_books, name="allBooks")`;
  expect(await entries({ "schema.py": schema })).toEqual({
    "resolver Root.openOrders": "IsStaff > Orders.open_orders",
    "resolver Root.allBooks": "find_books",
  });
});

test("a well-known framework that is not read is a gap that names it", async () => {
  const map = await mapOf({ "a.py": "from aiohttp import web", "b.py": "import dramatiq" });
  expect(gapLines(map)).toEqual([
    expect.stringContaining("uses aiohttp.web"),
    expect.stringContaining("uses dramatiq"),
  ]);
});
