library: Sequelize
packages: [sequelize]

names:
  SqlClient: sequelize*
  SqlHolder: "*{?,.}sequelize"
  SqlMapper: sequelize*
  SequelizeModel: "{sequelize{,-typescript}.Model,sequelize*.define(),*{?,.}sequelize.define()}"

remedies:
  sql-injection: Pass the value in `bind` or `replacements`, or through `sequelize.escape`.

sinks:
  - weakness: sql-injection
    call: "{sequelize*,*{?,.}{s,S}equelize}.literal"
    operand: <Statement>
    shallow: true

models:
  - call:
      - sequelize*.{escape,escapeId,escapeLiteral,escapeIdentifier}
      - "*{?,.}sequelize.{escape,escapeId}"
    sanitizes: [sql-injection]

channels:
  - {
      name: table,
      kind: stored,
      key: this,
      call: "<SequelizeModel>.{create,build}",
      sends: 0,
      receives: result,
    }
  - { name: table, kind: stored, key: this, call: "<SequelizeModel>.{update,upsert}", sends: 0 }
  - { name: table, kind: stored, key: this, call: "<SequelizeModel>.{findOne,findByPk}", receives: result }
  - { name: table, kind: stored, key: this, call: <SequelizeModel>.findAll, receives: items }
  - { name: table, kind: stored, key: this, call: "<SequelizeModel>.*().{update,set}", sends: 0 }

# A model is often made out of sight, so it is known by its methods and their arguments.
tables:
  - { call: "*.findByPk", table: this.0|this, id: 0 }
  - { call: "*.{findAll,findAndCountAll}", table: this.0|this, where: 0.where }
  - { call: "*.{findOne,findOrCreate,count}", when: [{ on: 0.where }], table: this.0|this, where: 0.where }
  - {
      call: ["<SequelizeModel>.{create,upsert,build}", "*.bulkCreate"],
      does: create,
      table: this.0|this,
      values: 0,
    }
  - {
      call: "*.{update,increment,decrement}",
      when: [{ on: 1.where }],
      does: update,
      table: this.0|this,
      where: 1.where,
    }
  - { call: "*.destroy", when: [{ on: 0.where }], does: delete, table: this.0|this, where: 0.where }
  - { call: "*.{findByPk,findOne,findById,findOneBy}().{update,save,updateOne}", does: update }
  - { call: "*.{findByPk,findOne,findById,findOneBy}().{destroy,remove,deleteOne}", does: delete }

examples:
  app.js: |
    import { Sequelize } from 'sequelize';
    const store = new Sequelize('sqlite::memory:');
    function handle(req, res) {
      const { a } = req.query;
      store.query(a); // ! sql-injection
      store.query('SELECT * FROM t WHERE id = :a', { replacements: { a } }); // ok
      Sequelize.literal(a); // ! sql-injection
      Sequelize.literal(store.escape(a)); // ok
    }
