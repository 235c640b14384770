library: JetBrains Exposed
packages: [org.jetbrains.exposed]

names:
  Exposed: org.jetbrains.exposed

remedies:
  sql-injection: Write `?` in the statement and pass the value in `args`, or build the query with the table's columns.

sinks:
  - weakness: sql-injection
    call: <Exposed>.*.{exec,execInBatch}
    operand: 0|stmt|stmts
    shallow: true
  - weakness: sql-injection
    call: <Exposed>.*.Custom{,String,Long}Function
    operand: 0|functionName

models:
  # A value in a condition is bound, and rows are not made of their conditions.
  - call: "*.{eq,neq,like,notLike,less,lessEq,greater,greaterEq,between,inList,notInList}"
    carries: this
  - call: <Exposed>.*.{select,selectAll,where,andWhere,orWhere,find,findById,limit,offset,orderBy,insert,insertAndGetId,update,deleteWhere}
    carries: this

tables:
  - { call: "<Exposed>.*Table.{select,selectAll}", table: this }
  - { call: "<Exposed>.*Table.{insert,insertAndGetId,insertIgnore,batchInsert}", table: this, does: create }
  - { call: "<Exposed>.*Table.{update,upsert}", table: this, does: update }
  - { call: "<Exposed>.*Table.{deleteWhere,deleteAll}", table: this, does: delete }

examples:
  Notes.kt: |
    import io.ktor.server.routing.*
    import org.jetbrains.exposed.sql.*
    import org.jetbrains.exposed.sql.transactions.*
    object Notes : Table() { val text = varchar("text", 99) }
    fun <T> query(block: Transaction.() -> T): T = transaction { block() }
    fun Route.notes() = get("/a") {
      val text = call.parameters["text"]!!
      transaction { exec("select '$text'") } // ! sql-injection
      query { exec("select '$text'") { it.next() } } // ! sql-injection
      TransactionManager.current().exec(text) // ! sql-injection
      transaction { exec("select ?", listOf(TextColumnType() to text)) } // ok
      transaction { exec("a" + Notes.selectAll().where { Notes.text eq text }.first()[Notes.text]) } // ok
    }
