library: Django Ninja
packages: [ninja]

names:
  NinjaCall: ["ninja.Router.{<Verb>,api_operation,add_router}", "ninja{,.main,.router}.{NinjaAPI,Router}"]

routing:
  keepsSlash: true
  handler: { parameters: [django.http.HttpRequest] }
  parameters: [{ gives: path }, { gives: query }]
  routers:
    - { name: ninja.Router, call: "ninja{,.main}.NinjaAPI", aliases: [urls], root: true }
    - { name: ninja.Router, call: "ninja{,.router}.Router" }
  routes:
    - { call: ninja.Router.<Verb>, path: 0|path, handlers: view_func, decorates: true }
    - {
        call: ninja.Router.api_operation,
        path: 1|path,
        methods: 0|methods,
        handlers: view_func,
        decorates: true,
      }
  uses:
    - { call: ninja.Router.add_router, path: 0|prefix, mounts: 1|router }

guards:
  - { call: <NinjaCall>, when: [{ on: auth, is: null }], grants: public }
  - call: <NinjaCall>
    when: [{ on: auth, isFunction: true }]
    attaches: auth
    calling: { parameters: [django.http.HttpRequest], continues: by-true }
  - { call: <NinjaCall>, when: [{ on: auth, matches: /superuser|staff/i }], grants: role }
  - { call: <NinjaCall>, when: [{ on: auth }], grants: authenticated }

examples:
  shop/api.py: |
    from ninja import Router
    router = Router()
    @router.get('/{id}')  # route GET /api/items/{id} authenticated
    def one(request, id: int): pass
    @router.post('/ask', auth=None)  # route POST /api/items/ask public
    def ask(request): pass
  shop/urls.py: |
    from django.urls import path
    from ninja import NinjaAPI
    from ninja.security import django_auth
    api = NinjaAPI(auth=django_auth)
    api.add_router('/items', 'shop.api.router')
    urlpatterns = [path('api/', api.urls)]
