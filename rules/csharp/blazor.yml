library: Blazor
packages: [Microsoft.AspNetCore.Components, Microsoft.JSInterop]

sources:
  # The lowering makes these calls of what a route, a query or a form fills.
  - { call: ["SupplyParameterFrom{Query,Form}"] }
  - { call: Parameter, oneStep: true }
  - { call: bind, safeFor: [open-redirect] }

sinks:
  - weakness: xss
    call: [MarkupString]
    operand: 0
    remedy: Write the value without `MarkupString`. If it must be HTML, sanitize it first.
  - { weakness: xss, call: "*.AddMarkupContent", operand: 1 }
  - { weakness: xss, call: "*.Invoke{,Void}Async", when: [{ on: 0, is: eval }], operand: 1 }
  - { weakness: open-redirect, call: "NavigationManager.NavigateTo", operand: 0 }

models:
  - { call: "NavigationManager.GetUriWithQueryParameter{,s}", sanitizes: all }

examples:
  Tight.razor: |
    @page "/tight/{Name}"
    @code{
      [Parameter] public string Name { get; set; }
      protected override void OnInitialized() => Process.Start(Name); // ! command-injection
    }
  Find.razor: |
    @page "/find/{Name}"
    @inject NavigationManager Navigation
    <p>@Name @((MarkupString)Title)</p> // ok
    @((MarkupString)Name) // ! xss
    <input @bind="program" /> <button @onclick="Run">Run</button>
    @code {
      [Parameter] public string Name { get; set; }
      [Parameter] public string Title { get; set; }
      [SupplyParameterFromQuery] public string Next { get; set; }
      string program;
      void Run() => Process.Start(program); // ! command-injection
      void Leave() => Navigation.NavigateTo(Next); // ! open-redirect
    }
