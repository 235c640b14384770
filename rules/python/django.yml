library: Django and its REST framework
packages: [django, rest_framework, ninja, channels, corsheaders]

names:
  PassedRequest: ["{django,rest_framework}.*Request", "{django,rest_framework}.*.request"]
  DjangoView: [django.*View, "rest_framework.*{View,ViewSet}"]
  DjangoResponse: django.*.{HttpResponse,HttpResponseBadRequest,HttpResponseNotFound,HttpResponseForbidden,HttpResponseServerError,StreamingHttpResponse}
  JsonResponse: [django.*.JsonResponse, rest_framework.response.Response]
  Redirect: [django.shortcuts.redirect, "django.*.{HttpResponseRedirect,HttpResponsePermanentRedirect}"]
  PageResponse: <DjangoResponse>
  SignedInByCookie: /^(login_required|permission_required|staff_member_required|current_user|session|user)$/
  SignedInOtherwise: /signature|hmac|hook|token|api_?key|authorization|bearer|saml|oauth|callback/i
  Model: ["django.db.models.Model", "django.contrib.auth.*.{AbstractUser,AbstractBaseUser,User}"]
  QuerySet: django.*.objects{,.*()}
  SqlClient: django.db.*

remedies:
  xss: Build the markup with `format_html('<b>{}</b>', value)`, or render a template.
  sql-injection: Put `%s` in the statement and give the values as `params`, or use `filter()`.
  template-injection: Keep the template constant, and give the value in its context.
  open-redirect: Check the target with `url_has_allowed_host_and_scheme` first.
  csrf-disabled: Remove `csrf_exempt`, and send `{% csrf_token %}` with the form or in the `X-CSRFToken` header.
  debug-mode: Read `DEBUG` from the environment, and default to `False`.

sources:
  # These names are Django's own, so they count on any request.
  - read: "{<PassedRequest>,*request}.{GET,POST,COOKIES,FILES,query_params}"
    safeFor: <Text>
  - read: "{<PassedRequest>,*request}.META"
    key: /^(HTTP_\w+|QUERY_STRING|PATH_INFO)$/
    safeFor: <Text>
  - read: <DjangoView>.kwargs
    key: /^(?!pk$|id$|get$)/
    safeFor: <Text>
  - read: ["{django.*,?form}.cleaned_data", "{rest_framework.*,?serializer}.validated_data"]
    safeFor: <Declared>

parameters:
  - name: /^request$/
    position: 0
    bare: true
    gives: django.http.HttpRequest
  # The route's variables follow the request.
  - base: <DjangoView>
    functionName: /^(get|post|put|patch|delete|list|retrieve|create|update|destroy)$/
    name: <LikelyRouteText>
    previous: /./
    exceptType: <Converted>
    safeFor: <Text>
  - functionAnnotation: [django.*decorators.*, rest_framework.decorators.*]
    name: <LikelyRouteText>
    previous: /./
    exceptType: <Converted>
    safeFor: <Text>
  - functionAnnotation: ninja*.{<Verb>,api_operation}
    name: <NotInjected>
    exceptType: <Converted>
    safeFor: <Declared>
    stepWhen: ["{…}"]
  - base: rest_framework.*Serializer
    name: /^validated_data$/
    safeFor: <Declared>
  - base: channels.*Consumer
    functionName: /^receive(_json)?$/
  - functionAnnotation: ["django.template.Library().{filter,simple_tag}", "?register.{filter,simple_tag}"]
    name: /^(?!context$|autoescape$)/
    kind: rendered

sinks:
  - weakness: xss
    call: <DjangoResponse>
    when: [{ on: 1|mimetype|content_type|headers.Content-Type, matches: <OtherThanHtml>, not: true }]
    operand: 0|content
  - weakness: xss
    call: django.*.HttpResponse().write
    operand: 0
  # These tell a template not to escape the text.
  - weakness: xss
    call: django.utils.*.{mark_safe,SafeString,format_html}
    operand: 0
    alsoFrom: [rendered]
  - weakness: open-redirect
    assign: django.*.HttpResponse().Location
  - weakness: template-injection
    call: [django.template.Template, django.template.*.from_string]
    operand: 0|template_string
  - weakness: sql-injection
    call: [django.db.*.RawSQL, "*.objects*.raw"]
    operand: 0|sql|raw_query
  - weakness: sql-injection
    call: "*.objects*.extra"
    operand: 0|select|where|tables
  - weakness: sql-injection
    call: django.db.*.{Func,Aggregate}
    operand: function|template
  - weakness: secret-in-response
    call: <DjangoResponse>
    operand: 0+

