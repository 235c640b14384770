library: SQL drivers
packages:
  [
    sqlite3,
    aiosqlite,
    psycopg,
    psycopg2,
    asyncpg,
    pymysql,
    MySQLdb,
    mysql,
    aiomysql,
    mariadb,
    pyodbc,
    pymssql,
    cx_Oracle,
    oracledb,
    duckdb,
    databases,
    peewee,
  ]

names:
  SqlClient: "{sqlite3,aiosqlite,psycopg,psycopg2,asyncpg,pymysql,MySQLdb,mysql,aiomysql,mariadb,pyodbc,pymssql,cx_Oracle,oracledb,duckdb,flask_mysqldb,databases,peewee}.*"
  # Where a connection is made out of sight, what holds it says what it is.
  SqlHolder: "*{cursor,cursor(),?cur,?c,conn,?con,connection,connection(),db,db(),database,session,engine}"
  RunsSql: "{execute,executemany,executescript,execute_sql,exec_driver_sql}"
  Statement: 0|sql|query|statement|operation

sinks:
  - weakness: sql-injection
    call:
      - "{<SqlClient>,<SqlHolder>}.<RunsSql>"
      - "{asyncpg,databases}.*.{fetch,fetchrow,fetchval,fetch_all,fetch_one}"
    operand: <Statement>
  # Whatever the receiver is, the text shows that it is a database.
  - weakness: sql-injection
    call: "*.{<RunsSql>,fetch,fetchrow,fetchval,fetch_all,fetch_one,fetch_val,query,sql,raw}"
    when:
      - on: <Statement>
        matches: /^\s*(select\s[\s\S]*\bfrom|insert\s+into|update\s[\s\S]*\bset|delete\s+from|(drop|create|alter)\s+table)\b/i
    operand: <Statement>
  - weakness: sql-injection
    call: ["{psycopg,psycopg2}.sql.SQL", peewee.SQL]
    operand: 0|sql

models:
  - call:
      - "{psycopg,psycopg2}.sql.{Identifier,Literal}"
      - psycopg2.extensions.quote_ident
      - "{pymysql,MySQLdb,pymysql.*,MySQLdb.*}.{escape,escape_string}"
      - "*.mogrify"
    sanitizes: [sql-injection]

examples:
  views.py: |
    import asyncpg, sqlite3
    from psycopg2 import sql
    from flask import request
    async def handle():
        value = request.args['q']
        handle = sqlite3.connect('shop.db')
        handle.execute('SELECT * FROM item WHERE name = ' + value)  # ! sql-injection
        handle.execute('SELECT * FROM item WHERE name = ?', (value,))  # ok
        unknown.execute(f'DELETE FROM item WHERE name = {value}')  # ! sql-injection
        workflow.execute(value)  # ok
        cursor.execute(sql.SQL('SELECT * FROM {}').format(sql.Identifier(value)))  # ok
        await (await asyncpg.connect()).fetchrow(value)  # ! sql-injection
