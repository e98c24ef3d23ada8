// Uses that name no symbol in the usual way, in each language. `wrongMarks` describes the marks.
import { expect, test } from "bun:test";
import { asking, wrongMarks } from "../../support/symbols.ts";

const PHP = {
  "a.php": `<?php namespace Mill;
    const LIMIT = 1;
    trait Dusty { function sweep() {} }
    trait Damp { function sweep() {} function mop() {} }
    class Floor { function __construct() {}
      use Dusty, Damp { Damp::sweep insteadof Dusty; Dusty::sweep as brush; mop as protected wipe; }
      function morning() { $this->sweep(); } // => Damp.sweep, !Dusty.sweep
      function evening() { $this->brush(); } // => Dusty.sweep, !Damp.sweep
      function night() { $this->wipe(); } // => Damp.mop
      function __invoke() {}
      function offsetGet($at) {}
      static function make() { return new static; }
      function turn() { return $this; }
    }
    class Wall { function turn() {} }
    class Proxy { function __call($name, $all) {} }
    /** @property Wall $side */
    class Room {
      /** @var Wall[] */
      private array $walls;
      /** @param Floor $one
        * @return list<Wall> */
      function lay($one) { $one->turn(); } // => Floor.turn, !Wall.turn
      /** @return object{left: Wall, size: int} */
      function pair(): object {}
      function all(Floor $floor, Proxy $proxy, $thing) {
        foreach ($this->walls as $each) $each->turn(); // => Wall.turn, !Floor.turn
        $this->lay(1)[0]->turn(); // => Wall.turn, !Floor.turn
        $this->side->turn(); // => Wall.turn, !Floor.turn
        /** @var Wall $found */
        $found = find();
        $found->turn(); // => Wall.turn, !Floor.turn
        Floor::make()->turn()->morning(); // => Floor.morning
        (void) $floor->night(); // => Floor.night
        $floor(); $floor[1]; $most = LIMIT; // => Floor.__invoke, Floor.offsetGet, LIMIT
        $odd = new class extends Floor { function shine() {} }; // => Floor.__construct
        $odd->shine(); $odd->evening(); // => shine, Floor.evening
        $proxy->turn(); // => Wall.turn ?
        $this->pair()->left->turn(); // => Wall.turn, !Floor.turn
        $thing->turn; // => !Wall.turn
      }
    }`,
};

const ELOQUENT = {
  "database/migrations/1.php": `<?php return new class extends Migration { function up() {
    Schema::create('users', function (Blueprint $table) { $table->string('email')->unique(); }); } };`,
  "database/factories/UserFactory.php":
    "<?php namespace Database\\Factories; class UserFactory extends Factory { function admin(): static {} }",
  "app/Models/User.php": `<?php namespace App\\Models;
    class User extends Model {
      function posts(): HasMany { return $this->hasMany(Post::class)->latest(); }
      function scopeActive(Builder $query) { $query->paid(); } // => User.scopePaid
      #[Scope] protected function recent($query) {}
      function scopePaid($query) {}
      function getFullNameAttribute() {}
      protected function homeTown(): Attribute {}
      function touchUp() {}
    }
    class Post extends Model {
      function author() { return $this->belongsTo(User::class); }
      function touchUp() {}
    }
    class Clock { function tick() {} }
    class Time extends Facade { static function getFacadeAccessor() { return Clock::class; } }`,
  "app/use.php": `<?php use App\\Models\\{User, Post, Time};
    $one = User::where('email', 1)->active()->recent()->first(); // => User.scopeActive, User.recent, User.email
    $one->touchUp(); // => User.touchUp, !Post.touchUp
    echo $one->email, $one->full_name, $one->home_town; // => User.email, User.getFullNameAttribute, User.homeTown
    $one->posts->each(fn ($each) => $each->touchUp()); // => User.posts, Post.touchUp, !User.touchUp
    $one->posts()->create()->author->touchUp(); // => Post.author, User.touchUp, !Post.touchUp
    User::factory()->state([])->admin()->create()->touchUp(); // => UserFactory.admin, User.touchUp, !Post.touchUp
    Time::tick(); // => Clock.tick`,
};

const JAVA = {
  "A.java": `import lombok.*;
    enum Deck { LOWER(1), UPPER(2); Deck(int level) {} }
    interface Moored { void tie(); }
    class Hull { Hull() {} public void tie() {} }
    class Boat extends Hull implements Moored {
      Boat(String name) {} // => Hull.Hull
      Boat() { this("a"); } // => Boat.Boat
    }
    class Kite { public void tie() {} }
    @interface Rated { int stars(); }
    record Trip(Boat boat) { Trip {} }
    @Data @Builder class Fare { private Boat boat; private boolean paid; }
    interface Boats extends JpaRepository<Boat, Long> {}
    class Quay {
      @Rated(stars = 1) // => Rated.stars
      void all(Deck deck, Moored any, Fare fare, Boats boats, List<String> names) {
        names.stream().map(Boat::new); // => Boat.Boat
        switch (deck) { case UPPER -> {} } // => Deck.UPPER
        class Rope { void coil() {} }
        new Rope().coil(); // => coil
        var odd = new Moored() { public void tie() { knot(); } void knot() {} }; // => knot
        any.tie(); // => Hull.tie ?, !Kite.tie, all.(anonymous).tie ?
        new Trip(null).boat().tie(); // => Trip.Trip, Hull.tie, !Kite.tie
        fare.getBoat().tie(); // => Fare.boat, Fare.getBoat, Hull.tie, !Kite.tie
        fare.setPaid(fare.isPaid()); // => Fare.paid
        Fare.builder().paid(true).build().getBoat(); // => Fare.paid, Fare.boat
        boats.findById(1).orElseThrow().tie(); // => Hull.tie, !Kite.tie
        verify(new Kite()).tie(); // => Kite.tie, !Hull.tie
      }
    }`,
};

