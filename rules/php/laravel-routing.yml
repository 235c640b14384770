# src/languages/php/lower/laravel-routes.ts writes out resources, `withRouting` and a controller's own middleware.
library: Laravel's routes

names:
  Route: "{<Facade>Route,Illuminate.Routing.Router}"
  Verb: "{get,post,put,patch,delete,options,any}"
  Middleware: laravel.middleware
  Describes: "{name,as,domain,where,whereNumber,whereAlpha,whereAlphaNumeric,whereUuid,whereUlid,whereIn,namespace,controller,scopeBindings,withoutScopedBindings}"
  Adjusts: "{only,except,names,parameters,parameter,shallow,scoped,defaults,missing,withTrashed,block}"
  Signs: "{auth(),auth().guard(),<Facade>Auth{,.guard()}}"
  Asks: "{<Facade>Gate{,.forUser()},Illuminate.Contracts.Auth.Access.Gate}"

routing:
  name: Laravel
  mentions:
    [
      Route::get,
      Route::post,
      Route::any,
      Route::match,
      Route::group,
      Route::prefix,
      Route::middleware,
      Route::resource,
      Route::apiResource,
      Route::controller,
      Route::put,
      Route::delete,
      Route::view,
      withRouting,
      withMiddleware,
      middlewareGroups,
      middlewareAliases,
      routeMiddleware,
    ]
  handler: { parameters: [] }
  middleware: { parameters: [Illuminate.Http.Request, next], method: handle }
  parameters:
    - {
        type: "Illuminate.{Http.Request,Foundation.Http.FormRequest}",
        gives: nothing,
        named: Illuminate.Http.Request,
      }
  namesGuards: <Middleware>
  aliases:
    - {
        base: Illuminate.Foundation.Http.Kernel,
        table: middlewareGroups|middlewareAliases|routeMiddleware,
        everywhere: middleware,
      }
    - { call: "*{Middleware,middleware}.alias", table: 0 }
    - { call: "*{Middleware,middleware}.{web,api}", value: 0+, adds: true }
    - {
        call:
          [
            "*{Middleware,middleware}.{group,appendToGroup,prependToGroup}",
            "<Route>.{pushMiddlewareToGroup,middlewareGroup}",
          ],
        name: 0,
        value: 1,
        adds: true,
      }
    - { call: "{<Route>,*router}.aliasMiddleware", name: 0, value: 1 }
  routers:
    - { name: laravel.Router, type: Illuminate.Routing.Router, root: true, shared: true }
  routes:
    - {
        call: <Route>.<Verb>,
        on: laravel.Router,
        path: 0,
        handlers: 1.uses,
        guards: 1.middleware,
        gives: laravel.Route,
      }
    - { call: <Route>.<Verb>, on: laravel.Router, path: 0, handlers: 1, gives: laravel.Route }
    - { call: laravel.Router.<Verb>, path: 0, handlers: 1, gives: laravel.Route }
    - { call: <Route>.match, on: laravel.Router, methods: 0, path: 1, handlers: 2, gives: laravel.Route }
    - { call: laravel.Router.match, methods: 0, path: 1, handlers: 2, gives: laravel.Route }
    - { call: <Route>.view, on: laravel.Router, method: GET, path: 0, handlers: last, gives: laravel.Route }
    - { call: laravel.Router.view, method: GET, path: 0, handlers: last, gives: laravel.Route }
  uses:
    - {
        call: "*{Middleware,middleware}.{append,prepend,use}",
        on: laravel.Router,
        guards: 0+,
        everywhere: true,
      }
  groups:
    - { call: "laravel.Route.middleware", amends: true, guards: 0+ }
    - { call: "laravel.Route.withoutMiddleware", amends: true, removes: 0+ }
    - { call: "laravel.Route.{can,<Describes>,<Adjusts>}", amends: true }
    - { call: <Route>.group, on: laravel.Router, path: 0.prefix, guards: 0.middleware, callback: last }
    - { call: <Route>.prefix, on: laravel.Router, path: 0 }
    - { call: <Route>.middleware, on: laravel.Router, guards: 0+ }
    - { call: <Route>.withoutMiddleware, on: laravel.Router, removes: 0+ }
    - { call: "<Route>.{can,<Describes>}", on: laravel.Router }
    - { call: "<Route>.{resource,apiResource}", on: laravel.Router, callback: last, gives: laravel.Route }
    - { call: laravel.Router.group, callback: last }
    - { call: laravel.Router.prefix, path: 0 }
    - { call: laravel.Router.middleware, guards: 0+ }
    - { call: laravel.Router.withoutMiddleware, removes: 0+ }
    - { call: "laravel.Router.{can,<Describes>}" }
    - { call: "laravel.Router.{resource,apiResource}", callback: last, gives: laravel.Route }

