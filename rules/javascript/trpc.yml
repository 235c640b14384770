library: tRPC and oRPC
packages: ["@trpc/server", "@orpc/server"]

sources:
  - read: trpc.Given.input

models:
  # A database driver's `input` takes a name and a value.
  - call: "*{rocedure,trpc,orpc}*.input"
    when: [{ on: 1, not: true }]
    schema: { allOf: 0, at: [input] }
  - call:
      - "*{rocedure,trpc}*.input()*.{query,mutation,subscription}"
      - "*Procedure.{query,mutation}"
      - "*{rocedure,orpc}*.input()*.handler"
    callback: [trpc.Given]
    validatedBy: {}

routing:
  name: tRPC
  mentions: ["@trpc/server", "@orpc/server", createTRPCRouter, publicProcedure, protectedProcedure, AppRouter]
  kind: rpc
  separator: .
  handler: { parameters: [trpc.Given] }
  middleware: { parameters: [trpc.Given] }
  routers:
    - {
        name: trpc.Router,
        call: ["@trpc/server.initTRPC*.{router,mergeRouters}", "@orpc/server.os*.router"],
        mounts: 0+,
        root: true,
      }
    - {
        name: trpc.Procedure,
        type: ["@trpc/server.initTRPC*.procedure", "@orpc/server.os{,.$context(),.errors()}"],
      }
  groups:
    - { call: "trpc.Procedure.{use,concat,unstable_concat}", guards: 0, copies: true }
    - { call: "trpc.Procedure.{input,output,meta,route}", copies: true }
  routes:
    - { call: "trpc.Procedure.{query,subscription}", method: GET, handlers: 0, copies: true }
    - { call: "trpc.Procedure.{mutation,handler}", method: POST, handlers: 0, copies: true }

guards:
  - { call: ["@trpc/server.initTRPC*.middleware", "@orpc/server.os*.middleware"], attaches: 0 }
  - { call: "@trpc/server.initTRPC*.unstable_pipe", attaches: this|0 }
  - { call: "@sentry/*.trpcMiddleware", grants: nothing }

context:
  - { read: trpc.Given.next, gives: next }
  - { of: "trpc.Given.{ctx,context}", key: <UserOrSessionKey>, gives: user }
  - { of: "trpc.Given.{ctx,context}", key: <TenantKey>, gives: tenant }

examples:
  router.ts: |
    import { z } from 'zod';
    import { router, signedInProcedure } from './trpc';
    import { search } from './search';
    export const notes = router({
      find: signedInProcedure.input(search).output(z.string()).query(({ ctx, input }) => {
        eval(input.order + ctx.user); // ok
        eval(input.text); // ! code-injection
        User.findOne({ text: input.text }); // ok
      }),
      one: signedInProcedure.input(z.number()).mutation((options) => eval(options.input)), // ok
      two: signedInProcedure.input(z.string()).mutation((options) => eval(options.input)), // ! code-injection
    });
  search.ts: |
    import { z } from 'zod';
    export const search = z.object({ text: z.string(), order: z.enum(['asc', 'desc']) });
  trpc.ts: |
    import { initTRPC } from '@trpc/server';
    const t = initTRPC.context().create();
    export const router = t.router;
    export const signedInProcedure = t.procedure.use(check);
  shop.ts: |
    import { initTRPC, TRPCError } from '@trpc/server';
    const t = initTRPC.create();
    const createTRPCRouter = t.router;
    const isSignedIn = t.middleware(({ ctx, next }) => {
      if (!ctx.session?.user) throw new TRPCError({ code: 'UNAUTHORIZED' });
      return next({ ctx });
    });
    const member = t.procedure.use(isSignedIn);
    const staff = member.use((options) => {
      if (options.ctx.user.role !== 'staff') throw new TRPCError({ code: 'FORBIDDEN' });
      return options.next();
    });
    const books = createTRPCRouter({
      list: t.procedure.query(() => []), // route GET books.list public
      lend: member.input(book).mutation(() => 1), // route POST books.lend authenticated
      stock: { clear: staff.mutation(() => 1) }, // route POST books.stock.clear role
    });
    export const all = t.mergeRouters(createTRPCRouter({ books }));
