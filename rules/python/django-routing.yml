library: Django
packages: [django, rest_framework]

names:
  DjangoPath: [django.urls.path, django.urls.re_path, "django.conf.urls.{url,re_path}"]
  DjangoAuth: django.contrib.auth
  Permissions: rest_framework.permissions
  RestView: ["rest_framework*{View,ViewSet}", "*{APIView,ViewSet}"]
  RestAction: rest_framework.decorators.action
  Lookup: "{${lookup_url_kwarg|lookup_field|pk}}"
  Manager: "*.objects"
  Queries: "*.objects*"
  Narrowing: "{filter,get,aget,get_or_create,aget_or_create}"

routing:
  keepsSlash: true
  handler: { parameters: [django.http.HttpRequest] }
  middleware: { parameters: [django.http.HttpRequest], wraps: true, hooks: "{process_request,process_view}" }
  parameters: [{ gives: path }]
  settings: [MIDDLEWARE]
  routers:
    - { name: django.Urls, root: true }
    - name: rest_framework.Router
      call: "rest_framework{,_extensions}.routers.{,Extended}{Default,Simple}Router"
      aliases: [urls]
      root: true
  routes:
    - { call: <DjangoPath>, on: django.Urls, path: 0|route, handlers: 1|view, view: verbs }
    - call: rest_framework.Router.register
      when: [{ on: this.trailing_slash, is: false }]
      path: 0|prefix
      handlers: 1|viewset
      view: viewset
    - { call: rest_framework.Router.register, path: 0|prefix, handlers: 1|viewset, view: viewset, ending: / }
  uses:
    - { call: "django.{urls,conf.urls}.include", on: django.Urls, mounts: 0|0.0, exported: urlpatterns }
  verbs:
    - { annotation: rest_framework.decorators.api_view, methods: 0|http_method_names, method: GET }
    - { annotation: django.views.decorators.http.require_http_methods, methods: 0 }
    - { annotation: django.views.decorators.http.require_POST, method: POST }
    - { annotation: "django.views.decorators.http.require_{GET,safe}", method: GET }
  views:
    - name: verbs
      actions:
        - name: get
          inherits:
            - "*{Template,List,Detail,Form,Create,Update,Delete,Redirect,Archive,Index,Login,Filter,Change,Reset}View"
            - "*.{List,ListCreate,Retrieve,RetrieveUpdate,RetrieveDestroy,RetrieveUpdateDestroy}APIView"
          via: [list, retrieve, get_object, get_queryset, get_context_data, get_redirect_url]
        - name: post
          inherits:
            [
              "*{Form,Create,Update,Delete,Login,Logout,Change,Reset,ObtainPair}View",
              "*CreateAPIView",
              "*.ObtainAuthToken",
            ]
          via: [create, perform_create, form_valid, get_object, get_queryset]
        - name: "{put,patch}"
          inherits: "*Update{,Destroy}APIView"
          via: [update, get_object, get_queryset, perform_update]
        - {
            name: delete,
            inherits: "*DestroyAPIView",
            via: [destroy, get_object, get_queryset, perform_destroy],
          }
        - { name: "{head,options}" }
    - name: viewset
      actions:
        - { name: list, method: GET, inherits: "*{ModelViewSet,ListModelMixin}", via: get_queryset }
        - { name: create, method: POST, inherits: "*.{ModelViewSet,CreateModelMixin}", via: perform_create }
        - name: retrieve
          method: GET
          path: <Lookup>
          inherits: "*{ModelViewSet,RetrieveModelMixin}"
          via: [get_object, get_queryset]
        - name: update
          method: PUT
          path: <Lookup>
          inherits: "*.{ModelViewSet,UpdateModelMixin}"
          via: [update, get_object, get_queryset, perform_update]
        - name: partial_update
          method: PATCH
          path: <Lookup>
          inherits: "*.{ModelViewSet,UpdateModelMixin}"
          via: [update, get_object, get_queryset, perform_update]
        - name: destroy
          method: DELETE
          path: <Lookup>
          inherits: "*.{ModelViewSet,DestroyModelMixin}"
          via: [get_object, get_queryset, perform_destroy]
        - annotation: <RestAction>
          when: [{ on: detail, is: true }]
          path: <Lookup>/${url_path|name}
          method: GET
          methods: 0|methods
        - { annotation: <RestAction>, path: "${url_path|name}", method: GET, methods: 0|methods }
  classes:
    - {
        mixinsBefore: "*{View,ViewSet}",
        method: dispatch,
        calling: { parameters: [django.http.HttpRequest] },
      }
    - { base: "*.UserPassesTestMixin", method: test_func, calling: { continues: by-true } }
    - base: [<RestView>, "*.ObtainAuthToken"]
      annotation: rest_framework.decorators.api_view
      attribute: permission_classes
      getter: get_permissions
      setting: REST_FRAMEWORK.DEFAULT_PERMISSION_CLASSES
      calling:
        { parameters: [rest_framework.request.Request, ""], method: has_permission, continues: by-true }
      skips: <DjangoAuth>.middleware.LoginRequiredMiddleware

