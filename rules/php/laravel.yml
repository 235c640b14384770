library: Laravel
packages: [Illuminate, Laravel, Livewire]

names:
  Facade: "{Illuminate.Support.Facades.,}"
  LaravelRequest: "{<Request>,Illuminate.Http.Request,Illuminate.Foundation.Http.FormRequest,request()}"
  AnyRequest: "{<LaravelRequest>,<Facade>{Request,Input}}"
  Model: "Illuminate.{Database.Eloquent.{Model,Relations.Pivot},Foundation.Auth.User}"
  LaravelController: ["?Controller", Illuminate.Routing.Controller]
  RouteClosure: /^Route(::(get|post|put|patch|delete|options|any|match))?$/
  Disk: "<Facade>Storage{,.disk()}"
  HttpFacade: "<Facade>Http{,.*()}"

collections: ["{collect(),Illuminate.Support.Collection}"]
namespaces: [Illuminate.Support.Str]

operations:
  - { does: copy, method: collect, on: collect }
  - { does: starts-with, method: startsWith }
  - { does: ends-with, method: endsWith }
  - { does: check-characters, method: [isUuid, isUlid] }
  - {
      does: look-up,
      method: "*",
      on: ["<Model>*", "<Facade>{DB,Cache,Auth,Session}{,.*}", "Illuminate.{Database,Contracts,Cache}.*"],
    }

remedies:
  sql-injection: Write `?` in the raw text, and give the values as its bindings. Choose column names from a fixed list.
  mass-assignment: Give `$request->validated()` or `$request->only([…])`, and list the model's `$fillable` columns.
  open-redirect: Redirect to a named route, or use `redirect()->intended()`.

sources:
  - call: <AnyRequest>.{input,get,query,post,all,json,string,str,cookie,header,route,segment,segments,collect,except,getContent,userAgent,bearerToken,old}
  - { call: <AnyRequest>.only, safeFor: mass-assignment }
  - {
      call: ["<LaravelRequest>.validate", "{<Facade>Validator.make(),validator()}.{validate,validated}"],
      safeFor: mass-assignment,
    }
  - { call: "*.validate", when: [{ on: 0, named: <LaravelRequest> }], safeFor: mass-assignment }
  # Its rules are in another class.
  - { call: "<LaravelRequest>.{validated,safe}", safeFor: mass-assignment, checkedNear: /./ }
  - { call: "<AnyRequest>.{path,decodedPath,fullUrl,getRequestUri}", safeFor: <OwnAddress> }
  - { call: "{request,old}", when: [{ on: 0 }] }
  - read: "{Illuminate.Http.Request,Illuminate.Foundation.Http.FormRequest,request()}"
    key: /^(?!(attributes|query|request|headers|server|files|cookies|session|route|user|auth|method|ip|file|has[A-Z]?\w*|is[A-Z]?\w*)$)[a-z]\w*$/
  - { call: "*.getClientOriginal{Name,Extension}", safeFor: path-traversal }

parameters:
  - {
      path: '/Http\/Controllers\//',
      isPublic: true,
      functionName: &action "/^(?!__construct|callAction)./",
      exceptType: "*",
      name: &variable '/^\$(?!(request|req|next|router?|query)$)/',
    }
  - { path: '/Http\/Controllers\//', isPublic: true, functionName: *action, type: "?string" }
  - { functionName: <RouteClosure>, exceptType: "*", name: *variable }
  - { functionName: <RouteClosure>, type: "?string" }

