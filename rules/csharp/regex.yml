library: Regular expressions
packages: [System.Text.RegularExpressions]

remedies:
  regex-injection: Pass the value through `Regex.Escape`, and give the match a timeout.

sinks:
  - { weakness: regex-injection, call: Regex, operand: 0|pattern }
  # On an instance, the second argument is no pattern.
  - weakness: regex-injection
    call: Regex.{IsMatch,Match,Matches,EnumerateMatches,Replace,Split}
    when: [{ on: this, written: /^Regex$/ }]
    operand: 1|pattern

models:
  - { call: Regex.Escape, sanitizes: [regex-injection] }
  - { call: Regex.Replace, when: [{ on: 2, not: true }], carries: 0|1 }

examples:
  SearchController.cs: |
    public class SearchController : Controller {
      static readonly Regex Plain = new(@"^[a-z]+$");
      public void Find(string text, string name) {
        Regex.IsMatch("some", text); // ! regex-injection
        Regex.EnumerateMatches("some", name); // ! regex-injection
        new Regex(Regex.Escape(text)); // ok
        Plain.Replace("some", text); // ok
        if (Plain.IsMatch(text) && Regex.IsMatch(name, "^[0-9]+$")) Process.Start(text + name); // ok
      }
      public void Clean(string text) => Process.Start(Regex.Replace(text, "[^a-z]", "")); // ok
    }
