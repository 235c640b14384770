library: Vue
packages: [vue-router]

sources:
  - read: "{vue-router.useRoute(),*.$route}.{query,params,hash}"
    alwaysSafeFor: <InBrowser>

examples:
  page.js: |
    import { useRoute } from 'vue-router';
    export function show(box) {
      box.innerHTML = useRoute().query.name; // ! xss
      box.innerHTML = useRoute().name; // ok
    }
