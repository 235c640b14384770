library: MyBatis
packages: [org.apache.ibatis, org.mybatis, com.github.pagehelper, tk.mybatis]

names:
  # src/languages/java/mybatis/ makes each `${…}` a call of a member of this, named after its place in the statement.
  Substitutes: org.apache.ibatis.scripting.xmltags.TextSqlNode

remedies:
  sql-injection: Write `#{…}`, which binds the value, in the place of `${…}`. Choose a column or a direction with `<choose>`, or from a fixed list.

sinks:
  - weakness: sql-injection
    call: <Substitutes>.operand
    operand: 0
  - weakness: sql-injection
    call: <Substitutes>.prefix
    operand: 0
    confidence: low
    note: The start of a table’s name often comes from MyBatis’s configuration, and then no argument fills it.
  - weakness: sql-injection
    call: <Substitutes>.clause
    operand: 0
    confidence: low
    note: A whole clause is usually set by an interceptor, but the request fills it wherever none runs.
  - weakness: sql-injection
    call:
      - <Substitutes>.provided
      - org.apache.ibatis.jdbc.SqlRunner.{selectOne,selectAll,insert,update,delete,run}
    operand: 0
    remedy: &in-text Put `#{…}` into the statement’s text, and choose columns from a fixed list.
  - weakness: sql-injection
    call:
      - "{,org.apache.ibatis.jdbc.SQL*.}{SELECT,SELECT_DISTINCT,FROM,JOIN,INNER_JOIN,LEFT_OUTER_JOIN,WHERE,GROUP_BY,HAVING,ORDER_BY,SET,VALUES}"
      - tk.mybatis.mapper.entity.Example*.{setOrderByClause,andCondition,orCondition}
    operand: 0
    remedy: *in-text
  - weakness: sql-injection
    call: com.github.pagehelper.{PageHelper,Page}*.{orderBy,setOrderBy,setUnsafeOrderBy}
    operand: 0
    remedy: &listed Choose the column and the direction from a fixed list.
  - weakness: sql-injection
    call: com.github.pagehelper.PageHelper.startPage
    operand: 2
    remedy: *listed

statements:
  - { annotation: "org.apache.ibatis.annotations.{Select,Insert,Update,Delete}", sql: 0|value }

repositories:
  - { base: tk.mybatis.*Mapper }

examples:
  shop/Api.java: |
    package shop;
    import java.util.*;
    import org.springframework.web.bind.annotation.*;
    @RestController class Api {
      OrderMapper orders;
      @GetMapping void list(String input, Search search) {
        orders.sorted("id", input);
        orders.sortedByKnown(input, "asc");
        orders.found(search);
        orders.named(Arrays.asList("a", input));
        orders.inTable(Search.builder().table("orders").name(input).build());
        orders.byName(Search.builder().table("orders").name(input).build());
        orders.annotated(input, "id");
        orders.bound(input);
        orders.scripted(input);
        orders.provided(input);
        com.github.pagehelper.PageHelper.orderBy(input); // ! sql-injection
      }
    }
  shop/Search.java: |
    package shop;
    @lombok.Data @lombok.Builder class Search { String table; String name; String order; Integer size; }
  shop/OrderMapper.java: |
    package shop;
    import java.util.*;
    import org.apache.ibatis.annotations.*;
    interface OrderMapper {
      List<Order> sorted(@Param("column") String a, @Param("direction") String b);
      List<Order> sortedByKnown(String column, String direction);
      List<Order> found(Search search);
      List<Order> named(List<String> names);
      List<Order> inTable(Search search);
      List<Order> byName(@Param("s") Search search);
      @Select("select * from orders where name = '${name}'") // ! sql-injection
      List<Order> annotated(@Param("name") String name, @Param("column") String column);
      @Select({ "select * from orders", "where name = #{name}" }) // ok
      List<Order> bound(String name);
      @Select("<script>select * from orders <if test='a != null'>order by ${a}</if></script>") // ! sql-injection
      List<Order> scripted(@Param("a") String a);
      @SelectProvider(type = Sql.class, method = "find") // ! sql-injection
      List<Order> provided(String name);
      class Sql { String find(String name) { return "select * from orders where name = " + name; } }
    }
  mappers/OrderMapper.xml: |
    <?xml version="1.0" encoding="UTF-8"?>
    <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "http://mybatis.org/dtd/mybatis-3-mapper.dtd">
    <mapper namespace="shop.OrderMapper">
      <sql id="columns">${alias}.id</sql> // ok
      <sql id="order">order by ${order}</sql> // ! sql-injection
      <select id="sorted">
        select * from orders order by ${column} // ok
        ${direction} // ! sql-injection
        <!-- limit ${direction} --> // ok
      </select>
      <select id="sortedByKnown">
        <if test="column != null and (column == 'id' or 'name'.equals(column))">order by ${column}</if> // ok
        ${direction} // ok
      </select>
      <select id="found">
        <bind name="pattern" value="'%' + name + '%'"/>
        select <include refid="columns"><property name="alias" value="o"/></include> from orders o
        where name like #{pattern} // ok
        or note like '${pattern}' // ! sql-injection
        <include refid="order"/>
        limit ${size} // ok
      </select>
      <select id="named">
        <foreach collection="list" item="name" separator=",">'${name}'</foreach> // ! sql-injection
      </select>
      <select id="inTable">select * from ${table} where name = #{name}</select> // ok
      <select id="byName"><![CDATA[ select * from orders where name < '${s.name}' ]]></select> // ! sql-injection
    </mapper>