guards:
  - { call: "%middleware", attaches: 0 }
  - call:
      - <Middleware>.{auth,auth_basic,verified,password_confirm,jwt_auth,jwt_verify}
      - Illuminate.Auth.Middleware.{Authenticate,AuthenticateWithBasicAuth,EnsureEmailIsVerified,RequirePassword}
      - "<Signs>.{authenticate,userOrFail}"
    grants: authenticated
  - call:
      - <Middleware>.{can,role,permission,role_or_permission,ability,abilities,scope,scopes}
      - Illuminate.Auth.Middleware.Authorize
      - "{laravel.Route,laravel.Router,<Route>}.can"
      - "{<Asks>,Illuminate.Foundation.Auth.Access.AuthorizesRequests,Illuminate.Routing.Controller}.authorize"
    grants: role
    roles: 0
  - { call: [<Middleware>.guest, Illuminate.Auth.Middleware.RedirectIfAuthenticated], grants: nothing }
  - call:
      - <Middleware>.{web,api,throttle,signed,bindings,cache_headers,precognitive,auth_session,cors}
      - Illuminate.*.{EncryptCookies,AddQueuedCookiesToResponse,StartSession,AuthenticateSession,ShareErrorsFromSession,SubstituteBindings,VerifyCsrfToken,ValidateCsrfToken,PreventRequestForgery,ThrottleRequests,ThrottleRequestsWithRedis,ValidateSignature,SetCacheHeaders,TrimStrings,ConvertEmptyStringsToNull,HandleCors,HandlePrecognitiveRequests,AddLinkHeadersForPreloadedAssets}
      - Laravel.*.{EnsureFrontendRequestsAreStateful,CreateFreshApiToken,AuthenticateSession}
      - Illuminate.*.{TrustProxies,TrustHosts,PreventRequestsDuringMaintenance,CheckForMaintenanceMode,ValidatePostSize,ValidatePathEncoding,InvokeDeferredCallbacks,FrameGuard}
      - "{Fideloper.Proxy.TrustProxies,Fruitcake.Cors.HandleCors}"
      - Inertia.Middleware
      - "<Signs>.{guard,guest,attempt,logout,shouldUse,validate,viaRemember,routes}"
      - "{auth,<Facade>Auth.guard}"
    grants: nothing

context:
  - { call: ["<Signs>.{user,id,check}", "{<LaravelRequest>,<Facade>Request}.user"], gives: user }
  - { call: "<AnyRequest>.bearerToken", gives: credential }
  - { call: "<Signs>.{login,loginUsingId,attempt}", gives: sign-in }
  - { call: ["<Asks>.{allows,check,any}", "%can", "*.tokenCan"], gives: role }
  - { call: "<AnyRequest>.{input,get,post,json,string,integer,boolean,validate}", input: body }

refusals:
  - { name: /^abort$/, throws: true }
  - {
      name: /^(route|to_route|guest|to)$/,
      when: [{ on: 0, matches: '/(^|[\/.])(log|sign)[-_]?in\b/i' }],
      denies: true,
    }
  - { name: /^(redirect|to_route|back)$|^Redirect\./, diverts: true }