misuses:
  - rule: debug-mode
    target: /^DEBUG$/
    is: true
    path: <Settings>
    exceptIn: <NotProduction>
  - rule: unsafe-setting
    target: /^ALLOWED_HOSTS$/
    matches: /(^| )\*( |$)/
    path: <Settings>
    exceptIn: <NotProduction>
    confidence: medium
    note: With `*`, a forged Host header gets into the links that Django builds, such as one to reset a password.
    remedy: List the site's own host names.
  - rule: csrf-disabled
    target: /^MIDDLEWARE(_CLASSES)?$/
    matches: /^(?!.*csrf).*SessionMiddleware.*AuthenticationMiddleware/i
    path: <Settings>
    confidence: medium
    remedy: Add `django.middleware.csrf.CsrfViewMiddleware`.
  - rule: csrf-disabled
    call: django.views.decorators.csrf.csrf_exempt
    when: [{ near: <SignedInByCookie> }, { near: <SignedInOtherwise>, not: true }, { on: 0, not: true }]
    confidence: medium
  - rule: csrf-disabled
    call: django.views.decorators.csrf.csrf_exempt
    when:
      - { near: /^POST$/ }
      - { near: <SignedInByCookie>, not: true }
      - { near: <SignedInOtherwise>, not: true }
      - { on: 0, not: true }
    confidence: low
    note: It matters if a cookie signs in to this view.
  - rule: fast-password-hash
    target: /^PASSWORD_HASHERS$/
    matches: /^\S*\.(Unsalted)?(MD5|SHA1)PasswordHasher/
    path: <Settings>
    exceptIn: <NotProduction>
    remedy: Put `Argon2PasswordHasher` or `PBKDF2PasswordHasher` first.
  - rule: unsafe-setting
    target: /^SESSION_SERIALIZER$/
    matches: /PickleSerializer$/
    note: Whoever learns the secret key can then run code.
    remedy: Use `JSONSerializer`, which is the default.

models:
  # A table of routes says which functions are views, and whether their arguments are free text.
  - call: django.urls.path
    when: [{ on: 0, matches: <FreeVariable> }]
    callback: [django.http.HttpRequest, input, input, input]
  - call: django.{urls.re_path,conf.urls.url}
    when:
      # A group that matches more than digits or the characters of a word.
      - on: 0
        matches: /\((?!\?:)(?!(\?P<\w+>)?(\\[dw]|\[(\\[dw]|[\w-])+\])([+*]|\{[\d,]+\})\))/
    callback: [django.http.HttpRequest, input, input, input]
  - call: django.{urls.path,urls.re_path,conf.urls.url}
    callback: [django.http.HttpRequest]
  # What comes back is a page whose values have been escaped, stored data, or plain characters.
  - call:
      - django.*.{render,render_to_string,render_to_response,TemplateResponse}
      - django.shortcuts.{get_object_or_404,get_list_or_404}
      - "{django.utils.text,slugify}.slugify"
    sanitizes: all
  - call: "*.objects*.{get,filter,exclude,create,get_or_create,update_or_create,get_or_404,order_by,annotate,values,values_list,aget,acreate}"
    carries: this
  - call: django.utils.html.{escape,conditional_escape,escapejs,format_html_join,json_script}
    sanitizes: [xss]
  - { call: "django.utils.translation.{,u}gettext{,_lazy}", returns: 0 }
  - call: django.utils._os.safe_join
    sanitizes: [path-traversal]
  - call: django.utils.text.get_valid_filename
    sanitizes: [path-traversal, xss, command-injection, sql-injection]
  - call: django.*.{reverse,reverse_lazy}
    sanitizes: [xss, open-redirect, ssrf]
  - call: django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}
    validates: { operand: 0|url, for: [open-redirect, ssrf] }
  # Whatever its fields hold, a valid form or serializer gives back a row.
  - call: "{django.*Form,rest_framework.*Serializer}.save"
    sanitizes: all

channels:
  - { name: request, holder: "{django.http,django.http.request}.HttpRequest" }
  - {
      name: signal,
      call: "django.dispatch.Signal().{send,send_robust,asend,asend_robust}",
      key: this,
      sends: 1+,
    }
  - { name: signal, listener: django.dispatch.receiver }
  - { name: table, kind: stored, key: this, call: "<QuerySet>.{create,acreate}", sends: 0+, receives: result }
  - { name: table, kind: stored, key: this, call: "<QuerySet>.{update,aupdate}", sends: 0+ }
  - { name: table, kind: stored, key: this, call: "<QuerySet>.{get_or_create,update_or_create}", sends: 0+ }
  - {
      name: table,
      kind: stored,
      key: this,
      call: "<QuerySet>.{get_or_create,update_or_create}",
      sends: defaults,
    }
  - { name: table, kind: stored, key: this, call: "django.db.models.Model{,()}.{save,asave}", sends: this }
  - {
      name: table,
      kind: stored,
      key: this,
      call: "<QuerySet>.{get,aget,first,last,latest,earliest}",
      receives: result,
    }
  - name: table
    kind: stored
    key: this
    call: <QuerySet>.{all,filter,exclude,order_by,distinct,select_related,prefetch_related,values,iterator}
    receives: items
  - { name: table, kind: stored, key: 0, call: django.shortcuts.get_object_or_404, receives: result }
  - { name: table, kind: stored, key: 0, call: django.shortcuts.get_list_or_404, receives: items }

fixes:
  sql-injection: { bind: "%s", as: list, callee: '/(\.raw|RawSQL)$/' }
  debug-mode: { title: Turn debug mode off, replace: /\bTrue$/, with: "False" }

