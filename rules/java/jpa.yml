library: JPA, Hibernate and JDO
packages: [javax.persistence, jakarta.persistence, org.hibernate, javax.jdo]

names:
  Entities: "{{javax,jakarta}.persistence.EntityManager,org.hibernate.Session,*.getCurrentSession(),*.getEntityManager()}"

remedies:
  sql-injection: Write `:name` in the query and give the value with `setParameter`, or build the query with the Criteria API.

sinks:
  - weakness: sql-injection
    call:
      - "*.{createNativeQuery,createSQLQuery,createSelectionQuery,createMutationQuery,createNativeMutationQuery}"
      - "{{javax,jakarta}.persistence.*,org.hibernate.*,*.getCurrentSession(),*ntityManager{,()},?em}.createQuery"
      - org.hibernate.criterion.Restrictions.sqlRestriction
      - org.springframework.orm.hibernate*.HibernateTemplate.{find,bulkUpdate}
      - javax.jdo.PersistenceManager.newQuery
    # A query that the Criteria API built binds its values.
    when: [{ on: 0, named: "*.criteria.*", not: true }]
    operand: 0

models:
  # A bound value is no part of the query, and none of its results.
  - call: "*.{setParameter,setParameterList}"
    carries: this

fixes:
  sql-injection:
    bind: ":p{n}"
    as: chain
    each: .setParameter("p{n}", {value})
    quotedOnly: true
    callee: /\.create\w*Query$/

tables:
  - { call: "<Entities>.{find,get,load,getReference}", table: 0, id: 1 }
  - { call: "<Entities>.{persist,save}", does: create, table: 0, values: 0 }
  - { call: "<Entities>.{merge,update,saveOrUpdate}", does: update, table: 0, values: 0 }
  - { call: "<Entities>.{remove,delete}", does: delete, table: 0 }
  - { call: "*.{createSQLQuery,createSelectionQuery,createMutationQuery}", sql: 0 }
  - { call: "*.{setParameter,setParameterList}", placeholder: 0, value: 1 }

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      jakarta.persistence.EntityManager entities;
      org.hibernate.SessionFactory sessions;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        entities.createQuery("from A where b = " + input); // ! sql-injection
        entities.createQuery("from A where b = :b").setParameter("b", input).getResultList(); // ok
        sessions.openSession().createQuery("from " + input); // ! sql-injection
      }
    }
