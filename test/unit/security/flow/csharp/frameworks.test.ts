import { expect, test } from 'vitest';
import { settingsSchema } from '../../../../../src/config/settings';
import { projectWith } from '../../../../support/executor';
import { expectFindings, expectFlows } from '../../../../support/flows';

test('a model, its nested parts and an upload are input, and their numbers are not', () =>
  expectFlows({
    'OrdersController.cs': `
      public class Order { public int Id { get; set; } public List<Line> Lines { get; set; } public Kind Kind { get; set; }
        [RegularExpression("[a-z]+")] public string Code { get; set; } }
      public class Line { public string Name { get; set; } public decimal? Price { get; set; } }
      public enum Kind { Small, Large }
      [ApiController] public class OrdersController : ControllerBase {
        readonly SqlConnection _connection; readonly IWebHostEnvironment _host;
        [HttpPost] public async Task<IActionResult> Add([FromBody] Order order, IFormFile file, List<int> ids) {
          new SqlCommand($"select {order.Id} {order.Kind} {order.Code} {order.Lines[0].Price} {string.Join(",", ids)}");
          foreach (var line in order.Lines) await _connection.ExecuteAsync("insert " + line.Name); // ! sql-injection
          using var stream = new FileStream(Path.Combine(_host.ContentRootPath, file.FileName), FileMode.Create); // ! path-traversal
          using var reader = new StreamReader(file.OpenReadStream());
          var line = JsonSerializer.Deserialize<Line>(await reader.ReadToEndAsync());
          new SqlCommand("select " + line.Price);
          SqlCommand command = new("select " + line.Name); // ! sql-injection
          return new ContentResult { ContentType = "text/html", Content = line.Name }; // ! xss
        }
        public IActionResult Rows(string name) {
          var command = _connection.CreateCommand();
          command.Parameters.Add(new SqlParameter("@name", name));
          using var rows = command.ExecuteReader();
          return Redirect(rows.GetString(0));
        }
      }`,
  }));

test('MVC 5 sends a text as HTML, and a page may lead to its request in several ways', () =>
  expectFlows({
    'HomeController.cs': `using System.Web.Mvc;
      public class HomeController : Controller {
        public ActionResult Hello(string name) => Content("Hello " + name); // ! xss
        public ActionResult Text(string name) => Content(name, "text/plain");
        public ActionResult Get(string name) => File(Server.MapPath("~/files/" + name), "text/plain"); // ! path-traversal
        public ActionResult Form(FormCollection form) => this.Redirect(form["next"]); // ! open-redirect
      }`,
    'Shown.cs': `public class Shown : System.Web.UI.Page {
        protected System.Web.UI.WebControls.Label label;
        protected TextBox box;
        void A() { this.label.Text = this.Request.Form.Get("a"); } // ! xss
        void B() { Page.Response.Write(HttpContext.Current.Request.Cookies["a"].Value); } // ! xss
        void C() { Session["name"] = box.Text; }
        void D() { Response.Redirect((string)Session["name"]); } // ! open-redirect
        void E() { Response.Write(Request.QueryString.Count + Request.HttpMethod); }
      }
      public class Player : MonoBehaviour {}
      public class PlayerController : MonoBehaviour { public void Load(string name) => File.Delete(name); }`,
  }));

test('patterns and checks of addresses', () =>
  expectFindings({
    'Checks.cs': `class Checks {
      bool IsName(string text) => Regex.IsMatch(text, @"^(\\w+\\s?)+$"); // ! regex-backtracking:medium
      bool IsWord(string text) => new Regex(@"^\\w+$").IsMatch(text);
    }`,
  }));

test('a flaw is found as it is typed, also through a class that was not used before', async () => {
  const start = 'public class AppController : Controller {\n  public void Run(string name) {\n';
  const project = await projectWith({
    'AppController.cs': `${start}  }\n}\n`,
    'Shell.cs': 'static class Shell { public static void Launch(this string name) => Process.Start(name); }',
  });
  const check = (whileTyping: boolean, buffers = new Map<string, string>()) =>
    project.executor().checkFiles({
      root: project.root,
      settings: settingsSchema.parse({}),
      trusted: false,
      files: ['AppController.cs'],
      buffers,
      whileTyping,
    });
  expect((await check(false)).findings).toEqual([]);
  const typed = new Map([['AppController.cs', `${start}    name.Launch();\n  }\n}\n`]]);
  expect((await check(true, typed)).findings).toMatchObject([
    { ruleId: 'command-injection', file: 'Shell.cs' },
  ]);
});
