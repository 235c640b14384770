import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { endpointsIn, expectRoutes } from '../../../support/endpoints';

const SPRING = join(import.meta.dirname, '../../../fixtures/spring-routes');
const WEB = 'import org.springframework.web.bind.annotation.*; import jakarta.servlet.http.*;';
const BOOT = '@org.springframework.boot.autoconfigure.SpringBootApplication';

test('the routes and their access are those that Spring itself gave', async () => {
  const paths = readdirSync(join(SPRING, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.includes('.'))
    .map((path) => `src/${path.replaceAll('\\', '/')}`);
  const { endpoints } = await endpointsIn(
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(SPRING, path), 'utf8')])),
  );
  expect(endpoints.map(({ method, path, access }) => `${method} ${path} ${access}`).sort()).toEqual(
    readFileSync(join(SPRING, 'listing/routes.txt'), 'utf8').trim().split('\n'),
  );
});

test('each application has its own settings, descriptors and guards', async () => {
  await expectRoutes({
    'a/src/main/resources/application.properties': 'server.servlet.contextPath = ${BASE:/a}\r\n',
    'a/src/main/java/A.java': `${WEB} import cn.dev33.satoken.annotation.*; import cn.dev33.satoken.router.SaRouter;
import cn.dev33.satoken.stp.StpUtil; import cn.dev33.satoken.interceptor.SaInterceptor;
${BOOT} @RestController class A {
  void addInterceptors(org.springframework.web.servlet.config.annotation.InterceptorRegistry registry) {
    registry.addInterceptor(new SaInterceptor(handler -> {
      SaRouter.match("/**").notMatch("/help").check(r -> StpUtil.checkLogin());
      SaRouter.match("/staff/**", r -> StpUtil.checkRole("staff"));
    })).excludePathPatterns("/login");
  }
  @GetMapping({"/help", "/login"}) void a() {} // route GET /a/help public, GET /a/login public
  @GetMapping({"/notes", "/staff/pay"}) void b() {} // route GET /a/notes authenticated, GET /a/staff/pay role
  @SaIgnore @GetMapping("/news") void c() {} // route GET /a/news public
}`,
    'b/src/main/java/B.java': `${WEB} import org.springframework.boot.web.servlet.FilterRegistrationBean;
${BOOT} @RestController class B {
  Object keys() { var bean = new FilterRegistrationBean<Keys>(); bean.setFilter(new Keys()); bean.addUrlPatterns("/api/*"); return bean; }
  @GetMapping({"/notes", "/api/ping"}) void a() {} // route GET /notes public, GET /api/ping public
  @GetMapping("/api/notes") void b() {} // route GET /api/notes authenticated
}
class Keys extends org.springframework.web.filter.OncePerRequestFilter {
  boolean shouldNotFilter(HttpServletRequest request) { return request.getServletPath().equals("/api/ping"); }
  void doFilterInternal(HttpServletRequest request, HttpServletResponse response, jakarta.servlet.FilterChain chain) {
    if (!"k".equals(request.getHeader("X-Api-Key"))) { response.sendError(401); return; }
    chain.doFilter(request, response);
  }
}`,
    'c/src/main/webapp/WEB-INF/web.xml': `<web-app>
<servlet><servlet-name>s</servlet-name><servlet-class> shop.C </servlet-class></servlet>
<servlet-mapping><servlet-name>s</servlet-name><url-pattern>/a</url-pattern><url-pattern>/staff/*</url-pattern><url-pattern>/x</url-pattern></servlet-mapping>
<filter><filter-name>f</filter-name><filter-class>other.Filter</filter-class></filter>
<filter-mapping><filter-name>f</filter-name><url-pattern>/x</url-pattern></filter-mapping>
<security-constraint><web-resource-collection><url-pattern>/staff/*</url-pattern></web-resource-collection>
<auth-constraint><role-name>staff</role-name></auth-constraint></security-constraint></web-app>`,
    'c/src/main/java/shop/C.java': `package shop; class C extends javax.servlet.http.HttpServlet {
  void doGet() {} // route GET /a public, GET /staff/* role, GET /x unknown
}`,
    'd/src/main/resources/application.yml': `quarkus:
  rest.path: /d
  http.auth.permission:
    all: { paths: /*, policy: authenticated }
    open: { paths: [/d/open/*], policy: permit }
---
spring.profiles: dev
quarkus.rest.path: /dev`,
    'd/src/main/java/D.java': `import jakarta.ws.rs.*; @Path("/") class D {
  @GET @Path("open/a") void a() {} // route GET /d/open/a public
  @GET @Path("b") void b() {} // route GET /d/b authenticated
}`,
    'e/src/main/resources/application.yml': 'server: [',
    'e/src/main/java/E.java': `${WEB} ${BOOT} @RestController class E {
  @GetMapping("/e") void e() {} // route GET /e unknown
}`,
  });
});

