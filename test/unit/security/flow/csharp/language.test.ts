import { test } from 'vitest';
import { expectFlows } from '../../../../support/flows';

/** `RUN(…)` is a sink. A line that ends in `!` must be reported, and no other. */
function marked(code: string) {
  return code.replaceAll('RUN(', 'Process.Start(').replace(/ !$/gm, ' // ! command-injection');
}

/** Each paragraph of `actions` is an action of its own, whose parameter `x` is input. */
function controller(actions: string, others = '') {
  const methods = actions
    .split('\n\n')
    .map((body, at) => `public async Task A${at}(string x, bool flag) {\n${body}\n}`);
  return {
    'AppController.cs': marked(
      `public class AppController : Controller {\n${methods.join('\n')}\n}\n${others}`,
    ),
  };
}

const IN_ONE_FILE: Record<string, [actions: string, others?: string]> = {
  texts: [
    `RUN($"a {x,3:N} b"); !
    RUN($@"a ""{x}"" b"); !
    RUN($$"""a {{x}} {b}"""); !
    RUN($"{{x}}" + @"x" + """x""" + nameof(x) + x.Length + string.Empty);
    RUN(string.Format("{1}", x, "a"));
    RUN(string.Format("{0}", x, "a")); !
    RUN(x.Trim().ToLower()[1..^1]); !
    RUN(string.Join(" ", x.Split(','))); !
    RUN(string.Concat("a", x)); !
    RUN(x?.Substring(1) ?? "a"); !
    RUN((string)(object)x! as string); !

    var text = new StringBuilder("a");
    RUN(text.ToString());
    text.Append("b").Append(x);
    RUN(text.ToString()); !

    var text = new StringBuilder();
    text.AppendFormat("{0}", x);
    RUN(text.ToString()); !`,
  ],
  statements: [
    `var y = x; y = "a"; RUN(y);
    y += x; RUN(y); !

    string y = null; y ??= x; RUN(y); !

    var y = "a";
    if (7 * 6 - 2 > 50) y = x;
    RUN(y);
    for (var i = 0; i < 3; i++) { if (flag) continue; y = x; }
    RUN(y); !

    var y = x;
    do { y = "a"; } while (flag);
    RUN(y);
    while (true) { y = x; break; }
    RUN(y); !

    var y = "a";
    switch ('B') { case 'A': y = x; break; case 'B': case 'C': y = "b"; break; default: y = x; break; }
    RUN(y);
    switch (x) { case "ls": RUN(x); break; default: y = x; break; }
    RUN(y); !

    try { throw new Exception(x); } catch (IOException) { } catch (Exception e) when (flag) {
      RUN(e.Message); !
    } finally { RUN("a"); }

    using (var reader = new StringReader(x)) lock (this) checked {
      RUN(reader.ReadToEnd()); !
    }
    again: RUN(x); !
    if (flag) goto again;

    var y = flag ? "a" : throw new Exception(x);
    RUN(y);

    #region Choice
    #if WINDOWS
    var y = x;
    #else
    var y = "a";
    #endif
    #endregion
    RUN(y); !
    #if DEBUG
    RUN(x);
    #endif`,
  ],
  'guards and patterns': [
    `if (x is "ls" or "ps") RUN(x);
    if (x is not ("ls" or "ps")) return;
    RUN(x);

    if (x is string { Length: > 2 } y) RUN(y); !
    if (x is { } z && z != null) RUN(z); !
    if (x is String) RUN(x); !

    RUN(x switch { "a" => "ls", "b" => x, _ => "ps" });
    RUN(x switch { "a" => "ls", var other when flag => other, _ => "ps" }); !

    object pet = new Pet(x, "cat");
    if (pet is Pet { Name: var name, Kind: var kind }) {
      RUN(kind);
      RUN(name); !
    }
    switch (pet) {
      case Toy toy: RUN(x); break;
      case Pet(var first, _) when flag: RUN(first); break; !
    }

    if (new[] { "a", x } is [var first, var second]) {
      RUN(first);
      RUN(second); !
    }

    string[] allowed = ["ls", "ps"];
    if (allowed.Contains(x)) RUN(x);
    if (x.Equals("ls", StringComparison.OrdinalIgnoreCase) || string.Equals(x, "ps")) RUN(x);
    if (!string.IsNullOrEmpty(x)) RUN(x); !

    if (!int.TryParse(x, out var id)) return;
    RUN(x + id);

    RUN(Enum.Parse<Kind>(x).ToString() + Guid.Parse(x) + Convert.ToInt32(x));`,
    'record Pet(string Name, string Kind); class Toy {} enum Kind { Cat }',
  ],
  collections: [
    `var list = new List<string> { "a", x };
    RUN(list[0] + list.First());
    RUN(list[^1]); !
    list.RemoveAt(1);
    RUN(list[0]);
    list.AddRange([x]);
    foreach (var item in list) RUN(item); !

    var map = new Dictionary<string, string> { ["a"] = "b", ["c"] = x };
    map.Add("d", "e");
    RUN(map["a"] + map["d"]);
    RUN(map["c"]); !
    if (map.TryGetValue("c", out var found)) RUN(found); !
    foreach (var pair in map) { RUN(pair.Key);
      RUN(pair.Value); } !
    foreach (var (key, value) in map) { RUN(key);
      RUN(value); } !
    foreach (var value in map.Values) RUN(value); !

    Dictionary<string, string> programs = new() { { "a", "ls" } };
    if (programs.TryGetValue(x, out var program)) RUN(program);
    if (programs.ContainsKey(x)) RUN(x);

    var queue = new Queue<string>(); queue.Enqueue("a"); queue.Enqueue(x);
    RUN(queue.Dequeue());
    RUN(queue.Dequeue()); !
    var stack = new Stack<string>(); stack.Push(x); stack.Push("a");
    RUN(stack.Pop());
    RUN(stack.Pop()); !
    var set = new HashSet<string> { x };
    RUN(set.Single()); !

    var array = new string[2]; array[0] = "a"; array[1] = x;
    RUN(array[0]);
    RUN(array[1]); !
    List<string> all = [.. array, "b"];
    RUN(all[1]); !
    List<string> none = [];
    none.Add(x);
    RUN(none[0]); !`,
  ],
  LINQ: [
    `var pets = new[] { new { Name = x, Kind = "cat" } };
    RUN(pets.Where(pet => pet.Name == x).Select(pet => pet.Kind).First());
    RUN(pets.OrderBy(pet => pet.Kind).Select(pet => pet.Name).ToList()[0]); !
    RUN((from pet in pets where pet.Name != "" select pet.Kind).First());
    RUN((from pet in pets let name = pet.Name orderby name select name into one select one).First()); !
    pets.ToList().ForEach(pet => RUN(pet.Name)); !
    RUN(x.Split(',').Aggregate((a, b) => a + b)); !
    RUN(x.Split(',').GroupBy(part => part).First().Key); !
    RUN(x.Split(',').Select(int.Parse).First().ToString());`,
  ],
  'tuples, records and initialisers': [
    `var (a, b) = ("a", x);
    RUN(a);
    (a, b) = (b, a);
    RUN(a); !
    var both = Pets.Split(x);
    RUN(both.Kind + both.Item2);
    RUN(both.Name); !

    var pet = new Pet("a", "b") with { Name = x };
    var (name, kind) = pet;
    RUN(kind + pet.Kind);
    RUN(name); !

    Box box = new() { Safe = "a", Inner = new Box { Safe = x }, Items = { x } };
    RUN(box.Safe);
    RUN(box.Inner.Safe); !
    RUN(box.Items[0]); !`,
    `record Pet(string Name, string Kind);
    class Box { public string Safe { get; set; } public Box Inner; public List<string> Items { get; } = new(); }
    static class Pets { public static (string Name, string Kind) Split(string name) => (name, "cat"); }`,
  ],
  'properties, indexers and constructors': [
    `var pet = new Pet { Name = x };
    RUN(pet.Name); !
    RUN(pet.Title); !
    pet.Note = x;
    RUN(pet.Note); !
    pet.Id = x;
    RUN(pet.Id + pet.Fixed);

    var shelf = new Shelf(); shelf[0] = x;
    RUN(shelf[1]); !

    RUN(new Cat(x).Sound() + new Cat("a", x).Name);
    RUN(new Cat(x).Name); !
    RUN(new Kitten(x).Name); !
    RUN(new Kitten(x).Loud); !
    RUN((new Word("a") + new Word(x)).Text); !`,
    `class Pet {
      string name, id;
      public string Name { get { return name; } set { name = value; } }
      public string Id { get => id; set => id = int.Parse(value).ToString(); }
      public string Title => "The " + Name;
      public string Fixed => "a";
      public string Note { get; set => field = value.Trim(); }
    }
    class Shelf { string last; public string this[int at] { get => last; set => last = value; } }
    class Cat {
      public string Name { get; }
      public Cat(string name) : this(name, "a") {}
      public Cat(string name, string other) { Name = name; }
      public string Sound() => "a";
    }
    class Kitten(string name) : Cat(name) { public string Loud { get; } = name.ToUpper(); }
    record struct Word(string Text) { public static Word operator +(Word a, Word b) => new(a.Text + b.Text); }`,
  ],
  'out, ref, defaults, names and overloads': [
    `Calls.Fill(x, out var same, out var other);
    RUN(other);
    RUN(same); !

    var y = x; Calls.Clear(ref y); RUN(y);
    var z = "a"; Calls.Swap(ref z, ref x);
    RUN(x);
    RUN(z); !

    var y = "a"; Calls.Keep(y, x); RUN(y);
    RUN(Calls.Pick(x));
    RUN(Calls.Pick(second: x, first: "a")); !
    RUN(Calls.Last("a", "b", x)); !
    RUN(Calls.Over(x, 1));
    RUN(Calls.Over(x)); !`,
    `static class Calls {
      public static void Fill(string text, out string same, out string other) { same = text; other = "a"; }
      public static void Clear(ref string text) => text = "";
      public static void Swap<T>(ref T a, ref T b) { var held = a; a = b; b = held; }
      public static void Keep(string own, string text) { own = text; }
      public static string Pick(string first, string second = "b") => second;
      public static string Last(params string[] all) => all[all.Length - 1];
      public static string Over(string text) => text;
      public static string Over(string text, int count) => "a";
    }`,
  ],
  'functions, tasks and iterators': [
    `Func<string, string> same = text => text, other = delegate (string text) { return "a"; };
    RUN(other(x));
    RUN(same(x)); !
    RUN(same?.Invoke(x)); !
    RUN(Local()); !
    string Local() => x;

    var y = "a"; Action set = () => y = x;
    RUN(y);
    set();
    RUN(y); !

    RUN(await Work.Fixed(x).ConfigureAwait(false));
    RUN(await Work.Same(x)); !
    RUN(Work.Same(x).Result); !
    RUN(await Task.Run(() => x)); !
    await foreach (var item in Work.All(x)) RUN(item); !
    RUN(Work.Apply(Work.Drop, x));
    RUN(Work.Apply(text => text, x)); !`,
    `static class Work {
      public static Task<string> Same(string text) => Task.FromResult(text);
      public static async ValueTask<string> Fixed(string text) { await Task.Delay(1); return "a"; }
      public static async IAsyncEnumerable<string> All(string text) { yield return "a"; yield return text; yield break; }
      public static string Drop(string text) => "a";
      public static string Apply(Func<string, string> change, string text) => change(text);
    }`,
  ],
};