examples:
  shop/urls.py: |
    from django.urls import path, re_path
    from . import views
    urlpatterns = [
        path('named/<name>', views.named),
        path('numbered/<int:number>', views.numbered),
        re_path(r'^year/(?P<year>[0-9]{4})/$', views.yearly),
    ]
  shop/models.py: |
    from django.db import models
    class Item(models.Model):
        name = models.CharField()
  shop/views.py: |
    import os
    from django.db import connection
    from django.http import HttpResponse, JsonResponse
    from django.shortcuts import redirect, render
    from django.utils.html import format_html
    from django.utils.http import url_has_allowed_host_and_scheme
    from django.utils.safestring import mark_safe
    from .models import Item
    def named(request, name):
        os.system(name)  # ! command-injection
    def numbered(request, number):
        os.system(f'head -{number}')  # ok
    def yearly(request, year):
        os.system(f'cal {year}')  # ok
    def search(request):
        term = request.GET.get('q')
        Item.objects.raw(f"SELECT * FROM item WHERE name = '{term}'")  # ! sql-injection
        Item.objects.raw('SELECT * FROM item WHERE name = %s', [term])  # ok
        Item.objects.all().extra(where=['name = ' + term])  # ! sql-injection
        with connection.cursor() as handle:
            handle.execute(request.POST['query'])  # ! sql-injection
        os.system(request.META['HTTP_REFERER'])  # ! command-injection
        os.system(request.META['SERVER_PORT'] + request.user.username)  # ok
        request.session['term'] = term  # ! trust-boundary
        HttpResponse(term)  # ! xss
        HttpResponse(term, content_type='text/plain')  # ok
        HttpResponse(Item.objects.get(name=term).name)  # ok
        HttpResponse(format_html('<b>{}</b>', term))  # ok
        JsonResponse({'term': term})
        render(request, 'search.html', {'term': term})  # ok
        render(request, 'search.html', {'term': mark_safe(term)})  # ! xss
        if url_has_allowed_host_and_scheme(term, allowed_hosts=None):
            return redirect(term)  # ok
        return redirect(term)  # ! open-redirect
  api.py: |
    import os
    from django import forms
    from django.views.generic import ListView
    from rest_framework.decorators import api_view
    from rest_framework.response import Response
    from rest_framework.views import APIView
    class Search(forms.Form):
        term = forms.CharField()
    class Items(ListView):
        def get_queryset(self):
            os.system(self.request.GET['q'])  # ! command-injection
            os.system(self.kwargs['name'])  # ! command-injection
            os.system(self.template_name)  # ok
        def post(self, request, name):
            os.system(name)  # ! command-injection
            search = Search(request.POST)
            os.system(search.cleaned_data['term'])  # ! command-injection
    class Tools(APIView):
        def post(self, request):
            os.system(request.data['run'])  # ! command-injection
            return Response({'echo': request.data})
    @api_view(['GET'])
    def tool(request):
        os.system(request.query_params.get('run'))  # ! command-injection
  shop/settings.py: |
    DEBUG = True  # ! debug-mode
    ALLOWED_HOSTS = ['*']  # ! unsafe-setting
    MIDDLEWARE = [  # ! csrf-disabled
        'django.contrib.sessions.middleware.SessionMiddleware',
        'django.contrib.auth.middleware.AuthenticationMiddleware',
    ]
    PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']  # ! fast-password-hash
  blog/settings.py: |
    ALLOWED_HOSTS = ['*.example.com']  # ok
    MIDDLEWARE = ['a.SessionMiddleware', 'a.CsrfViewMiddleware', 'a.AuthenticationMiddleware']  # ok
  shop/solver.py: |
    DEBUG = True
  checked.py: |
    import os
    from django import forms, template
    from django.utils.html import escape
    from django.utils.safestring import mark_safe
    from django.views.decorators.csrf import csrf_exempt
    from ninja import NinjaAPI, Schema
    from rest_framework import serializers
    class Export(forms.Form):
        kind = forms.ChoiceField(choices=KINDS)
        rows = forms.IntegerField()
        title = forms.CharField()
    class Job(serializers.Serializer):
        key = serializers.UUIDField()
        command = serializers.CharField()
    @csrf_exempt  # ! csrf-disabled
    def export(request):
        form = Export(request.POST, user=request.user)
        data = form.cleaned_data
        os.system(f"export {data['kind']} {form.cleaned_data.get('rows')}")  # ok
        os.system(data['title'])  # ! command-injection
    @csrf_exempt  # ok
    def webhook(request):
        serializer = Job(data=request.data)
        os.system(serializer.validated_data['key'])  # ok
        os.system(serializer.validated_data['command'])  # ! command-injection
    service = NinjaAPI()
    class Task(Schema):
        name: str
        count: int
    @service.post('/tasks')
    def add(request, task: Task):
        os.system(task.name)  # ! command-injection
        os.system(f'head -{task.count}')  # ok
    register = template.Library()
    @register.filter
    def bold(value):
        mark_safe('<b>%s</b>' % escape(value))  # ok
        return mark_safe('<b>%s</b>' % value)  # ! xss
