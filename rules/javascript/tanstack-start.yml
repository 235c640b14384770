library: TanStack Start

routing:
  mentions: [createServerFn]
  kind: action
  separator: .
  handler: { parameters: [tanstack.Given] }
  middleware: { parameters: [tanstack.Given] }
  # These guard every function.
  unreadGuards: [registerGlobalMiddleware, functionMiddleware, requestMiddleware]
  routers:
    - { name: tanstack.File, root: true }
    - { name: tanstack.Function, call: "@tanstack/*.createServerFn" }
  groups:
    - { call: tanstack.Function.middleware, guards: 0, copies: true }
    - { call: "tanstack.Function.{validator,inputValidator}", copies: true }
  routes:
    - { call: tanstack.Function.handler, handlers: 0, copies: true }
  named:
    - { on: tanstack.File, madeBy: tanstack.Function.handler, afterFile: true }

guards:
  - { call: "@tanstack/*.createMiddleware()*.server", attaches: this.0|0 }

context:
  - { read: tanstack.Given.next, gives: next }
  - { of: tanstack.Given.context, key: <UserOrSessionKey>, gives: user }

examples:
  books.ts: |
    import { createMiddleware, createServerFn } from '@tanstack/react-start';
    const signedIn = createMiddleware({ type: 'function' }).server(async ({ next }) => {
      if (!(await auth.api.getSession())) throw new Error('Unauthorized');
      return next();
    });
    export const list = createServerFn().handler(() => []); // route ANY books.list public
    export const lend = createServerFn().middleware([signedIn]).handler(() => 1); // route ANY books.lend authenticated