sinks:
  - weakness: sql-injection
    call:
      - "<Facade>DB{,.connection()}.{raw,select,selectOne,scalar,insert,update,delete,statement,affectingStatement,unprepared,cursor}"
      - "*.{{select,from,where,orWhere,having,orHaving,orderBy,groupBy}Raw,fromQuery}"
      - Illuminate.Database.Query.Expression
    operand: 0
  - {
      weakness: xss,
      call: [response, "response().make", Illuminate.Http.Response, "<Facade>Response.make"],
      when: [{ near: /^content-type$/i, not: true }, { on: 2, not: true }],
      operand: 0,
      shallow: true,
    }
  - { weakness: xss, call: Illuminate.Support.HtmlString, operand: 0 }
  - {
      weakness: xss,
      returnedBy: { functionName: <RouteClosure> },
      shallow: true,
      when: [{ on: 0, matches: "/[^…]/" }],
    }
  - weakness: xss
    returnedBy: { base: <LaravelController> }
    returnType: /^$/
    when: [{ on: 0, matches: "/[ <]/" }]
    shallow: true
    textOnly: true
  - {
      weakness: open-redirect,
      call:
        [
          redirect,
          "{redirect(),<Facade>Redirect}.{to,away,guest,secure}",
          Illuminate.Http.RedirectResponse,
          "response().redirectTo",
        ],
      operand: 0,
    }
  - {
      weakness: path-traversal,
      call:
        [
          "{response(),<Facade>Response}.{download,file}",
          "<Facade>File.{get,put,append,delete,copy,move,files,deleteDirectory,getRequire}",
        ],
      operand: 0,
    }
  - weakness: path-traversal
    call: <Disk>.{get,put,download,response,delete,readStream,path,copy,move}
    operand: 0
    severity: medium
    note: The path cannot leave the disk's root, but can name any file in it.
  - {
      weakness: unrestricted-upload,
      call: "*.{storeAs,storePubliclyAs,move}",
      when: [{ near: /^getClientOriginal/ }, { near: '/mimes|(^|\|)image\b|^in_array$/', not: true }],
      operand: 1,
    }
  - { weakness: ssrf, call: "<HttpFacade>.{get,post,put,patch,delete,head}", operand: 0 }
  - { weakness: mass-assignment, call: "*.{forceFill,forceCreate}", operand: 0, ownKeys: true }
  - weakness: mass-assignment
    call: [<Model>, "<Model>*.{create,update,fill}"]
    operand: 0
    ownKeys: true
    confidence: low
    note: The model's `$fillable` or `$guarded` may limit the columns.
  - {
      weakness: mass-assignment,
      call: "<Facade>DB.table()*.{insert,insertGetId,update}",
      when: [{ near: '/^(all|except|\$_POST|\$_REQUEST)$/' }],
      operand: 0,
      ownKeys: true,
    }

misuses:
  - { rule: tls-unverified, call: <HttpFacade>.withoutVerifying }
  - {
      rule: debug-mode,
      target: /^debug$/,
      is: true,
      path: /(^|\/)config\/app\.php$/,
      remedy: "Write `env('APP_DEBUG', false)`.",
    }
  - { rule: script-readable-cookie, target: /^http_only$/, is: false, path: /(^|\/)config\/session\.php$/ }
  - {
      rule: csrf-disabled,
      call: "*.validateCsrfTokens",
      when: [{ on: 0|except, matches: '/(^| )\/?\*( |$)/' }],
    }

models:
  # What comes back is a response or an address on this server, and not the input that went in.
  - call:
      - "{view,response,redirect,back,to_route,route,action,asset,csrf_token,csrf_field,method_field,bcrypt,encrypt,decrypt,config,env,auth,app,now}"
      - "{response(),redirect(),back(),view(),<Facade>{Response,Redirect,View}}{,.*}.{json,view,make,route,back,with,withErrors,withInput,download,stream,streamDownload}"
      - "<Facade>{Hash.make,Crypt.{encrypt,decrypt}{,String},URL.{route,signedRoute}}"
      - "{Illuminate.Support.,}{Str.slug,Js.from}"
      # Of an upload, the sender chooses only the name and the content.
      - "*.{getRealPath,getPathname,getSize,hashName,guessExtension,store,storePublicly}"
      - "{Carbon.Carbon,Illuminate.Support.Carbon}{,.parse,.createFromFormat}"
    sanitizes: all
  # An address with a scheme stays as it is.
  - { call: "{url,secure_url}", wraps: 0 }
  - { call: "{__,trans,trans_choice}", carries: 1+ }
  - { call: "{base,app,storage,public,resource}_path", carries: 0 }
  - { call: "{abort,dd}", exits: true }
  - { call: throw_unless, asserts: 0 }
  # src/languages/php/lower/validation.ts gives this the fields that a strict rule checks.
  - { call: "%validated", validates: { operand: 0+, for: all, orThrows: true } }

