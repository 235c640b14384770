library: ADO.NET and Dapper
packages:
  [System.Data, Microsoft.Data, MySql.Data, MySqlConnector, Npgsql, Oracle, Mono.Data, Dapper, NHibernate]

names:
  Provider: "{Sql,SqlCe,SQLite,Sqlite,MySql,Npgsql,Oracle,OleDb,Odbc,Fb,DB2,Entity}"
  Dapper: "{Query{,First,Single}{,OrDefault},Query{Multiple,Unbuffered},Execute{,Scalar,Reader}}{,Async}"
  Connection: ["*{Connection,connection}{,(),Async()}", "?{,_}{conn,con,cn,cnn}"]
  Statement: /^\s*(select|insert|update|delete|merge|with|exec(ute)?|call|create|alter|drop|declare)\s/i

remedies:
  sql-injection: Write `@name` in the place of the value, and bind it with `Parameters.AddWithValue`, or in Dapper with `new { name }`. Choose column names from a fixed list.

sinks:
  - {
      weakness: sql-injection,
      call: "<Provider>{Command,BatchCommand,DataAdapter}",
      operand: 0|cmdText|commandText|selectCommandText,
      shallow: true,
    }
  - {
      weakness: sql-injection,
      assign: ["*.CommandText", "SqlDataSource.{Select,Insert,Update,Delete}Command"],
    }
  - {
      weakness: sql-injection,
      call: ["<Connection>.<Dapper>", CommandDefinition, "{Db,Npgsql,MySql}DataSource.CreateCommand"],
      operand: 0|sql|commandText,
      shallow: true,
    }
  - {
      weakness: sql-injection,
      call: "*.<Dapper>",
      when: [{ on: 0|sql, matches: <Statement> }],
      operand: 0|sql,
      shallow: true,
    }
  # A connection or the type of the rows comes first.
  - {
      weakness: sql-injection,
      call:
        [
          "{MySql,Sql}Helper.Execute{NonQuery,Scalar,Reader,Dataset,DataRow}{,Async}",
          "{<Connection>,SqlMapper}.<Dapper>",
        ],
      when: [{ on: 1, matches: <Statement> }],
      operand: 1,
    }
  # After the name of a procedure come its values, which are bound.
  - {
      weakness: sql-injection,
      call: "SqlHelper.Execute{NonQuery,Scalar,Reader,Dataset}",
      when: [{ on: 1, matches: "/^(?!CommandType\\.)\\w/", not: true }],
      operand: 2,
      shallow: true,
    }
  - {
      weakness: sql-injection,
      call: ["*.{CreateSQLQuery,GetSqlStringCommand}", "{ISession,?session}.CreateQuery"],
      operand: 0,
    }
  - weakness: ssrf
    call: <Provider>Connection
    operand: 0
    confidence: medium
    note: A connection string also chooses the server and how to sign in to it.
    remedy: Set each part through a `DbConnectionStringBuilder`, and the server from a fixed list.

models:
  # A row holds nothing of the statement, or of the values that were bound to it.
  - call:
      [
        "*.Parameters.{Add,AddWithValue,AddRange}",
        "<Provider>{Command,DataAdapter,Parameter}",
        "<Connection>.<Dapper>",
      ]
    sanitizes: all
  - { call: "*.QuoteIdentifier", sanitizes: [sql-injection] }
  - { call: MySqlHelper.EscapeString, escapesQuotes: true }

tables:
  - { call: ["<Provider>{Command,DataAdapter}", "*.<Dapper>"], sql: 0 }

examples:
  PetsController.cs: |
    public class PetsController(IDbConnection db) : ControllerBase {
      public void Find(string name, int id, string sql) {
        new SqlCommand("select * from pets where name = '" + name + "'"); // ! sql-injection
        new Npgsql.NpgsqlCommand($"select * from pets where id = {id}"); // ok
        using var command = db.CreateCommand();
        command.CommandText = string.Format("delete from pets where name = '{0}'", name); // ! sql-injection
        command.Parameters.AddWithValue("@name", name); // ok
        db.Query<Pet>(sql); // ! sql-injection
        db.QueryAsync<Pet>("select * from pets where name = @name", new { name }); // ok
      }
      public void Overloads(DbDataSource source, string a, string b, string c, string d, string e) {
        db.Query(typeof(Pet), "select * from pets order by " + a); // ! sql-injection
        db.QueryUnbufferedAsync<Pet>(new CommandDefinition(commandText: b)); // ! sql-injection
        source.CreateCommand(c); // ! sql-injection
        SqlHelper.ExecuteReader(db, CommandType.Text, d); // ! sql-injection
        SqlHelper.ExecuteReader(db, "FindPet", e); // ok
        db.Execute($"delete from pets where name = '{MySqlHelper.EscapeString(e)}'"); // ok
        db.Execute($"delete from pets where id = {MySqlHelper.EscapeString(e)}"); // ! sql-injection
      }
    }
