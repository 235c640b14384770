library: Server actions

routing:
  mentions: [use server]
  kind: action
  separator: .
  handler: { parameters: [next-safe-action.Given] }
  middleware: { parameters: [next-safe-action.Given] }
  routers:
    - { name: actions.File, root: true }
    - { name: actions.Client, call: next-safe-action.createSafeActionClient }
  groups:
    - { call: actions.Client.use, guards: 0, copies: true }
    - { call: "actions.Client.{schema,inputSchema,outputSchema,bindArgsSchemas,metadata}", copies: true }
  routes:
    - { call: "actions.Client.{action,stateAction}", method: POST, handlers: 0, copies: true }
  # A client can post one to any page, so no page's middleware guards it.
  named:
    - {
        on: actions.File,
        directive: use server,
        afterFile: true,
        method: POST,
        calling: { parameters: [input, input, input] },
      }

guards:
  - { call: next-safe-action.createMiddleware().define, attaches: 0 }

context:
  - { read: next-safe-action.Given.next, gives: next }
  - { of: next-safe-action.Given.ctx, key: <UserOrSessionKey>, gives: user }
  - { of: next-safe-action.Given.ctx, key: <TenantKey>, gives: tenant }

examples:
  notes/index.ts: |
    'use server';
    import { getServerSession } from 'next-auth';
    import { redirect } from 'next/navigation';
    import { open, signedIn, withUser } from '../client';
    function helper() {}
    export async function search(text) { return helper(text); } // route POST notes.search public
    export const remove = async (id) => { // route POST notes.remove authenticated
      if (!(await getServerSession())) throw new Error('Unauthorized');
      redirect('/notes');
    };
    export const wrapped = withUser(async (id) => id); // route POST notes.wrapped authenticated
    export const count = open.action(async () => 1); // route POST notes.count public
    export const save = signedIn.inputSchema(note).action(async () => 1); // route POST notes.save authenticated
  client.ts: |
    import { getServerSession } from 'next-auth';
    import { createSafeActionClient } from 'next-safe-action';
    export const open = createSafeActionClient();
    export const signedIn = open.use(async ({ next }) => {
      if (!(await getServerSession())) throw new Error('No session');
      return next({});
    });
    export const withUser = (run) => async (id) => ((await getServerSession()) ? run(id) : { error: 'Unauthorized' });
  form.tsx: |
    export function Form() {
      async function send(form) { // route POST form.send public
        'use server';
      }
      return <form action={send} />;
    }