channels:
  - { name: blade, call: [view, "<Facade>View.make", "response().view"], key: 0, sends: 1 }
  - { name: blade, engines: [blade] }
  - { name: session, call: ["{session(),<Facade>Session,*equest.session()}.{put,flash}"], key: 0, sends: 1 }
  - {
      name: session,
      call: [session, "{session(),<Facade>Session,*equest.session()}.{get,pull}"],
      key: 0,
      receives: result,
    }
  - { name: model, call: "<Model>{,.*}.{create,update,forceCreate}", key: this, sends: 0, kind: stored }
  - {
      name: model,
      call: "<Model>{,.*}.{find,findOrFail,first,firstOrFail}",
      key: this,
      receives: result,
      kind: stored,
    }
  - { name: model, call: "<Model>{,.*}.{all,get,paginate}", key: this, receives: items, kind: stored }

examples:
  app/Models/Post.php: |
    <?php
    namespace App\Models;
    class Post extends \Illuminate\Database\Eloquent\Model {}
  app/Http/Controllers/PostController.php: |
    <?php
    namespace App\Http\Controllers;
    use App\Models\Post;
    use Illuminate\Http\Request;
    use Illuminate\Support\Facades\{DB, Http, Storage};
    class PostController extends \Illuminate\Routing\Controller {
      public function search(Request $request, $sort, int $page) {
        DB::select("select * from posts where title = '{$request->title}'"); // ! sql-injection
        DB::select("select * from posts where title = ? limit $page", [$request->input('title')]); // ok
        Post::where('title', $request->title)->orderByRaw($sort)->get(); // ! sql-injection
        Http::timeout(5)->get(request('feed')); // ! ssrf
        return view('posts.list', ['term' => $request->query('q'), 'title' => 'Posts'])->with('sort', $sort);
      }
      public function store(Request $request) {
        $data = $request->validate(['size' => 'required|integer', 'name' => ['required', 'string']]);
        DB::statement("update a set b = {$data['size']} + {$request->size} + " . $request->input('size')); // ok
        DB::statement("update a set b = {$data['name']}"); // ! sql-injection
        Post::create($data); // ok
        Post::create(['body' => $request->input('body')]); // ok
        Post::first()->forceFill($request->all()); // ! mass-assignment
        $request->file('a')->storeAs('public', $request->file('a')->getClientOriginalName()); // ! unrestricted-upload
        if ($data) return redirect()->route('posts', $request->input('next')); // ok
        return redirect($request->input('next')); // ! open-redirect
      }
      public function show(string $name) {
        if ($name === 'all') return view('posts.all', ['posts' => Post::all()]);
        if (rand()) return response()->download(storage_path("files/$name")); // ! path-traversal
        return "Hello $name"; // ! xss
      }
    }
  routes/web.php: |
    <?php
    Route::get('/a/{name}', fn ($name) => "<b>$name</b>"); // ! xss
    Route::get('/b/{name}', fn ($name) => ['name' => $name]); // ok
  resources/views/posts/list.blade.php: |
    @extends('layout')
    @section('body')
    <p title="{{ $term }}">{{ $term }} {!! $title !!} {!! nl2br(e($term)) !!} {{-- {!! $term !!} --}}</p> # ok
    @auth {!! $term !!} @else {{ $term }} @endauth # ! xss
    {!! $sort !!} # ! xss
    <a href="{{ $term }}">a</a> # ! xss
    <a href="{{ $term->url() }}">a</a> # ok
    @if (is_numeric($term)) {!! $term !!} @endif # ok
    @php $copy = $term; @endphp
    <script>let a = {{ $copy }};</script> # ! xss
    <script>let b = @json($term);</script> # ok
    {!! request('tab') !!} # ! xss
    @include('posts.row', ['text' => $term])
    <x-note :long-text="$term" />
    @endsection
  resources/views/posts/row.blade.php: |
    {!! $text !!} # ! xss
  resources/views/components/note.blade.php: |
    {!! $longText !!} # ! xss
  resources/views/posts/all.blade.php: |
    @forelse ($posts as $post)
      {!! $post->body !!} # ! xss
      {!! $post->id !!} # ok
    @empty None @endforelse
