# src/languages/ruby/frameworks/sinatra.ts makes a method of each route's block and each filter's.
library: Sinatra's routes and filters

routing:
  name: Sinatra
  # A file with routes need not name the library.
  mentions: [sinatra, Sinatra, "get '", 'get "', "post '", 'post "']
  middleware: { continues: unless-stopped }
  routers: [{ name: sinatra.Routes, shared: true, root: true }]
  routes: [{ call: $$framework.handle, on: sinatra.Routes, methods: 0, path: 1, handlers: 2, member: 3 }]
  filters: { adds: before_action, removes: skip_before_action, paths: path, condition: if }

refusals:
  - { name: /^redirect$/, diverts: true, throws: true }
  - { name: "/^(halt|error!)$/", when: [{ on: 0+, matches: "/^40[13]$/" }], denies: true, throws: true }
  - { name: "/^(halt|error!)$/", throws: true }

examples:
  app.rb: |
    require 'sinatra/base'
    class Shop < Sinatra::Base
      helpers do
        def current_user = User.find_by(id: session[:user_id])
      end
      before '/account/*' do
        redirect '/login' unless session[:user_id]
      end
      get('/') { erb :index } # route GET / public
      get('/account/orders') { erb :orders } # route GET /account/orders authenticated
      namespace '/admin' do
        delete '/items/:id' do |id| # route DELETE /admin/items/:id role
          halt 403 unless current_user&.admin?
          Item.destroy(id)
        end
      end
    end
