import { expect, test } from 'vitest';
import { withTree } from '../../../../src/code/syntax/parse';
import { facts } from '../../../../src/languages/csharp/facts';
import { LANGUAGES } from '../../../../src/languages/registry';
import { graphOf } from './graph-of';

test('a file depends on the types that it uses, among the projects that its own references', async () => {
  const { targetsOf, unresolved } = await graphOf({
    'Web/Web.csproj':
      '<Project><ItemGroup><ProjectReference Include="..\\Core\\Core.csproj" /><Using Include="Shop.Clocks" /></ItemGroup></Project>',
    'Web/Usings.cs': 'global using Shop.Pets;',
    'Web/Home.cs': `using Shop.Orders; using Serilog; using Till = Shop.Tills.Register;
      namespace Shop.Web;
      [Staff] class Home(Pet pet, Clock clock) { // Invoice
        string Invoice { get; set; } = "Invoice";
        void Show(Order order) => Layout.Draw(order.Total(), new Shop.Tills.Drawer());
      }`,
    'Web/Layout.cs': 'namespace Shop.Web { class Layout {} }',
    'Web/Staff.cs': 'namespace Shop; class StaffAttribute : Attribute {}',
    'Web/Parts/_Imports.razor': '@using Shop.Orders\n',
    'Web/Parts/Cart.razor': '<Line />\n@code {\n  Invoice invoice;\n}\n',
    'Web/Parts/Line.razor': '<p>A Pet</p>\n',
    'Core/Core.csproj': '<Project />',
    'Core/Pet.cs': 'namespace Shop.Pets; record Pet(Layout Unseen);',
    'Core/Clock.cs': 'namespace Shop.Clocks; interface Clock {}',
    'Core/Order.cs': 'namespace Shop.Orders; class Order {}',
    'Core/Invoice.cs': 'namespace Shop.Orders; class Invoice {}',
    'Core/Sums.cs': 'namespace Shop.Orders; static class Sums { static int Total(this Order order) => 1; }',
    'Core/Register.cs': 'namespace Shop.Tills; class Register {}',
    'Core/Drawer.cs': 'namespace Shop.Tills; class Drawer {}',
    'Other/Other.csproj': '<Project />',
    'Other/Order.cs': 'namespace Shop.Web; class Order {}',
  });
  expect(targetsOf('Web/Home.cs').sort()).toEqual([
    ...['Clock', 'Drawer', 'Order', 'Pet', 'Register', 'Sums'].map((name) => `Core/${name}.cs`),
    'Web/Layout.cs',
    'Web/Staff.cs',
  ]);
  expect(targetsOf('Web/Parts/Cart.razor').sort()).toEqual(['Core/Invoice.cs', 'Web/Parts/Line.razor']);
  expect(['Core/Pet.cs', 'Web/Usings.cs', 'Web/Parts/Line.razor'].flatMap(targetsOf)).toEqual([]);
  expect(unresolved).toEqual([]);
});

test('types, methods and properties with code are symbols', async () => {
  const code = `public record Pet(string Name) {
    public int Age { get; set; }
    protected string Title => Name ?? "";
    void Feed() { if (Age > 1) Bowl?.Fill<Meat>(); }
  }`;
  const { symbols, calls } = await withTree(LANGUAGES, 'Pet.cs', code, (parsed) => ({
    symbols: facts.symbols!(parsed).map(({ name, visibility, complexity }) => [name, visibility, complexity]),
    calls: facts.calls!(parsed),
  }));
  expect(symbols).toEqual([
    ['Pet', 'public', 0],
    ['Title', 'protected', 2],
    ['Feed', 'private', 2],
  ]);
  expect(calls).toMatchObject([{ name: 'Fill', receiver: 'Bowl' }]);
});
