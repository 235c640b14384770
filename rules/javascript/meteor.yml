library: Meteor
packages: [meteor/meteor, meteor/mongo, meteor/check]

names:
  Collection: "{meteor/mongo.Mongo,Mongo}.Collection()"

models:
  - call: "{meteor/meteor.Meteor,Meteor}.{methods,publish}"
    callback: [input, input, input]

routing:
  mentions: [meteor/meteor]
  kind: rpc
  separator: .
  handler: { parameters: [input, input, input], self: meteor.Invocation }
  routers: [{ name: meteor.App, shared: true, root: true }]
  routes:
    - {
        call: "{meteor/meteor.Meteor,Meteor}.methods",
        on: meteor.App,
        handlers: 0,
        each: { name: /./, as: path },
      }
    - { call: "{meteor/meteor.Meteor,Meteor}.publish", on: meteor.App, path: 0, handlers: 1 }

context:
  - { call: "{meteor/meteor.Meteor,Meteor}.{userId,user,userAsync}", gives: user }
  - { read: meteor.Invocation.userId, gives: user }

examples:
  methods.js: |
    import { Meteor } from 'meteor/meteor';
    Meteor.methods({
      remove(owner, id) {
        Notes.findOne({ id }); // ! nosql-operator
        Notes.findOne({ id: this.userId }); // ok
      },
    });
  books.js: |
    import { Meteor } from 'meteor/meteor';
    Meteor.methods({
      'books.count'() {}, // route ANY books.count public
      'books.lend'(id) { if (!this.userId) throw new Meteor.Error('unauthorized'); }, // route ANY books.lend authenticated
    });
