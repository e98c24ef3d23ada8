// Valid code in the newest syntax of each language: it gives no gap, and what follows it is still read.
import { expect, test } from "bun:test";
import { extractFacts } from "../../lib/languages/extract.ts";

const inClass = (member) => `public class Kiln {\n${member}\n}\npublic class After {}\n`;
const before = (after) => (code) => `${code}\n${after}\n`;

const SAMPLES = {
  "a.java": [
    ...[
      "import module java.sql;",
      "void main() { IO.println(1); }",
      "sealed interface A permits B {} non-sealed class B implements A {}",
    ].map(before("public class After {}")),
    ...[
      "Kiln(int heat) { if (heat < 0) throw new Error(); this(heat, 1); }",
      "Kiln(long heat) { var hot = heat > 9; super(); }",
      "int f(Object o) { return switch (o) { case Pot(int size, _) when size > 1 -> 1; case null, default -> 0; }; }",
      "int f(Object o) { return switch (o) { case Pot _, Jug _ -> 1; case a.Pot(var b) -> 2; }; }",
      "boolean f(long n) { return n instanceof int small; }",
      "void f(String @Nullable ... names) {}",
    ].map(inClass),
  ],
  "a.cs": [
    ...[
      "public class Bed<T> where T : allows ref struct {}",
      "public class Bed<T> where T : IDisposable, allows ref struct {}",
      "file sealed record Jug(int Size);",
      "using Point = (int X, int Y);",
      "#!/usr/bin/env dotnet\n#:package Humanizer@2\nConsole.WriteLine(1);",
    ].map(before("public class After {}")),
    ...[
      "public void operator +=(int litres) {}",
      "public void operator >>>=(int litres) {}",
      "public void operator checked -=(int litres) {}",
      "public void operator ++() {}",
      "public string Name { get; set => field = value; }",
      "public partial Kiln(int heat);",
      "public partial event Action Fired;",
      "void F(params ReadOnlySpan<int> all) { var n = nameof(List<>); }",
      "void F() { Parse p = (text, out result) => true; }",
      "void F(ref readonly int a, scoped ref int b) { int[] all = [1, .. rest]; if (all is [1, .. var more]) {} }",
      'const string E = "\\e[1m"; string J = $$"""{"a": {{1}}}""";',
    ].map(inClass),
  ],
  "a.rs": [
    'unsafe extern "C" { pub safe fn sqrt(x: f64) -> f64; pub unsafe fn free(); safe static A: u8; unsafe static B: u8; }',
    "#[unsafe(no_mangle)] pub fn f() {}",
    "fn f(a: &u8) -> impl Sized + use<'_> { let p = &raw const *a; }",
    "fn f(a: Option<u8>) { if let Some(b) = a && b > 1 {} let g = async || 1; let c = const { 1 }; }",
    'fn f(g: impl AsyncFn() -> u8) { let s = c"a"; let Some(b) = a else { return }; match 1 { ..0 => {}, 1.. => {} } }',
  ].map(before("pub struct After;")),
  "a.go": [
    "package a\ntype Set[T comparable] = map[T]bool",
    "package a\nfunc f() { for i := range 10 { _ = new(i + 1) } }",
    "package a\nfunc (k Kiln) Map[T any](f func() T) T { return f() }",
  ].map(before("type After struct{}")),
  "a.php": [
    "<?php class A { public private(set) int $a = 1; public string $b { get => 'b'; set(string $v) { $this->b = $v; } } }",
    "<?php class A { const string B = 'b'; function __construct(final protected(set) int $c) {} }",
    "<?php $a = new A()->b(); $c = 'x' |> trim(...); $d = A::{$e};",
    "<?php (void) f(); $a = clone($b, ['c' => 1]); function f((A&B)|null $x): never {} readonly class C {}",
  ].map(before("class After {}")),
  "a.rb": ["[1].map { it + 1 }", "def f(*, **, &) = g(*, **, &)", "ok = a\n  && b\n  || c", "f(a:, b:)"].map(
    before("class After\nend"),
  ),
  "a.py": [
    "class A[T = int, *Ts = *tuple[int]]: pass",
    'a = t"{b!r}"',
    "try:\n    pass\nexcept A, B:\n    pass",
    "lazy import json",
    "lazy from a import b",
  ].map(before("class After: pass")),
};

test.each(Object.entries(SAMPLES))("%s", async (path, texts) => {
  const unread = [];
  for (const text of texts) {
    const { gaps, types = [] } = (await extractFacts(path, Buffer.from(text))).outline;
    if (gaps || !types.some(([name]) => name === "After")) unread.push(text);
  }
  expect(unread).toEqual([]);
});
