library: python-ldap and ldap3
packages: [ldap, ldap3]

sinks:
  - weakness: ldap-injection
    call: '{ldap3.*,*ldap*}.{search,paged_search}'
    operand: search_filter
  - weakness: ldap-injection
    call: ldap3.*.{search,paged_search}
    operand: 0|1|search_base
  # Whatever the receiver is, the text shows that it is a filter.
  - weakness: ldap-injection
    call: '?*.search'
    when: [{ on: 1, matches: '/^\([&|!(]*\w+[~<>]?=/' }]
    operand: 1
  - weakness: ldap-injection
    call: ['*.{search_s,search_st,search_ext,search_ext_s}', ldap.*.search]
    operand: 0|2|base|filterstr

behaviours:
  - call: '{ldap,ldap3}.*.{escape_filter_chars,escape_dn_chars,escape_rdn,filter_format}'
    sanitizes: [ldap-injection]
