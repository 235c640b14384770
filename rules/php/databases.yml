library: PDO, mysqli and the other database extensions
packages: [PDO, mysql, SQLite3, pg_, oci_, sqlsrv_, odbc_, MongoDB, ldap_]

names:
  # Where a connection is made out of sight, what holds it says what it is.
  Connection: "{PDO,mysqli,SQLite3,mysqli_connect(),mysqli_init(),*{db,DB,Db,dbh,pdo,PDO,mysqli,conn,Conn,con,onnection,link,atabase}{,()}}"
  RunsSql: "{query,exec,prepare,multi_query,real_query,execute_query,querySingle}"
  Sql: '/^[\s(]*(select\s[\s\S]*\bfrom|insert\s+into|replace\s+into|update\s[\s\S]*\bset|delete\s+from|(drop|create|alter)\s+table)\b/i'
  TakesSqlFirst: "{mysql_query,mysql_unbuffered_query,mssql_query,sqlite_query}"
  TakesSqlSecond: "{mysqli_{query,multi_query,real_query,prepare,execute_query,stmt_prepare},mysql_db_query,sqlite_{query,exec},oci_parse,sqlsrv_{query,prepare},odbc_{exec,prepare},db2_{exec,prepare},pg_send_query}"

remedies:
  sql-injection: Use a prepared statement with `?` for each value. Choose column and table names from a fixed list.

sinks:
  - {
      weakness: sql-injection,
      call: [<Connection>.<RunsSql>, <TakesSqlFirst>],
      operand: 0|query,
      shallow: true,
    }
  # Whatever the receiver is, the text shows that it is a database.
  - weakness: sql-injection
    call: "*.{<RunsSql>,execute,Execute,select,fetch{All,One,Row,Col,Assoc,Value,Object,Objects,Affected},perform,rawQuery,GetAll,GetRow,GetOne}"
    when: [{ on: 0, matches: <Sql> }]
    operand: 0
  - { weakness: sql-injection, call: <TakesSqlSecond>, operand: 1|query }
  - { weakness: sql-injection, call: "pg_{query,exec}", operand: last }
  - {
      weakness: sql-injection,
      call: "pg_{query_params,prepare}",
      when: [{ on: 0, matches: <Sql> }],
      operand: 0,
    }
  - {
      weakness: sql-injection,
      call: "pg_{query_params,prepare}",
      when: [{ on: 1, matches: <Sql> }],
      operand: 1,
    }
  - { weakness: sql-injection, call: pg_prepare, operand: 2 }
  - weakness: nosql-operator
    call:
      [
        "MongoDB.*.find",
        "{MongoDB.*,*ollection}.{findOne,findOneAndUpdate,updateOne,updateMany,deleteOne,deleteMany}",
        MongoDB.Driver.Query,
      ]
    operand: 0
    remedy: Cast the value with `(string)`, since `name[$ne]=x` makes it an array.
  - { weakness: nosql-injection, key: $where }
  - weakness: ldap-injection
    call: ldap_{search,list,read}
    operand: 2|filter
    remedy: Pass the value through `ldap_escape($value, '', LDAP_ESCAPE_FILTER)`.

models:
  # These protect a value only between quotes.
  - call:
      [
        addslashes,
        "mysql{,i}_{real_,}escape_string",
        "{pg,sqlite}_escape_string",
        "*.{real_escape_string,escape_string,escapeString}",
      ]
    escapesQuotes: true
  - { call: [stripslashes, stripslashes_deep, wp_unslash], escapesQuotes: false }
  - { call: ["*.{quote,quoteIdentifier}", "pg_escape_{literal,identifier}"], sanitizes: sql-injection }
  # src/languages/php/lower/stored-rows.ts adds it where the code asks whether a query gave a row.
  - { call: "%found", finds: 0+ }
  - { call: ldap_escape, sanitizes: ldap-injection }
  - {
      call: "{mysqli_{insert_id,num_rows,affected_rows,stmt_execute,stmt_bind_param},pg_{query_params,execute}}",
      sanitizes: all,
    }

# src/languages/php/lower/stored-rows.ts adds these calls, from the text of statements.
channels:
  - { name: table, call: "%store", key: 0, sends: 1, kind: stored }
  - { name: table, call: "%fetch", key: 0, receives: result, kind: stored }

guards:
  - { call: "%found", grants: nothing }

tables:
  - { call: <TakesSqlFirst>, sql: 0 }
  - { call: <TakesSqlSecond>, sql: 1 }
  - { call: "*.{prepare,get_results,get_row,get_var,executeStatement}", sql: 0 }

examples:
  page.php: |
    <?php
    $id = $_GET['id'];
    $escaped = mysqli_real_escape_string($link, $id);
    mysqli_query($link, "SELECT * FROM a WHERE id = '$id'"); // ! sql-injection
    mysqli_query($link, "SELECT * FROM a WHERE id = $escaped"); // ! sql-injection
    mysqli_query($link, "SELECT * FROM a WHERE id = '$escaped' OR b = \"$escaped\" OR c LIKE '%$escaped%'"); // ok
    mysql_query("SELECT * FROM a WHERE id = '" . stripslashes($escaped) . "'"); // ! sql-injection
    mysql_query("SELECT * FROM a WHERE id IN ('" . implode("','", array_map('addslashes', $_GET['ids'])) . "')"); // ok
    $pdo = new PDO($dsn);
    $pdo->prepare("SELECT * FROM a ORDER BY $id"); // ! sql-injection
    $pdo->query('SELECT * FROM a WHERE id = ' . $pdo->quote($id)); // ok
    $store->query("DELETE FROM a WHERE id = $id"); // ! sql-injection
    pg_query_params($link, 'SELECT * FROM a WHERE id = $1', [$id]); // ok
    ldap_search($ldap, 'dc=a', "(uid=$id)"); // ! ldap-injection
    (new MongoDB\Client())->a->b->findOne(['name' => $id]); // ! nosql-operator
    $insert = $pdo->prepare('INSERT INTO notes (title, body, size) VALUES (?, ?, ?)'); // ok
    $insert->execute([$_POST['title'], htmlspecialchars($_POST['body']), (int) $_POST['size']]);
    mysqli_query($link, "UPDATE people SET city = '$escaped', age = 1 WHERE name = '$escaped'"); // ok
  list.php: |
    <?php
    foreach ($pdo->query('SELECT * FROM notes') as $note) {
      echo $note['title']; // ! xss
      echo $note['body'], $note['size'], $note['id']; // ok
    }
    $result = mysqli_query($link, 'SELECT name, city FROM people');
    while ($row = mysqli_fetch_row($result)) {
      echo $row[0]; // ok
      echo $row[1]; // ! xss
    }
