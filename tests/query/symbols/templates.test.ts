// Names in templates are uses, and code names templates.
import { expect, test } from "bun:test";
import { signalsOf } from "../../../lib/query/symbols/signals.ts";
import { asking, usesIn } from "../../support/symbols.ts";

const PHP = {
  "app/Pot.php":
    "<?php namespace App; class Pot { function glaze() {} function getSize() {} static function kinds() {} }",
};
const PYTHON = { "shop/models.py": "class Pot:\n  def glaze(self): pass\ndef price(value): pass\n" };

test.each([
  [
    "Pot.glaze",
    "app/views/pots/show.html.erb",
    "<%# pot.glaze %>glaze\n<% if a # why %><%= b.glaze %><% end %>\n<%%= pot.glaze %>\n<% c.each do |d|\n d.glaze %>\n<% end %>",
    { "app/models/pot.rb": "class Pot\n def glaze; end\nend" },
    ["2?", "5?"],
  ],
  [
    "Ui.Card.title",
    "app/components/ui/card.html.erb",
    "<h1><%= title %></h1>",
    { "app/components/ui/card.rb": "class Ui::Card\n def title; end\nend" },
    ["1"],
  ],
  [
    "Pot.glaze",
    "resources/views/pot.blade.php",
    '{{-- {{ $a->glaze() }} --}}\n@if ($a->is(1) && $b->glaze())\n<x-b :c="$a->glaze()" />\n@endif\n@php $a->glaze() @endphp\n@{{ a.glaze() }}',
    PHP,
    ["2?", "3?", "5?"],
  ],
  [
    "Pot.kinds",
    "resources/views/pot.blade.php",
    "\n@foreach (\\App\\Pot::kinds() as $k)\n{!! $k !!}\n@endforeach",
    PHP,
    ["2"],
  ],
  [
    "Pot.getSize",
    "templates/pot.html.twig",
    "{# pot.size #}\n{{ pots|first.size }} size\n{% if pot.size %}",
    PHP,
    ["2?", "3?"],
  ],
  ["Pot.glaze", "shop/templates/pot.html", "{{ 'a.glaze' }}\n{% for a in pot.glaze %}", PYTHON, ["2?"]],
  ["price", "shop/templates/pot.html", "{{ price }}\n{{ a|price }}\n{% price a %}", PYTHON, ["2?", "3?"]],
  [
    "Pot.getSize",
    "src/main/resources/templates/pot.html",
    '<p th:text="${pot.size}">\n<p th:field="*{size}">\na.size',
    { "src/main/java/Pot.java": "class Pot { int getSize() { return 1; } }" },
    ["1?", "2?"],
  ],
  [
    "Pot.Size",
    "Views/Pots/Show.cshtml",
    '@using Shop\n@model Pot\n<p>@Model.Size a@b.Size</p>\n<input asp-for="Size" />\n@if (a.Size > 1) {}',
    { "Pot.cs": "namespace Shop; public class Pot { public int Size { get; set; } }" },
    ["3", "4", "5?"],
  ],
  [
    "PotListComponent.fire",
    "src/app/pot-list.component.html",
    '<!-- {{ fire() }} -->\n<a (click)="fire($event)" title="fire">{{ a | fire }}</a>',
    { "src/app/pot-list.component.ts": "export class PotListComponent { fire() {} }" },
    ["2"],
  ],
])("%s is used in %s", async (symbol, path, text, files, lines) => {
  const { matches, caveats } = await (await asking({ ...files, [path]: text }))("callers", symbol);
  expect(matches.map(({ file, line, possible }) => `${file}:${line}${possible ? "?" : ""}`).sort()).toEqual(
    lines.map((line) => `${path}:${line}`),
  );
  expect(caveats.join()).not.toContain("Templates");
});

test.each([
  ["app/controllers/pots_controller.rb", "render :new", "app/views/pots/new.html.erb"],
  ["app/views/pots/new.html.erb", '<%= render "form", a: 1 %>', "app/views/pots/_form.html.erb"],
  ["app/views/pots/new.html.erb", '<%= render partial: "shared/a" %>', "app/views/shared/_a.html.haml"],
  ["app/A.php", "<?php view('pots.show');", "resources/views/pots/show.blade.php"],
  ["resources/views/a.blade.php", "@extends('layouts.app')", "resources/views/layouts/app.blade.php"],
  ["src/A.php", "<?php $this->render('pot/show.html.twig');", "templates/pot/show.html.twig"],
  ["shop/views.py", 'render(request, "shop/pot.html")', "shop/templates/shop/pot.html"],
  [
    "A.java",
    'class A { Object a() { return new ModelAndView("pots/show"); } }',
    "src/main/resources/templates/pots/show.html",
  ],
  ["A.cs", 'class PotsController { object A() { return View("Show"); } }', "Views/Pots/Show.cshtml"],
  ["src/a.ts", '@Component({ templateUrl: "./a.html" }) class A {}', "src/a.html"],
  ["a/a.go", "package a\n//go:embed b.sql\nvar b string", "a/b.sql"],
  ["src/a.rs", 'const A: &str = include_str!("../b.md");', "b.md"],
])("%s with %s names %s", async (file, text, named) => {
  const files = { "a.rb": "", "a.php": "", [file]: text };
  const { resolver } = await usesIn(files);
  const [present, gone] = await Promise.all(
    [[named], []].map((more) => signalsOf(resolver, [...Object.keys(files), ...more])),
  );
  expect(present.namedBy(file)).toMatchObject([{ paths: [named] }]);
  expect(gone.namedBy(file)).toMatchObject([{ paths: [] }]);
  expect(gone.naming(named).map((each) => each.file.path)).toContain(file);
});

test("a name in a comment, or one that is computed, names no one file", async () => {
  const files = { "a.php": "<?php\n// view('old');\nview('mail.' . $kind);\n" };
  const signals = await signalsOf((await usesIn(files)).resolver, ["a.php"]);
  expect(signals.namedBy("a.php")).toEqual([]);
  const naming = (name) => signals.naming(`resources/views/${name}.blade.php`).length;
  expect([naming("old"), naming("mail/late")]).toEqual([0, 1]);
});
