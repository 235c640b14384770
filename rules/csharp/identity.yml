library: ASP.NET Core Identity and IdentityServer
packages: [Microsoft.AspNetCore.Identity, Duende.IdentityServer, IdentityServer4]

models:
  # There is a context only for the address of an authorization request of this server.
  - {
      call: "*.{GetAuthorizationContextAsync,IsValidReturnUrl}",
      validates: { operand: 0, for: [open-redirect, xss] },
    }
  - {
      call:
        [
          "*.{GetLogoutContext,GetErrorContext}Async",
          "*.Generate{EmailConfirmation,PasswordReset}TokenAsync",
        ],
      sanitizes: all,
    }

examples:
  AccountController.cs: |
    public class AccountController(IIdentityServerInteractionService interaction) : Controller {
      public async Task<IActionResult> Leave(string to) {
        var context = await interaction.GetAuthorizationContextAsync(to);
        if (context != null) return Redirect(to); // ok
        return Redirect(to); // ! open-redirect
      }
    }