tables:
  - { call: "<Model>.{find,findOrFail}", table: this, id: 0 }
  - { call: "<Model>.destroy", table: this, does: delete, id: 0 }
  - { call: "<Model>.{query,all,with,select,latest,orderBy,paginate}", table: this }
  - { call: "<Model>.{create,forceCreate}", table: this, does: create, values: 0 }
  - { call: "<Model>.{where,firstWhere}", table: this, column: 0, value: last }
  - { call: "<Facade>DB.table", table: 0 }
  - { call: "{<Model>,<Facade>DB}.*.{where,firstWhere}", column: 0, value: last }
  - { call: "{<Model>,<Facade>DB}.*.{find,findOrFail}", id: 0 }
  - { call: "{<Model>,<Facade>DB}.*.{update,save}", does: update, values: 0 }
  - { call: "{<Model>,<Facade>DB}.*.insert", does: create, values: 0 }
  - { call: "{<Model>,<Facade>DB}.*.{delete,forceDelete}", does: delete }

examples:
  bootstrap/app.php: |
    <?php
    use Illuminate\Foundation\{Application, Configuration\Middleware};
    return Application::configure(basePath: dirname(__DIR__))
      ->withRouting(web: __DIR__ . '/../routes/web.php', api: __DIR__ . '/../routes/api.php')
      ->withMiddleware(function (Middleware $middleware) {
        $middleware->alias(['admin' => App\OnlyAdmins::class]);
      })->create();
  app/OnlyAdmins.php: |
    <?php
    namespace App;
    class OnlyAdmins {
      public function handle($request, \Closure $next) {
        abort_unless($request->user()?->is_admin, 403);
        return $next($request);
      }
    }
  app/Http/Controllers/NoteController.php: |
    <?php
    namespace App\Http\Controllers;
    use Illuminate\Support\Facades\Gate;
    class NoteController extends \Illuminate\Routing\Controller {
      public function __construct() { $this->middleware('auth')->except(['index', 'show']); }
      public function index() { return view('notes'); }
      public function show($id) { return view('note'); }
      public function store() { return back(); }
      public function update($id) { $this->authorize('update', $id); }
      public function destroy($id) { if (Gate::denies('delete')) abort(403); }
    }
  routes/web.php: |
    <?php
    use App\Http\Controllers\NoteController;
    use Illuminate\Support\Facades\Route;
    Route::get('/', fn () => view('home'))->name('home'); // route GET / public
    Route::view('/about', 'about'); // route GET /about public
    Route::post('/notes', [NoteController::class, 'store']); // route POST /notes authenticated
    Route::get('/old', 'NoteController@index')->name('old')->middleware(['throttle:9', 'auth']); // route GET /old authenticated
    Route::prefix('admin')->name('admin.')->middleware('admin')->group(function () {
      Route::match(['get', 'post'], 'users/{id}', fn ($id) => 1); // route GET /admin/users/{id} role, POST /admin/users/{id} role
      Route::get('status', fn () => 1)->withoutMiddleware('admin'); // route GET /admin/status public
    });
    Route::group(['prefix' => 'mine', 'middleware' => 'auth'], function () {
      Route::controller(NoteController::class)->group(function () {
        Route::get('/list', 'index'); // route GET /mine/list authenticated
        Route::get('/all', 'index')->can('list'); // route GET /mine/all role
      });
    });
    Route::get('/audit/', fn () => abort_if(auth()->user()->cannot('audit'), 403)); // route GET /audit role
    Route::get('/odd', fn () => 1)->middleware('odd'); // route GET /odd unknown
  routes/api.php: |
    <?php
    use App\Http\Controllers\NoteController;
    Route::apiResource('notes', NoteController::class)->except('index'); // route POST /api/notes authenticated, GET /api/notes/{note} public, PUT /api/notes/{note} role, PATCH /api/notes/{note} role, DELETE /api/notes/{note} role
    Route::resource('users.entries', NoteController::class)->only(['show'])->middleware('auth:sanctum'); // route GET /api/users/{user}/entries/{entry} authenticated
