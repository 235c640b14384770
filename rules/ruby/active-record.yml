library: Active Record
packages: [ActiveRecord, ApplicationRecord, Arel]

names:
  # A relation and a row are known by their model's names too.
  Model: "{ActiveRecord.Base,ApplicationRecord}"
  Narrows: "{all,where,where_not,or,order,reorder,limit,offset,includes,preload,eager_load,joins,left_joins,left_outer_joins,rewhere,unscope,distinct,unscoped,page,per,paginate}"
  Finds: "{find,find_by,find_by!,find_by_id,find_sole_by,first,first!,last,last!,take,take!,sole,reload}"
  Creates: "{create,create!,find_or_create_by,find_or_create_by!,find_or_initialize_by,first_or_create,build}"
  Updates: "{update,update!,update_attributes,update_attributes!,update_columns,assign_attributes}"

remedies:
  sql-injection: "Bind the value, as in `where('name = ?', name)` or `where(name: name)`. Pick a column's name from a fixed list."
  mass-assignment: Name the fields that the caller may set, as in `params.require(:user).permit(:name)`.
  plain-password: Use `has_secure_password`, and check with `authenticate`.

sinks:
  # A hash of conditions is bound, and so is all of a list but its first item.
  - weakness: sql-injection
    call: &raw
      - "*.{where,where_not,rewhere,having,joins,find_by,find_by!,find_sole_by,find_by_sql,count_by_sql,update_all,delete_by,destroy_by,reselect,regroup}"
      - "<Model>{,.*}.{select,group,from,lock,delete_all,destroy_all,count,sum,average,minimum,maximum}"
      - "*connection{,()}.{execute,exec_query,exec_update,exec_delete,exec_insert,query,select_all,select_one,select_rows,select_value,select_values,insert,update,delete}"
      - "{Arel.sql,Arel.Nodes.SqlLiteral,*.sanitize_sql{,_array,_for_conditions,_for_assignment}}"
    when:
      [
        &text {
          on: 0,
          named: "*.{to_unsafe_h,to_unsafe_hash,permit!,query_parameters,require}{,()}",
          not: true,
        },
      ]
    operand: 0
    shallow: true
  - { weakness: sql-injection, call: *raw, when: [*text], operand: "0.0", shallow: true }
  # Text is taken for an id here, and only a list for a condition.
  - weakness: sql-injection
    call: "<Model>{,.*}.exists?"
    when: [{ on: 0, matches: /^…$/, not: true }]
    operand: "0.0"
    shallow: true
  - weakness: sql-injection
    call: "<Model>{,.*}.exists?"
    when: [*text, { on: 0, matches: /^…$/ }]
    operand: 0
    shallow: true
    unlessSafeFor: nosql-operator
    notFrom: [stored]
    confidence: low
    note: It is run as a condition only if the sender can make it a list, which a part of the path is not.
  - { weakness: sql-injection, call: "<Model>{,.*}.calculate", operand: 1 }
  - {
      weakness: sql-injection,
      call: "<Model>.{find,all,first,count}",
      operand: conditions|conditions.0|order,
      shallow: true,
    }
  # Later versions refuse all but names of columns here.
  - weakness: sql-injection
    call: ["*.{order,reorder}", "<Model>{,.*}.{pluck,pick}"]
    operand: 0+
    shallow: true
    versions: { activerecord: "<6.1" }
  - weakness: mass-assignment
    call: <Model>
    when: [{ on: this, not: true }]
    operand: 0
    ownKeys: true
  - weakness: mass-assignment
    call:
      [
        "<Model>.{<Creates>,<Updates>}",
        "*.{update_attributes,update_attributes!,assign_attributes,update!,create!}",
        "*current_user.update",
      ]
    operand: 0
    ownKeys: true
  - weakness: plain-password
    call: <Model>.{find_by,where}
    when: [{ on: password, written: /./ }, { near: /hash|crypt|digest/i, not: true }]
    operand: password
    confidence: medium

models:
  - call: "<Model>.{<Narrows>,<Finds>,<Creates>}"
    instanceOf: this
  - call:
      - "*.{quote,quote_column_name,quote_table_name,sanitize_sql,sanitize_sql_array,sanitize_sql_for_conditions,sanitize_sql_for_assignment}"
      - "*.{matches,matches_any,does_not_match,eq,not_eq,gt,gteq,lt,lteq,in,not_in,asc,desc}"
    sanitizes: [sql-injection]
  - { call: "*.quote_string", escapesQuotes: true }
  # It fills in a list's placeholders, and gives a text back as it is.
  - { call: "*.sanitize_sql_for_order", when: [{ on: 0, matches: '/\?/' }], sanitizes: [sql-injection] }
  - { call: "*.sanitize_sql_for_order", when: [{ on: 0, matches: '/\?/', not: true }], returns: 0 }
  - { call: "*.with_connection", callback: [ActiveRecord.Base.connection] }
  # What a query gives is what is stored, and not what it was asked for. No call has a keyword `nothing`.
  - {
      call: ["*.{<Narrows>,ransack,find_by,find_by!,find_by_id}", "{<Model>,*.*}.<Creates>"],
      carries: nothing,
    }
  - { call: "*.find", when: [{ on: 0 }, { on: last, uses: /^/, not: true }], carries: nothing }
  - { call: "<Model>.{id,to_param}", sanitizes: all }
  - { call: current_user, carries: this }