test.each(Object.entries(IN_ONE_FILE))('%s', (_name, [actions, others]) =>
  expectFlows(controller(actions, others)),
);

const ACROSS_FILES: Record<string, Record<string, string>> = {
  'namespaces, aliases and static usings': {
    'Web/AppController.cs': `using Shop.Safe; using Other = Shop.Open.Tools; using static Shop.Open.Words;
      namespace Shop.Web;
      public class AppController : BaseController {
        public void A(string x) {
          RUN(Tools.Pass(x));
          RUN(Other.Pass(x)); !
          RUN(Open.Tools.Pass(x)); !
          RUN(global::Shop.Safe.Tools.Pass(x) + Drop(x) + Everywhere.Drop(x));
          System.Diagnostics.RUN(Request.Query["a"]); !
        }
      }`,
    'Web/Bases.cs': 'namespace Shop.Web { public class BaseController : ControllerBase {} class Request {} }',
    'Safe/Any.cs': 'namespace Shop.Safe; class Tools { public static string Pass(string a) => "a"; }',
    'Open/Any.cs': `namespace Shop.Open { class Tools { public static string Pass(string a) => a; }
      class Words { public static string Drop(string a) => "a"; } }`,
    'Global.cs': 'namespace Shop.Global; class Everywhere { public static string Drop(string a) => "a"; }',
  },
  'interfaces, injected services and partial classes': {
    'AppController.cs': `public partial class AppController(IRunner runner) : Controller {
        public void A(string x) { runner.Run(x); runner.Show(x); Own(x); RUN(Drop(x)); }
      }`,
    'AppController.More.cs': `partial class AppController {
        void Own(string a) => RUN(a); !
        string Drop(string a) => "a";
      }`,
    'IRunner.cs':
      'interface IRunner { void Run(string a, CancellationToken token = default); void Show(string a); }',
    'Runner.cs': `class Runner : IRunner {
        public void Run(string a, CancellationToken token = default) => RUN(a); !
        void IRunner.Show(string a) => RUN("a");
      }
      class Unrelated { public void Run(string a, CancellationToken token) => RUN(a); }`,
  },
  'extension methods': {
    'AppController.cs': `public class AppController : Controller {
        public void A(string x) {
          RUN(x.Dropped());
          RUN("a".With(x)); !
          RUN(x.Blanked());
          x.Launch();
          RUN(x.Trim()); !
        }
        public void B() => RUN(Request.Caller()); !
      }`,
    'Extensions.cs': `static class Extensions {
        public static string Dropped(this string text) => "a";
        public static string With(this string text, string more) => text + more;
        public static string Trim(this Pet pet) => "a";
        public static void Launch(this string text) => RUN(text); !
        public static string Caller(this HttpRequest request) => request.Headers["X-Caller"];
        extension(string text) { public string Blanked() => "a"; }
      }
      class Pet {}`,
  },
  'top-level statements': {
    'Program.cs': `var app = WebApplication.Create(args);
      var folder = "bin/";
      app.MapGet("/a", async (HttpContext context) => RUN(folder + context.Request.Query["a"])); !
      app.MapGet("/b/{id}", (Guid id) => RUN(folder + id));
      app.MapGet("/c", Launch);
      app.Run();
      static void Launch(string name) => RUN(name); !
      public partial class Program;`,
  },
  'code and markup in a view': {
    'Views/Home/Index.cshtml': `@using System.Linq
      @{ var name = Context.Request.Query["a"]; var safe = "a"; }
      @* @Html.Raw(name) *@ me@name.com @@name @name@safe
      @if (name.Length > 2) {
        <p>It's @name {</p>
        RUN(name); !
      } else if (safe == "b") { <br> }
      else {
        @:Plain @RUN(name) !
      }
      @foreach (var part in name.Split(',')) { <text>@RUN(part)</text> } !
      <b>@name?.Length</b> @if (name.Length > 9) { <!-- It's long --> RUN(name); } !
      @switch (safe) { case "a": <b>@RUN(safe)</b> break; }
      @section Scripts {
        <script>var a = '@name';
        var b = @name; // ! xss
        </script>
      }
      <a href="@name">a</a> // ! xss
      <a href="/find?a=@(name + "a")">a</a>
      @RUN(Same(name)) !
      @functions {
        string Same(string text) { return text; }
      }`,
  },
};

test.each(Object.entries(ACROSS_FILES))('%s', (_name, files) =>
  expectFlows(Object.fromEntries(Object.entries(files).map(([path, code]) => [path, marked(code)]))),
);
