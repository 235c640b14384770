import { test } from 'vitest';
import { expectFindings } from '../../../../support/flows';

test('a static property gets nothing from a property that has its class’s name', () =>
  expectFindings({
    'Site.cs': `public class Site {
      static Site main;
      public string Root { get; set; }
      public static Site Current { get { return main; } }
    }`,
    'Note.cs': `public class Note {
      public Site Site { get; set; }
      public void Open() { Process.Start(Site.Current.Root); }
      public void Run() { Process.Start(Site.Root); } // ! command-injection:high
    }`,
    'NotesController.cs': `public class NotesController : Controller {
      public void Post(Note note) { note.Open(); note.Run(); }
    }`,
  }));

test('a condition given as text is no part of the items that it selects', () =>
  expectFindings({
    'JobsController.cs': `public class JobsController : Controller {
      public void Get(string order) {
        foreach (var job in Store.Jobs().OrderBy(order)) Process.Start(job.Command);
      }
    }`,
  }));

test('data is in doubt where a computed key, or a large object deep in a shared list, hides its place', () => {
  const many = 'A B C D E F G H'
    .split(' ')
    .map((name) => `public string ${name} { get; set; }`)
    .join(' ');
  return expectFindings({
    'Kinds.cs': `public class Large { public string Text { get; set; } ${many} }
      public class Small { public string Text { get; set; } }`,
    'KeepController.cs': `public class KeepController : Controller {
      static List<Large> large = new List<Large>();
      static List<Small> small = new List<Small>();
      static List<List<Large>> deep = new List<List<Large>>();
      public void Keep(string text, int key) {
        deep.Add(new List<Large> { new Large { Text = text } });
        large.Add(new Large { Text = text });
        small.Add(new Small { Text = text });
        HttpContext.Items["text"] = text;
      }
      public void Use(int key) {
        Process.Start(deep[key][key].A); // ! command-injection:low
        Process.Start(large[key].A); // ok
        Process.Start(large[key].Text); // ! command-injection:medium
        Process.Start(small[key].Text); // ! command-injection:medium
        Process.Start((string)HttpContext.Items["text"]); // ! command-injection:high
        Process.Start((string)HttpContext.Items[Names.Of(key)]); // ! command-injection:low
      }
    }`,
  });
});