guards:
  - call:
      - <DjangoAuth>.decorators.login_required
      - "{<DjangoAuth>.mixins,braces.views,guardian.mixins}.LoginRequiredMixin"
      - <DjangoAuth>.middleware.LoginRequiredMiddleware
      - <DjangoAuth>.views.{PasswordChangeView,PasswordChangeDoneView}{,.as_view}
      - <Permissions>.{IsAuthenticated,DjangoModelPermissions,DjangoObjectPermissions}
      - "{oauth2_provider.contrib.rest_framework.{TokenHasScope,TokenHasReadWriteScope},rest_framework_api_key.permissions.HasAPIKey}"
      - oauth2_provider.decorators.protected_resource
      - "{allauth.account.decorators.verified_email_required,django_otp.decorators.otp_required}"
      - knox.views.{Logout,LogoutAll}View{,.as_view}
    grants: authenticated
  - call: <Permissions>.{IsAuthenticatedOrReadOnly,DjangoModelPermissionsOrAnonReadOnly}
    grants: authenticated
    writesOnly: true
  - call:
      - "{<DjangoAuth>.decorators,guardian.decorators,rules.contrib.views}.permission_required{,_or_403}"
      - "{<DjangoAuth>.mixins,braces.views,guardian.mixins,rules.contrib.views}.PermissionRequiredMixin"
    grants: role
    roles: 0|perm|permission_required
  - call:
      - django.contrib.admin.views.decorators.staff_member_required
      - django.contrib.admin.site.{urls,admin_view}
      - "*.admin_site.admin_view"
      - <Permissions>.IsAdminUser
      - braces.views.{Superuser,Staffuser,Group}RequiredMixin
    grants: role
  - call: <DjangoAuth>.decorators.user_passes_test
    attaches: 0|test_func
    calling: { parameters: [user], continues: by-true }
  - { call: django.utils.decorators.method_decorator, attaches: 0|decorator, only: 1|name }
  - call:
      - <DjangoAuth>.decorators.login_not_required
      - <DjangoAuth>.views.{Login,PasswordReset,PasswordResetDone,PasswordResetConfirm,PasswordResetComplete}View{,.as_view}
      - rest_framework_simplejwt.views.Token{ObtainPair,Refresh,Verify,Blacklist}View.as_view
      - rest_framework.authtoken.views.{obtain_auth_token,ObtainAuthToken.as_view}
    grants: public
  - call:
      - <Permissions>.{AllowAny,BasePermission}
      - rest_framework.decorators.{api_view,action,permission_classes,authentication_classes}
      - <DjangoAuth>.{authenticate,login,logout,get_user_model,update_session_auth_hash}
      - <DjangoAuth>.mixins.{AccessMixin,UserPassesTestMixin}
      - <DjangoAuth>.views.LogoutView{,.as_view}
      - django.views.generic{,.base}.{Template,Redirect}View.as_view
      - django.views.{static.serve,i18n.set_language,i18n.JavaScriptCatalog.as_view}
      - django.contrib.{sitemaps.views.sitemap,sitemaps.views.index,staticfiles.views.serve}
      - django.views.decorators.*.{csrf_exempt,csrf_protect,ensure_csrf_cookie,requires_csrf_token,cache_page,never_cache,cache_control,gzip_page,vary_on_headers,vary_on_cookie,etag,condition,last_modified}
      - django.views.decorators.*.{require_GET,require_POST,require_safe,require_http_methods,xframe_options_exempt,xframe_options_sameorigin,xframe_options_deny,sensitive_post_parameters,sensitive_variables}
      - django.db.transaction.{atomic,non_atomic_requests}
      - "{django_ratelimit,ratelimit}.decorators.ratelimit"
      - django.middleware.*.{Security,Common,BrokenLinkEmails,CsrfView,XFrameOptions,Locale,GZip,ConditionalGet,UpdateCache,FetchFromCache,ContentSecurityPolicy}Middleware
      - django.contrib.*.{Session,Authentication,SessionAuthentication,RemoteUser,PersistentRemoteUser,Message,CurrentSite,FlatpageFallback,RedirectFallback,XView}Middleware
      - django.utils.deprecation.MiddlewareMixin
      - "*.{Cors,CorsPostCsrf,WhiteNoise,DebugToolbar,Account,HistoryRequest,Htmx,CSP,Axes,OTP,Silky,Ratelimit,BrowserReload,PrometheusBefore,PrometheusAfter,RequestID,Revision,Auditlog,OAuth2Token,SocialAuthException,PermissionsPolicy,CurrentRequestUser,Waffle,Impersonate,HijackUser}Middleware"
    grants: nothing

