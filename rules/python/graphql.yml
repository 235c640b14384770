library: Graphene, Strawberry and Ariadne
packages: [graphene, graphene_django, graphene_sqlalchemy, strawberry, ariadne]

names:
  # The schema says which arguments are numbers, and these nearly always are.
  ResolverArgument: /^(?!(_\w*|root|parent|obj|self|cls|info|first|last|limit|offset|skip|page|count)$)/

parameters:
  - base: graphene*.{ObjectType,Mutation,ClientIDMutation,DjangoObjectType,SQLAlchemyObjectType}
    functionName: /^(resolve_\w+|mutate(_and_get_payload)?)$/
    name: <ResolverArgument>
    exceptType: <Converted>
    safeFor: <Declared>
  - functionName: /^(resolve_\w+|\w+_resolver|mutate)$/
    previous: /^_?info$/
    name: <ResolverArgument>
    exceptType: <Converted>
    safeFor: <Declared>
  - functionAnnotation: ["strawberry{,_django}.{field,mutation,subscription}", "ariadne.*.{field,source}"]
    name: <ResolverArgument>
    exceptType: <Converted>
    safeFor: <Declared>

routing:
  name: GraphQL
  kind: graphql
  separator: .
  parameters:
    - { type: "?{Info,ResolveInfo,GraphQLResolveInfo}", gives: nothing }
    - { type: "?{str,int,float,bool,ID,UUID}", gives: body }
  # The schema is served by a route of another framework, whose guards are not known here.
  routers:
    - { name: graphql.Schema }
    - { name: ariadne.Type, call: ariadne.QueryType, fixedPrefix: Query }
    - { name: ariadne.Type, call: ariadne.MutationType, fixedPrefix: Mutation }
    - { name: ariadne.Type, call: ariadne.SubscriptionType, fixedPrefix: Subscription }
    - {
        name: ariadne.Type,
        call: ariadne.ObjectType,
        when: [{ on: 0, matches: /^(Query|Mutation)$/ }],
        prefix: 0,
      }
  routes:
    - {
        call: "{graphene,strawberry,strawberry.federation}.Schema",
        on: graphql.Schema,
        handlers: 0|1|query|mutation|subscription,
        view: fields,
      }
    - { call: "ariadne.Type.{field,set_field,source}", path: 0, handlers: 1, decorates: true }
  views:
    - name: fields
      actions:
        - { annotation: "strawberry{,_django}.{field,mutation,subscription}", path: "${class}.${camelName}" }
        - { matches: /^resolve_(\w+)$/, path: "${class}.${camelName}" }
        - {
            isField: true,
            via: [mutate, mutate_and_get_payload, perform_mutate],
            path: "${class}.${camelName}",
          }

guards:
  - { call: graphql_jwt.decorators.login_required, grants: authenticated }
  - { call: "graphql_jwt.decorators.{staff_member,superuser,permission}_required", grants: role, roles: 0 }
  - call: strawberry{,_django}.{field,mutation,subscription}
    attaches: permission_classes
    calling: { method: has_permission, continues: by-true }

context:
  - { of: "*info.context", key: <UserKey>, gives: user }
  - { call: "*info.context.get", when: [{ on: 0, matches: <UserKey> }], gives: user }

examples:
  schema.py: |
    import os, ariadne, graphene, strawberry
    class Query(graphene.ObjectType):
        def resolve_tool(root, info, first, name):
            os.system(name)  # ! command-injection
            os.system(f'{root.name} {first}')  # ok
    @strawberry.type
    class Mutation:
        @strawberry.mutation
        def run(self, name: str, size: int) -> str:
            os.system(name)  # ! command-injection
            os.system(f'head -{size}')  # ok
    query = ariadne.QueryType()
    @query.field('tool')
    def tool(_, info, name):
        os.system(name)  # ! command-injection
  shop/with_graphene.py: |
    import graphene
    from graphql_jwt.decorators import login_required
    class AddNote(graphene.Mutation):
        def mutate(root, info, text):  # route ANY Mutation.addNote authenticated
            if not info.context.user.is_authenticated:
                raise Exception('Authentication required')
    class Query(graphene.ObjectType):
        @login_required
        def resolve_my_notes(root, info): pass  # route ANY Query.myNotes authenticated
        def resolve_news(root, info): pass  # route ANY Query.news unknown
    class Mutation(graphene.ObjectType):
        add_note = AddNote.Field()
    schema = graphene.Schema(query=Query, mutation=Mutation)
  shop/with_strawberry.py: |
    import strawberry
    class IsStaff(strawberry.BasePermission):
        def has_permission(self, source, info, **kwargs):
            return info.context['user'].is_staff
    @strawberry.type
    class Query:
        @strawberry.field(permission_classes=[IsStaff])  # route ANY Query.allUsers role
        def all_users(self) -> str: pass
    schema = strawberry.Schema(Query)
  shop/with_ariadne.py: |
    from ariadne import MutationType
    mutation = MutationType()
    @mutation.field('rename')  # route ANY Mutation.rename unknown
    def rename(_, info, name): pass
