library: Struts
packages: [org.apache.struts, org.apache.struts2, com.opensymphony.xwork2]

names:
  XWork: "{com.opensymphony.xwork2,org.apache.struts2}"
  Request: org.apache.struts2.ServletActionContext.getRequest()
  Response: org.apache.struts2.ServletActionContext.getResponse()

sources:
  - call: <XWork>.ActionContext*.getParameters

parameters:
  # The request's parameters are given to an action's setters.
  - base: <XWork>.{Action,ActionSupport}
    functionName: /^set[A-Z]/
    type: "?{String,List}"
  - base: org.apache.struts.{action.Action,actions.*Action}
    type: "?ActionForm"

sinks:
  - weakness: expression-injection
    call: <XWork>.{util.ValueStack,*.getValueStack()}.{findValue,findString,setValue}
    operand: 0
  - weakness: expression-injection
    call: <XWork>.util.TextParseUtil.translateVariables
    operand: 0|1

routing:
  # Its stacks of interceptors are not read.
  unreadGuards: [org.apache.struts2, com.opensymphony.xwork2]
  container: java
  routers:
    - { name: struts.Actions, shared: true, root: true }
  controllers:
    - { on: struts.Actions, mappedAs: struts }

examples:
  Search.java: |
    import com.opensymphony.xwork2.ActionSupport;
    public class Search extends ActionSupport {
      java.sql.Statement db;
      String name, table = "people";
      public void setName(String name) { this.name = name; }
      public String execute() throws Exception {
        db.execute("select " + name); // ! sql-injection
        db.execute("select * from " + table); // ok
        return SUCCESS;
      }
    }
  struts.xml: |
    <struts><package namespace="/notes"><action name="list" class="Notes" method="all"/></package></struts>
  Notes.java: |
    public class Notes {
      public String all() { return "success"; } // route ANY /notes/list.action unknown
    }