context:
  - { call: "{?,django*,rest_framework*,*View,*Mixin}.dispatch", gives: next }
  - { read: "*{View,ViewSet}.kwargs", gives: variables }
  - { read: "*{request,Request}.auth", gives: credential }
  - { of: "*.META", key: "/^HTTP_(?!.*CSRF).*(AUTHORIZATION|TOKEN|API_?KEY|SECRET)/", gives: credential }
  - call: "*.META.get"
    when: [{ on: 0, matches: "/^HTTP_(?!.*CSRF).*(AUTHORIZATION|TOKEN|API_?KEY|SECRET)/" }]
    gives: credential

refusals:
  - { name: /(^|\.)(handle_no_permission|redirect_to_login)$/, denies: true }
  - { name: /(^|\.)permission_denied$/, denies: true, throws: true }
  - { name: /redirect/i, when: [{ on: 0, matches: /^LOGIN_URL$/ }], denies: true }
  - { name: "/(^|\\.)(Http404|HttpResponse(BadRequest|NotFound|NotAllowed|Gone))$/" }

tables:
  - { call: <Manager>.<Narrowing>, table: this, where: 0|1|keywords }
  - {
      call: "<Manager>.{all,exclude,order_by,select_related,prefetch_related,select_for_update,values,values_list,only,annotate,using,count,first,last}",
      table: this,
    }
  - { call: "<Manager>.{create,acreate,bulk_create,create_user}", table: this, does: create, values: 0+ }
  - { call: <Manager>.update_or_create, table: this, does: update, where: keywords, values: 0+ }
  - { call: <Queries>.<Narrowing>, where: 0|1|keywords }
  - { call: "{<Queries>,django.shortcuts.get_object_or_404()}.{update,aupdate,save,asave}", does: update }
  - { call: "{<Queries>,django.shortcuts.get_object_or_404()}.{delete,adelete}", does: delete }
  - {
      call: "{django.shortcuts,rest_framework.generics}.{,a}get_{object,list}_or_404",
      table: 0,
      where: keywords,
    }

