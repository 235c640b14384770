library: LDAP clients
packages: [ldapjs, ldapts, ldap-escape]

sinks:
  - weakness: ldap-injection
    call: '{ldapjs,ldapts,?ldap}*.search'
    operand: 0|1|1.filter
    shallow: true
  - weakness: ldap-injection
    call: ldapjs.parseFilter
    operand: 0

behaviours:
  - call:
      - ldap-escape.{filter,dn}
      - ldapts.{escapeFilter,EqualityFilter}
      - ldapjs.EqualityFilter
    sanitizes: [ldap-injection]