channels:
  - { name: table, kind: stored, key: this, call: "<Model>.<Narrows>", receives: items }
  - { name: table, kind: stored, key: this, call: "<Model>.<Finds>", receives: result }
  - { name: table, kind: stored, key: this, call: "<Model>.<Creates>", sends: 0, receives: result }
  - { name: table, kind: stored, key: this, call: "<Model>.{<Creates>,<Updates>}", sends: 0+ }
  - { name: table, kind: stored, key: this, call: "<Model>.<Updates>", sends: 0 }
  - { name: table, kind: stored, key: this, call: "<Model>.{save,save!}", sends: this }

tables:
  - { call: "<Model>.{find,find_by_id}", table: this, keepsTable: true, id: 0 }
  - { call: "<Model>.{where,find_by,find_by!,exists?}", table: this, keepsTable: true, where: keywords }
  - { call: "<Model>.all", table: this }
  - { call: "<Model>.{create,create!}", table: this, does: create, values: 0+ }
  - { call: "<Model>.{destroy,delete}", when: [{ on: 0 }], table: this, does: delete, id: 0 }
  - { call: "<Model>.*.{where,find_by,find_by!}", where: keywords }
  - { call: "<Model>.*.find", id: 0 }
  - { call: "<Model>.*.{<Updates>,update_all,save,save!}", does: update, values: 0+ }
  - { call: "<Model>.*.{destroy,destroy!,delete,destroy_all,delete_all}", does: delete }
  - { call: "*.{find_by_sql,exec_query,select_all}", sql: 0+ }

examples:
  app/models/post.rb: |
    class Post < ActiveRecord::Base
      has_many :comments
      scope :titled, ->(title) { where("title = '#{title}'") } # ! sql-injection
      def self.search(text)
        where('body like ?', "%#{text}%") # ok
      end
      def export(format)
        system("convert --to #{format}") # ! command-injection
      end
    end
  app/models/comment.rb: |
    class Comment < ActiveRecord::Base
      def shown
        body.html_safe # ! xss
      end
    end
  app/controllers/posts_controller.rb: |
    class PostsController < ApplicationController
      def index
        Post.where("title = '#{params[:a]}'") # ! sql-injection
        Post.where(title: params[:a]).where(['body = ?', params[:a]]) # ok
        Post.where(["title = '#{params[:b]}' and id = ?", 1]) # ! sql-injection
        Post.where.not("title = '#{params[:o]}'") # ! sql-injection
        Post.where.not(title: params[:p]) # ok
        Post.search(params[:c]).titled(params[:c])
        Post.all.order(Arel.sql(params[:d])) # ! sql-injection
        Post.order(params[:e] => :asc) # ok
        Post.where(Post.arel_table[:title].matches("%#{params[:f]}%")) # ok
        Post.connection.execute("delete from posts where id = #{params[:id]}") # ! sql-injection
        Post.find_by_sql("select * from posts where title = #{Post.connection.quote(params[:g])}") # ok
        Post.exists?("#{params[:h]}") # ok
        Post.exists?(["title = '#{params[:h]}'"]) # ! sql-injection
        Post.exists?(params[:i]) # ! sql-injection
        Post.order(Arel.sql(Post.sanitize_sql_for_order(params[:j]))) # ! sql-injection
        Post.order(Arel.sql(Post.sanitize_sql_for_order([Arel.sql('field(id, ?)'), params[:k]]))) # ok
        Post.where("id = #{Post.connection.quote_string(params[:l])}") # ! sql-injection
        Post.where("title = '#{Post.connection.quote_string(params[:m])}'") # ok
        Post.with_connection { |held| held.execute(params[:n]) } # ! sql-injection
        Post.find(params[:id]).export(params[:format])
      end
      def create
        Post.create(params[:post].permit!) # ! mass-assignment
        Post.last.attributes = params[:other].permit! # ! mass-assignment
        Comment.new(params.require(:comment).permit(:body)).save # ok
        User.find_by(password: params[:password]) # ok
        Post.find_by(password: params[:password]) # ! plain-password
      end
      def show
        Post.find(params[:id]).comments.each do |comment|
          comment.shown
          raw(comment.author) # ok
        end
      end
    end
