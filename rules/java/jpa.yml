library: JPA, Hibernate and JDO
packages: [javax.persistence, jakarta.persistence, org.hibernate, javax.jdo]

sinks:
  - weakness: sql-injection
    call:
      - '*.{createNativeQuery,createSQLQuery,createSelectionQuery,createMutationQuery,createNativeMutationQuery}'
      - '{{javax,jakarta}.persistence.*,org.hibernate.*,*.getCurrentSession(),*ntityManager{,()},?em}.createQuery'
      - org.hibernate.criterion.Restrictions.sqlRestriction
      - javax.jdo.PersistenceManager.newQuery
    operand: 0

behaviours:
  # A bound value is no part of the query, and none of its results.
  - call: '*.{setParameter,setParameterList}'
    carries: this
