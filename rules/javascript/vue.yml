library: Vue
packages: [vue-router]

sources:
  - read: '{vue-router.useRoute(),*.$route}.{query,params,hash}'
    alwaysSafeFor: <InBrowser>