examples:
  site/settings.py: |
    MIDDLEWARE = ['django.middleware.common.CommonMiddleware', 'site.walls.StaffArea']
    REST_FRAMEWORK = {'DEFAULT_PERMISSION_CLASSES': ['rest_framework.permissions.IsAuthenticatedOrReadOnly']}
  site/production.py: |
    from .settings import *
    MIDDLEWARE = MIDDLEWARE + ['django.middleware.gzip.GZipMiddleware']
  site/walls.py: |
    from django.http import HttpResponseForbidden
    class StaffArea:
        def __init__(self, get_response):
            self.get_response = get_response
        def __call__(self, request):
            if request.path.startswith('/staff/') and not request.user.is_staff:
                return HttpResponseForbidden()
            return self.get_response(request)
  site/urls.py: |
    from django.conf import settings
    from django.contrib.auth.decorators import login_required, user_passes_test
    from django.contrib.auth.mixins import LoginRequiredMixin, UserPassesTestMixin
    from django.shortcuts import redirect
    from django.urls import include, path
    from django.utils.decorators import method_decorator
    from django.utils.translation import gettext_lazy as _
    from django.views import View
    from django.views.decorators.csrf import csrf_exempt
    from django.views.decorators.http import require_POST
    from django.views.generic import ListView
    from rest_framework import permissions, routers, viewsets
    from rest_framework.decorators import action, api_view
    def page(request): pass
    @require_POST
    @user_passes_test(lambda user: user.is_superuser)
    def wipe(request): pass
    def members(view):
        def checked(request, *args, **kwargs):
            return view(request, *args, **kwargs) if request.user.is_authenticated else redirect('home')
        return checked
    def if_readable(view):
        def checked(request):
            return view(request) if library.page().can_read(request.user) else redirect('login')
        return checked
    @if_readable
    def article(request): pass
    class Mine(LoginRequiredMixin, ListView): pass
    class TooLate(ListView, LoginRequiredMixin): pass
    class Tested(UserPassesTestMixin, ListView):
        def test_func(self):
            return self.request.user.is_staff
    @method_decorator(login_required, name='post')
    class Half(View):
        def get(self, request): pass
        def post(self, request): pass
    class Checked(ListView):
        def dispatch(self, request, *args, **kwargs):
            if not request.user.is_authenticated:
                return redirect('home')
            return super().dispatch(request, *args, **kwargs)
    class Bypass(Checked):
        def dispatch(self, request):
            return self.get(request)
    @api_view(['GET', 'PUT'])
    def motto(request): pass
    class StaffWrites(permissions.BasePermission):
        def has_permission(self, request, view):
            return request.method in permissions.SAFE_METHODS or request.user.is_staff
    class Tags(viewsets.ReadOnlyModelViewSet):
        lookup_field = 'slug'
        def get_permissions(self):
            if self.action == 'retrieve':
                return [permissions.IsAuthenticated()]
            return super().get_permissions()
        @action(detail=True, methods=['get', 'post'], permission_classes=[StaffWrites])  # route GET /api/tags/{slug}/pin/ public, POST /api/tags/{slug}/pin/ role
        def pin(self, request, slug): pass
    router = routers.DefaultRouter()
    router.register('tags', Tags)  # route GET /api/tags/ public, GET /api/tags/{slug}/ authenticated
    inner = [
        path('wipe/', wipe),  # route POST /app/wipe/ role
        path('mine/', Mine.as_view()),  # route GET /app/mine/ authenticated
        path('article/', article),  # route ANY /app/article/ unknown
        path(_('bypass/'), Bypass.as_view()),  # route GET /app/bypass/ unknown
        path('late/', TooLate.as_view()),  # route GET /app/late/ public
        path('tested/', Tested.as_view()),  # route GET /app/tested/ role
        path('half/', Half.as_view()),  # route GET /app/half/ public, POST /app/half/ authenticated
        path('checked/', Checked.as_view()),  # route GET /app/checked/ authenticated
        path('wrapped/', csrf_exempt(login_required(TooLate.as_view()))),  # route GET /app/wrapped/ authenticated
        path('own/', members(TooLate.as_view())),  # route GET /app/own/ authenticated
    ]
    if settings.DEBUG:
        inner += [path('debug/', page)]  # route ANY /app/debug/ public
    urlpatterns = [
        path('app/', include((inner, 'app'))),
        path('staff/', page),  # route ANY /staff/ role
        path('api/', include([path('motto/', motto)] + router.urls)),  # route GET /api/motto/ public, PUT /api/motto/ authenticated
    ]
