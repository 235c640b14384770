# Its interceptor is registered in spring-web.yml.
library: Sa-Token
packages: [cn.dev33.satoken]

names:
  Stp: cn.dev33.satoken.stp.Stp{Util,Logic}
  SaRouter: cn.dev33.satoken.router.SaRouter{,.*()}

guards:
  - { call: cn.dev33.satoken.annotation.SaIgnore, grants: public }
  - { call: "cn.dev33.satoken.annotation.SaCheck{Role,Permission}", grants: role, roles: 0|value }
  - { call: "cn.dev33.satoken.annotation.SaCheck{Login,Safe,Basic,HttpBasic}", grants: authenticated }
  - { call: "<Stp>.check{Role,Permission}{,And,Or}", grants: role, roles: 0+ }
  - { call: "<Stp>.{checkLogin,getLoginIdAsString,getLoginIdAsInt,getLoginIdAsLong}", grants: authenticated }
  - { call: <Stp>.getLoginId, when: [{ on: 0, not: true }], grants: authenticated }
  - { call: "cn.dev33.satoken.interceptor.Sa{,Annotation}Interceptor", grants: nothing }

context:
  - { call: "<Stp>.{isLogin,getLoginIdDefaultNull}", gives: user }
  - { call: <Stp>.login, gives: sign-in }
  - {
      call: <SaRouter>.match,
      when: [{ on: 2 }, { on: last, isFunction: true }],
      tests: { paths: 0, except: 1, runs: last },
    }
  - { call: <SaRouter>.match, tests: { paths: 0+, runs: last } }
  - { call: <SaRouter>.notMatch, tests: { except: 0+ } }
  - { call: "<SaRouter>.{check,free}", tests: { runs: 0 } }
  - { call: <SaRouter>.stop, tests: { passes: true } }
