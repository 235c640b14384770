library: Connexion
packages: [connexion]

routing:
  readsOpenApi: true
  parameters: [{ gives: path }, { gives: query }]

guards:
  - { call: openapi.security, when: [{ on: 0 }], grants: role, roles: 0+ }
  - { call: openapi.security, grants: authenticated }

examples:
  shop/app.py: |
    import connexion
    app = connexion.App(__name__, specification_dir='spec/')
    app.add_api('shop.yaml')
  shop/spec/shop.yaml: |
    servers: [{ url: /v1 }]
    security: [{ token: [] }]
    paths:
      /pets/{id}:
        get: { operationId: shop.pets.show, security: [] }
        put: { operationId: change, x-openapi-router-controller: shop.pets }
        delete: { operationId: shop.pets.remove, security: [{ oauth: [admin] }] }
  shop/pets.py: |
    def show(id): pass  # route GET /v1/pets/{id} public
    def change(id, body): pass  # route PUT /v1/pets/{id} authenticated
    def remove(id): pass  # route DELETE /v1/pets/{id} role
