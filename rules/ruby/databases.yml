library: Sequel, the database drivers, MongoDB and LDAP
packages: [Sequel, PG, Mysql2, SQLite3, TinyTds, Mongo, Mongoid, Net.LDAP]

names:
  # A connection is usually in a constant, a global or a method, and is known by its name.
  Database: "{Sequel.*,PG.*,Mysql2.*,SQLite3.*,TinyTds.*,*DB,*db,*db(),*database,*conn,*conn(),*mysql,*pg}"
  Statement: '/^\s*(select|insert|update|delete|with|replace|drop|create|alter)\s/i'

remedies:
  sql-injection: Write a placeholder in the statement, and give the value apart, as in `db.execute('… where id = ?', [id])`.
  ldap-injection: Build the filter with `Net::LDAP::Filter.equals`, which escapes the value.

sinks:
  - weakness: sql-injection
    call:
      - <Database>.{execute,execute2,execute_batch,exec,exec_params,async_exec,query,prepare,get_first_row,get_first_value,run}
      - "{Sequel.lit,*.with_sql,{Sequel.*,*DB,*db}.fetch}"
    operand: 0
    shallow: true
  - weakness: sql-injection
    call: "{,*.}{execute,exec_params,query,prepare,select_all,get_first_row}"
    when: [{ on: 0, matches: <Statement> }]
    operand: 0
  - weakness: mass-assignment
    call: "{Sequel.Model,Mongoid.Document}{,.create,.update}"
    operand: 0
    ownKeys: true
  - { weakness: nosql-injection, key: $where }
  - { weakness: nosql-injection, call: "Mongoid.Document{,.*}.for_js", operand: 0 }
  - {
      weakness: nosql-operator,
      call: "Mongo.Client*.{find,find_one_and_update,update_one,delete_one,delete_many}",
      operand: 0+,
    }
  - { weakness: ldap-injection, call: "Net.LDAP.Filter.{construct,from_rfc2254,from_rfc4515}", operand: 0 }
  - { weakness: ldap-injection, call: "{Net.LDAP*,*ldap}.{search,bind_as}", operand: filter }

models:
  - { call: "<Database>.{escape,escape_string}", escapesQuotes: true }
  - call: <Database>.{escape_literal,escape_identifier,quote_ident,literal}
    sanitizes: [sql-injection]
  - { call: "Net.LDAP.Filter.{escape,equals,contains,begins,ends}", sanitizes: [ldap-injection] }

examples:
  app.rb: |
    require 'sinatra'
    DB = Sequel.sqlite
    $store = SQLite3::Database.new('shop.db')
    post '/find' do
      DB["select * from items where name = '#{params[:a]}'"].all # ! sql-injection
      DB['select * from items where name = ?', params[:a]].all # ok
      DB[:items].where(name: params[:a]).all # ok
      DB[:items].where(Sequel.lit("name = '#{params[:b]}'")).all # ! sql-injection
      $store.execute("select * from items where id = #{params[:c]}") # ! sql-injection
      $store.execute('select * from items where id = ?', [params[:c]]) # ok
      client = Mysql2::Client.new
      client.query("select * from items where name = '#{client.escape(params[:d])}'") # ok
      client.query("select * from items where id = #{client.escape(params[:g])}") # ! sql-injection
      PG.connect.exec(params[:e]) # ! sql-injection
      Mongo::Client.new('mongodb://db')[:users].find(name: params[:name]) # ! nosql-operator
      Mongo::Client.new('mongodb://db')[:users].find(name: params[:name].to_s) # ok
      Net::LDAP.new.search(filter: "(uid=#{params[:f]})") # ! ldap-injection
      'done'
    end