const CSHARP = {
  "A.cs": `namespace Apiary;
    public interface IScale { int Weigh(); }
    public class Scale { public int Weigh() => 1; }
    public class Hive { public Hive(int frames) {} public Hive Next { get; set; } public int Size { get; set; } }
    public partial class Nucleus(Scale scale) : Hive(5) {} // => Hive.Hive
    public static class Strings { public static string Tidy(this string text) => text; }
    public class Comb {
      public Scale this[int cell] => null;
      public static Comb operator +(Comb left, Comb right) => left;
      public static bool operator ==(Comb left, Comb right) => true;
      public static void Each(Action<Scale> visit, Hive hive) {}
    }`,
  "B.cs": `namespace Apiary;
    public partial class Nucleus {
      int Weight() => scale.Weigh(); // => Scale.Weigh
      Hive Split() => new(1); // => Hive.Hive
      void All(Comb comb, IScale any, Mock<IScale> mock, Hive hive, List<Hive> hives) {
        comb[1].Weigh(); // => Comb.this[], Scale.Weigh
        var both = comb + comb; // => Comb.operator +
        any.Weigh(); // => !Scale.Weigh
        mock.Setup(each => each.Weigh()); // => IScale.Weigh, !Scale.Weigh
        hive.Next = new(2) { Size = 1 }; // => Hive.Hive, Hive.Size
        Comb.Each(one => one.Weigh(), new(3)); // => Hive.Hive, Scale.Weigh
        hives.Add(new(4)); // => Hive.Hive
        if (hive is { Size: 1 }) {} // => Hive.Size
        Rope(); void Rope() {} // => Rope
        Vendor.Strings.Tidy("a"); // => !Strings.Tidy
        "a".Tidy(); // => Strings.Tidy
      }
    }`,
};

const RUST = {
  "Cargo.toml": '[package]\nname = "tides"\n',
  "src/moon.rs": "pub fn phase() {}",
  "src/main.rs": `const HIGH: u32 = 7;
macro_rules! charted { ($($item:item)*) => { $($item)* }; }
charted! { mod moon; fn datum() {} } // => charted
cfg_if::cfg_if! { if #[cfg(unix)] { fn sound() {} } else { fn echo() {} } }
lazy_static! { static ref TABLE: Tide = Tide { height: 1 }; }
bitflags! { pub struct Flags: u8 { const A = 1; } }
struct Tide { height: u32 }
impl Add for Tide { fn add(self, other: Tide) {} }
trait Shorten { fn shorten(&self); fn halve(&self) {} }
impl Shorten for str { fn shorten(&self) {} }
fn main(name: &str, tide: Tide) {
  println!("up to {HIGH}"); // => HIGH
  println!("{{HIGH}}"); // => !HIGH
  moon::phase(); datum(); sound(); echo(); // => phase, datum, sound, echo
  name.shorten(); name.halve(); // => str.shorten ?, Shorten.halve ?
  let Tide { height } = TABLE; // => Tide.height, TABLE
  tide + tide; // => Tide.add
  fn inner() {}
  inner(); // => inner
}`,
};

const TYPESCRIPT = {
  "schema.prisma": `model User {\n  email String @default("hunter2")\n  posts Post[]\n  role Role\n}
    model Post {\n  title String\n  email String\n}\nenum Role {\n  ADMIN\n}`,
  "a.ts": `import { type Post, Role } from "@prisma/client";
    enum Tide { High, Low }
    Tide.High; // => Tide.High, !Tide.Low
    const user = await prisma.user.findUnique({ where: { email } }); // => User, User.email, !Post.email
    await db.user.findMany({ include: { posts: { select: { title: true } } } }); // => User.posts, Post.title
    user.posts.map((post) => post.email); // => Post.email, !User.email
    const show = (post: Post) => [post.title, Role.ADMIN]; // => Post.title, Role.ADMIN`,
};

test.each(Object.entries({ PHP, ELOQUENT, JAVA, CSHARP, RUST, TYPESCRIPT }))("%s", async (_, files) => {
  expect(await wrongMarks(files)).toEqual([]);
});

test("an outline has operators and indexers, and no generated member", async () => {
  const ask = await asking({ ...CSHARP, ...JAVA, ...TYPESCRIPT });
  expect((await ask("outline", "A.cs")).lines).toMatch(/this\[int cell\].*operator \+\(.*operator ==\(/s);
  expect((await ask("outline", "A.java")).lines).not.toContain("getBoat");
  expect((await ask("outline", "schema.prisma")).lines).not.toContain("hunter2");
});
