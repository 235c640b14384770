library: Web Forms
packages: [System.Web.UI, System.Web.Services]

names:
  CodeBehind: /\.(aspx|ascx|master)(\.cs)?$/i
  Registers: "*.Register{StartupScript,ClientScriptBlock}"
  ShowsHtml: "{Label,Literal,LiteralControl,HyperLink,LinkButton,TableCell,TableHeaderCell,CheckBox,RadioButton,*.Cells[]}.Text"

parameters:
  - { functionAnnotation: WebMethod }

sources:
  # A list's value is left out, as the page checks that it is one of those that it offered.
  - read:
      [
        "TextBox.Text",
        "{HiddenField,HtmlInput{Text,Hidden,Password},HtmlTextArea}.Value",
        "Login.{UserName,Password}",
      ]
    typedElsewhere: <CodeBehind>
  - read: ["FileUpload.{FileContent,FileBytes,PostedFile}", HtmlInputFile.PostedFile]
    typedElsewhere: <CodeBehind>
  # The control cuts the folders off.
  - { read: FileUpload.FileName, typedElsewhere: <CodeBehind>, safeFor: [path-traversal] }

sinks:
  - weakness: xss
    assign: [<ShowsHtml>, "*.InnerHtml"]
    remedy: Pass the value through `Server.HtmlEncode`, or give a `Literal` the mode `Encode`.
  - { weakness: xss, call: LiteralControl, operand: 0 }
  # The script follows its key: second for a page, third for its `ClientScript`, and fourth for `ScriptManager`.
  - { weakness: xss, call: <Registers>, when: [{ on: 2, not: true }], operand: 1 }
  - { weakness: xss, call: <Registers>, when: [{ on: 4, not: true }], operand: 2|script }
  - { weakness: xss, call: <Registers>, when: [{ on: 4 }], operand: 3 }
  - weakness: xss
    assign: "{HyperLink.NavigateUrl,HtmlAnchor.HRef}"
    when: [{ on: 0, matches: /^…/ }]
    unlessSafeFor: open-redirect
    severity: medium
    note: It starts an address, which may then be a `javascript:` one.
  - { weakness: stack-trace-exposure, assign: <ShowsHtml> }
  - weakness: xss
    call: <Template>.aspx.raw
    operand: 0
    fix: { title: Escape the value, replace: /^<%=/, with: "<%:" }
    remedy: "Write the value with `<%: … %>`, or `<%#: … %>` where it is bound."

examples:
  Find.aspx: |
    <%@ Page Language="C#" CodeBehind="Find.aspx.cs" Inherits="Shop.Find" %>
    <asp:TextBox ID="name" runat="server" /> <asp:Label ID="shown" runat="server" />
    <asp:Literal ID="escaped" Mode="Encode" runat="server" />
    <%= Request["a"] %> // ! xss
    <%: Request["a"] %> <%-- <%= Request["a"] %> --%> // ok
    <% if (IsPostBack) { %> <%= Greeting %> <% } %> // ! xss
  Find.aspx.cs: |
    namespace Shop;
    public partial class Find : System.Web.UI.Page {
      protected string Greeting;
      protected void Page_Load(object sender, EventArgs e) { Greeting = Request.QueryString["g"]; Show(); }
      void Show() {
        shown.Text = "Hello " + name.Text; // ! xss
        escaped.Text = name.Text; // ok
        Controls.Add(new LiteralControl("<br>"));
        Controls.Add(new Image { AlternateText = name.Text }); // ok
        name.Text = Request["name"]; // ok
        Page.RegisterStartupScript("key", Request["a"]); // ! xss
        ClientScript.RegisterClientScriptBlock(GetType(), "key", Request["b"], true); // ! xss
        ScriptManager.RegisterStartupScript(this, GetType(), "key", Request["c"], true); // ! xss
        ScriptManager.RegisterStartupScript(this, GetType(), Request["d"], "show()", true); // ok
      }
    }
  Inline.aspx: |
    <%@ Page Language="C#" %>
    <script runat="server">
      void Run(object sender, EventArgs e) { Process.Start(program.Text); } // ! command-injection
    </script>
    <asp:textbox id="program" runat="server" />
  Run.ashx: |
    <%@ WebHandler Language="C#" Class="Run" %>
    public class Run : IHttpHandler {
      public void ProcessRequest(HttpContext context) { context.Response.WriteFile(context.Request["f"]); } // ! path-traversal
    }
