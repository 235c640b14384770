library: Apollo Server
packages: ["@apollo/server", apollo-server]

misuses:
  - rule: debug-mode
    target: /^includeStacktraceInErrorResponses$/
    is: true
  - rule: debug-mode
    call: apollo-server*.ApolloServer
    when: [{ on: 0.debug, is: true }]

examples:
  server.js: |
    import { ApolloServer } from '@apollo/server';
    new ApolloServer({ includeStacktraceInErrorResponses: true }); // ! debug-mode
    new ApolloServer({ includeStacktraceInErrorResponses: false }); // ok
