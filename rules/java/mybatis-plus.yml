library: MyBatis-Plus
packages: [com.baomidou.mybatisplus]

names:
  Plus: com.baomidou.mybatisplus
  Wrapper:
    - <Plus>.*Wrapper{,s.*()}{,.*()}
    - "*.{lambdaQuery,lambdaUpdate}(){,.*()}"

remedies:
  sql-injection: Pass values as arguments for `{0}`, name columns with a lambda wrapper’s method references, or choose them from a fixed list.

sinks:
  # Each takes a condition first, or does not. Further arguments are bound.
  - weakness: sql-injection
    call: <Wrapper>.{apply,last,first,having,exists,notExists,setSql,comment}
    operand: 0
  - weakness: sql-injection
    call: <Wrapper>.{apply,last,first,having,exists,notExists,setSql}
    when: [{ on: 0, matches: "/[^…]{6}|\\{0\\}/", not: true }]
    operand: 1
  - weakness: sql-injection
    call: <Wrapper>.{inSql,notInSql,eqSql,gtSql,geSql,ltSql,leSql,orderBy,orderByAsc,orderByDesc,groupBy,select}
    operand: 0+
  # Only the column is pasted in.
  - weakness: sql-injection
    call: <Wrapper>.{eq,ne,gt,ge,lt,le,like,notLike,likeLeft,likeRight,between,in,notIn,isNull,isNotNull,set}
    operand: 0
  - weakness: sql-injection
    call:
      - <Plus>.core.metadata.OrderItem{,.asc,.desc,.ascs,.descs,.setColumn}
      - <Plus>.extension.toolkit.SqlRunner*.{selectList,selectOne,selectObj,selectObjs,insert,update,delete}
    operand: 0

models:
  - call: <Wrapper>.{eq,ne,gt,ge,lt,le,like,notLike,likeLeft,likeRight,between,notBetween,in,notIn,set,allEq,apply}
    carries: this
  - call: <Plus>.core.toolkit.sql.SqlInjectionUtils.check
    validates: { operand: 0, for: [sql-injection], byNull: true }

repositories:
  - { base: "<Plus>.*.{BaseMapper,IService,ServiceImpl}" }

tables:
  - call: <Plus>.*.{{,Lambda}{Query,Update}Wrapper,Wrappers.{query,update,lambdaQuery,lambdaUpdate}}
    does: read
  - {
      call: "<Wrapper>.{eq,in,like}",
      when: [{ on: 2 }, { on: 0, isFunction: true, not: true }],
      column: 1,
      value: 2,
    }
  - { call: "<Wrapper>.{eq,in,like}", column: 0, value: 1 }
  - { call: "*.lambdaUpdate(){,.*()}.remove", does: delete }

examples:
  Api.java: |
    import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
    import org.springframework.web.bind.annotation.*;
    @RestController class Api {
      @GetMapping void list(String input) {
        QueryWrapper<Order> query = new QueryWrapper<>();
        query.eq("name", input).like(input != null, "note", input); // ok
        query.apply("date(made) = {0}", input); // ok
        query.apply(input != null, "date(made) = {0}", input); // ok
        query.apply(input != null, "date(made) = " + input); // ! sql-injection
        query.eq("name", "a").last("limit " + input); // ! sql-injection
        query.orderBy(true, true, input); // ! sql-injection
        query.eq(input, "a"); // ! sql-injection
      }
    }