test('tables through repositories, mappers, builders and statements, and views', async () => {
  const { endpoints } = await endpointsIn({
    'Api.java': `${WEB} import java.security.Principal; import java.sql.*; import static gen.Tables.NOTE;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import org.springframework.data.jpa.repository.JpaRepository; import com.baomidou.mybatisplus.core.mapper.BaseMapper;
@lombok.Data class Note { long id; String owner; }
interface Notes extends JpaRepository<Note, Long> {
  Note findFirstByDoneFalseAndOwnerIgnoreCaseAndIdInOrderByIdDesc(String owner, long id);
  @org.springframework.data.jpa.repository.Query("from Note n where n.owner = ?2 and n.id = :id") Note mine(long id, String who);
}
interface Plus extends BaseMapper<Note> {}
@org.springframework.stereotype.Controller class Api {
  Notes notes; Plus plus; Mapper mapper; Connection db; jakarta.persistence.EntityManager em;
  org.springframework.jdbc.core.JdbcTemplate jdbc; org.jooq.DSLContext dsl;
  private String folder = "notes";
  @GetMapping("derived") void a(long id, Principal me) { notes.findFirstByDoneFalseAndOwnerIgnoreCaseAndIdInOrderByIdDesc(me.getName(), id); }
  @GetMapping("declared") void b(long id, Principal me) { notes.mine(id, me.getName()); }
  @GetMapping("inherited") void c(long id) { notes.delete(notes.findById(id).orElseThrow()); }
  @GetMapping("wrapper") void d(long id, Principal me) {
    var query = new LambdaQueryWrapper<Note>(); query.eq(Note::getId, id).eq(true, Note::getOwner, me.getName()); plus.delete(query);
  }
  @GetMapping("xml") void e(Note note, Principal me) { mapper.close(note, me.getName()); }
  @GetMapping("setters") void f(long id, Principal me) {
    PreparedStatement one = db.prepareStatement("select * from note where id = ? and owner = ?"); one.setString(2, me.getName()); one.setLong(1, id);
  }
  @GetMapping("template") void g(long id) { jdbc.query("select * from note where id = ?", (row, n) -> null, id); }
  @GetMapping("jpa") void h(long id, Principal me) {
    em.find(Note.class, id); em.createQuery("delete from Note where owner = :o").setParameter("o", me.getName());
  }
  @GetMapping("jooq") void i(long id, Principal me) { dsl.deleteFrom(NOTE).where(NOTE.ID.eq(id).and(NOTE.OWNER.eq(me.getName()))).execute(); }
  @GetMapping("view") String j(boolean a) { return a ? folder + "/list :: rows" : "redirect:/"; }
  @GetMapping("body") @ResponseBody String k() { return "done"; }
}`,
    'Mapper.java':
      'interface Mapper { void close(@org.apache.ibatis.annotations.Param("n") Note note, String who); }',
    'Mapper.xml': `<mapper namespace="Mapper"><update id="close">update note <set>done = 1</set>
<where>id = #{n.id,jdbcType=BIGINT} <if test="who != null">and owner = #{who}</if></where></update></mapper>`,
  });
  const seen = endpoints.map(({ path, tables, templates }) =>
    [
      path,
      ...tables.map(
        ({ does, table, conditions }) =>
          `${does} ${table}(${conditions.map(({ column, from }) => `${column}=${from}`).join()})`,
      ),
      ...templates,
    ].join(' '),
  );
  expect(seen).toEqual([
    '/derived read Note(owner=user,id=caller)',
    '/declared read Note(owner=user,id=caller)',
    '/inherited read Note(id=caller) delete Note(id=caller)',
    '/wrapper delete Note(id=caller,owner=user)',
    '/xml update note(id=caller,owner=user)',
    '/setters read note(id=caller,owner=user)',
    '/template read note(id=caller)',
    '/jpa read Note(id=caller) delete Note(owner=user)',
    '/jooq delete NOTE(ID=caller,OWNER=user)',
    '/view notes/list',
    '/body',
  ]);
});

test('a configuration that may guard a route, and is not read, keeps it from being public', async () => {
  const configurations = [
    [
      'main/resources/security.xml',
      '<beans><sec:http><sec:intercept-url pattern="/**"/></sec:http></beans>',
      'unknown',
    ],
    [
      'main/webapp/WEB-INF/mvc.xml',
      '<beans><mvc:interceptors><bean class="Gate"/></mvc:interceptors></beans>',
      'unknown',
    ],
    ['main/resources/shiro.ini', '\uFEFF[main]\r\n[urls]\r\n/** = authc\r\n', 'unknown'],
    [
      'main/resources/struts-admin.xml',
      '<struts><interceptor name="gate" class="Gate"/></struts>',
      'unknown',
    ],
    ['main/resources/old.xml', '<beans><!-- <intercept-url pattern="/**"/> --></beans>', 'public'],
    ['test/resources/shiro.ini', '[urls]\n/** = authc', 'public'],
  ];
  await expectRoutes(
    Object.fromEntries(
      configurations.flatMap(([path, text, access], at) => [
        [`m${at}/src/${path}`, text],
        [
          `m${at}/src/main/java/A${at}.java`,
          `${WEB} ${BOOT} @RestController class A${at} { @GetMapping("/a") void a() {} } // route GET /a ${access}`,
        ],
      ]),
    ),
  );
});
