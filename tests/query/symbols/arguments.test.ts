import { expect, test } from "bun:test";
import { misfitOfCall } from "../../../lib/query/symbols/arguments.ts";
import { opennessOf } from "../../../lib/query/symbols/members.ts";
import { usesIn } from "../../support/symbols.ts";

// A line that ends in `!KIND` holds a call that does not fit. Every other call must fit.
const SOURCES = {
  "a.ts": `function f(a: number, b = 1, ...c: number[]) {}
    function g(a: string): void; function g(a: string, b: string): void; function g(...all: any[]) {}
    class A { constructor(private x: number, y?: number) {} m(this: A, done: void) {} }
    class B extends A {}
    const h: (a: number) => void = () => {};
    f(1); f(1, 2, 3, 4); f(...[1]); g("a"); new B(1).m(); h(1);
    f(); // !missing a
    new B(1, 2, 3); // !extra
    new A(1)?.m(1, 2); // !extra`,
  "a.js": `function f(a) {} function g() { return arguments; }
    g(1, 2);
    f(); // !missing a tolerated`,
  "a.py": `def f(a, /, b, c=1, *, d, e=2): pass
def g(*args, **kwargs): pass
@click.command()
def h(a): pass
class A:
    def __init__(self, x): pass
    def m(self, y): pass
    @classmethod
    def c(cls, y): pass
class B(A):
    def __init__(self): A.__init__(self, 1); super().__init__(x=1)
f(1, b=2, d=3); f(*a, **k); g(1, z=2); h(); A(1).m(2); A.m(a, 1); A.c(1); B()
f(1, 2) # !missing d
f(a=1, b=2, d=3) # !unknown-keyword a
f(1, 2, 3, 4, d=1) # !extra
A() # !missing x`,
  "a.rb": `class A
      def initialize(a, b = 1, *c, d:, e: 2, &block); end
      def options(hash); end
      def pass(...); end
      def size=(n); end
      def run
        options(a: 1, b: 2); options "a" => 1; pass(1, a: 2); self.size = 1; options(1, &:x)
        options # !missing hash
      end
    end
    A.new(1, 2, 3, d: 1)
    A.new(1) # !missing d
    A.new(1, d: 1, f: 2) # !unknown-keyword f`,
  "a.php": `<?php function f($a, $b = 1) {} function g() { func_get_args(); }
    class A { function __construct(private int $x) {} static function s(...$all) {} }
    f(1); f(b: 1, a: 2); f(...$all); f(...); g(1); A::s(1, 2); new A(x: 1);
    new A(); // !missing x
    f(1, 2, 3); // !extra tolerated
    f(1, c: 2); // !unknown-keyword c`,
  "a.go": `package a
    type T struct{}
    func (t T) M(a, b int, c ...int) {}
    func run(t T) { t.M(1, 2); t.M(1, 2, xs...); T.M(t, 1, 2)
      t.M(1) // !missing b
    }`,
  "A.java": `class A { void m() {} } record R(int a) { R() { this(1); } }
    class B extends A { void m(int a, String... b) {} void n(int a) {}
      void run() { m(); m(1); m(1, "a", "b"); new R(); new R(1);
        n(); // !missing a
        new R(1, 2); // !extra
    } }`,
  "A.cs": `static class E { public static void X(this A a, int b, int c = 1) {} }
    class A(int size) { void P(int a, params int[] rest) {}
      void Run(A a) { a.X(1); E.X(a, 1, 2); a.X(c: 1, b: 2); P(1, 2, 3); new A(1);
        a.X(); // !missing b
        a.X(1, d: 2); // !unknown-keyword d
        new A(); // !missing size
    } }`,
  "src/lib.rs": `struct A; impl A { fn m(&self, a: u8) {} fn new(a: u8) -> A { A } }
    fn run(a: A) { a.m(1); A::m(&a, 1); A::new(1);
      a.m(); // !missing a
      A::new(1, 2); // !extra
    }`,
};

test.each(Object.entries(SOURCES))("the calls that do not fit in %s", async (path, source) => {
  const uses = await usesIn({ [path]: source, "go.mod": "module a\n", "Cargo.toml": '[package]\nname = "a"\n' });
  const file = uses.resolver.file(path);
  const found = uses.resolver.body(file).references.flatMap((reference) =>
    uses.by({ file, reference }).flatMap((usage) => {
      const misfit = usage.certainty === "certain" && misfitOfCall(uses.resolver, usage, usage.target);
      return misfit
        ? [reference.line, misfit.kind, ...misfit.names, misfit.tolerated ? "tolerated" : ""].join(" ").trim()
        : [];
    }),
  );
  const marked = source
    .split("\n")
    .flatMap((line, at) => (/ !(.*)/.test(line) ? `${at + 1} ${line.split(" !")[1]}` : []));
  expect(found).toEqual(marked);
});

test.each([
  ["a.rb", "class Base\n def method_missing(n) = 1\nend\nclass A < Base; end", "dynamic"],
  ["a.rb", "class A < ActiveRecord::Base; end", "library"],
  ["a.rb", "class Base; end\nclass A < Base; end", undefined],
  ["a.py", "class A:\n  def __getattr__(self, name): pass", "dynamic"],
  ["a.php", "<?php class A { function __call($name, $all) {} }", "dynamic"],
  ["a.ts", "interface A { [key: string]: number }", "dynamic"],
  ["A.java", "class A extends Thread {}", "library"],
])("whether a class in %s may have members that it does not declare: %p", async (path, source, openness) => {
  const { resolver } = await usesIn({ [path]: source });
  expect(opennessOf(resolver, resolver.named("A")[0])).toBe(openness);
});
