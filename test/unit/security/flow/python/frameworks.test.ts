import { describe, it } from 'vitest';
import { expectFlows } from '../../../../support/flows';
import { expectInFlask } from './examples';

describe('Flask', () => {
  it('knows the request and route variables', () =>
    expectInFlask(`
from flask.views import MethodView
@app.route('/run/<name>/<int:count>')
def run(current_user, name, count):
    os.system(name)  # ! command-injection
    os.system(f'head -{count} {current_user}')
    os.system(request.form['a'])  # ! command-injection
    os.system(request.cookies.get('a'))  # ! command-injection
    os.system(request.get_json()['a'])  # ! command-injection
    os.system(request.files['a'].filename)  # ! command-injection
    os.system(request.path)  # ! command-injection
    os.system(f"head -{request.args.get('n', type=int)}")
    os.system(request.method)
class Tool(MethodView):
    def get(self, name):
        os.system(name)  # ! command-injection
def registered(name):
    os.system(name)  # ! command-injection
app.add_url_rule('/tools/<name>', view_func=registered)
`));

  it('takes the path of a fixed route to be fixed', () =>
    expectInFlask(`
@app.route('/about')
def about():
    return 'This is ' + request.path
@app.errorhandler(404)
def missing(error):
    return 'No page at ' + request.path, 404  # ! xss
`));

  it('tells pages from other responses', () =>
    expectInFlask(`
import flask, jinja2
from markupsafe import Markup, escape
@app.get('/page')
def page():
    name = request.args['name']
    match request.args['kind']:
        case 1: return f'<b>{name}</b>'  # ! xss
        case 2: return f'<b>{escape(name)}</b>'
        case 3: return {'name': name}
        case 4: return flask.jsonify(name=name), 201
        case 5: return flask.render_template('page.html', name=name)
        case 6: return flask.render_template('page.html', name=Markup(name))  # ! xss
        case 7: return flask.Response(name)  # ! xss
        case 8: return flask.Response(name, mimetype='text/plain')
        case 9: return flask.make_response((name, 200))  # ! xss
        case 10: return flask.make_response(('ok', {'X-Name': name}))
        case 11: return Markup('<b>{}</b>').format(name)
        case 12: return jinja2.Template('{{ name }}').render(name=name)  # ! xss
        case 13: return jinja2.Environment(autoescape=True).from_string('{{ name }}').render(name=name)
        case 14: return flask.render_template_string('{{ name }}', name=name)
        case 15: return flask.render_template_string(name)  # ! template-injection
        case 16: return User.query.get(name).email
        case 17: return name, 200, {'Content-Type': 'text/plain'}
        case 18: return [name]
        case 19: return name, 200, {'Content-Type': 'text/html'}  # ! xss
        case 20: return flask.make_response(name, 200, {'Content-Type': 'text/plain'})
`));

  it('follows a blueprint through a service and its database', () =>
    expectFlows({
      'shop/__init__.py': `
from flask import Blueprint
pages = Blueprint('pages', __name__)
`,
      'shop/config.py': `
class Production:
    DEBUG = True  # ! debug-mode
`,
      'shop/store.py': `
import sqlite3
from flask import g
def get_db():
    if 'db' not in g:
        g.db = sqlite3.connect('shop.db')
    return g.db
class Store:
    def find(self, name):
        return get_db().execute(f"SELECT * FROM item WHERE name = '{name}'").fetchall()  # ! sql-injection
    def find_safely(self, name):
        return get_db().execute('SELECT * FROM item WHERE name = ?', [name]).fetchone()
store = Store()
`,
      'shop/views.py': `
import os
from . import pages
from .store import store
@pages.get('/items/<name>')
def item(name):
    store.find(name)
    return store.find_safely(name)['title']
@pages.get('/hello/<name>')
def hello(name):
    return 'Hello ' + name  # ! xss
@pages.get('/settings')
def settings():
    return {'key': os.environ['API_KEY']}  # ! secret-in-response
`,
    }));

  it('checks redirects and the session', () =>
    expectInFlask(`
from urllib.parse import urlparse
from flask import abort, redirect, session, url_for
@app.post('/login')
def login():
    target = request.args['next']
    session['next'] = target  # ! trust-boundary
    session['page'] = int(request.args['page'])
    redirect(target)  # ! open-redirect
    redirect('/search?q=' + target)
    redirect(url_for('search', q=target))
    redirect(request.url)
    if urlparse(target).netloc != 'example.com':
        abort(400)
    return redirect(target)
`));
});

describe('Django', () => {
  it('follows function views and their routes', () =>
    expectFlows({
      'shop/urls.py': `
from django.urls import path, re_path
from . import views
urlpatterns = [
    path('named/<name>', views.named),
    path('numbered/<int:number>', views.numbered),
    re_path(r'^year/(?P<year>[0-9]{4})/$', views.yearly),
]
`,
      'shop/models.py': `
from django.db import models
class Item(models.Model):
    name = models.CharField()
`,
      'shop/views.py': `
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
    os.system(f'head -{number}')
def yearly(request, year):
    os.system(f'cal {year}')
def search(request):
    term = request.GET.get('q')
    Item.objects.raw(f"SELECT * FROM item WHERE name = '{term}'")  # ! sql-injection
    Item.objects.raw('SELECT * FROM item WHERE name = %s', [term])
    Item.objects.all().extra(where=['name = ' + term])  # ! sql-injection
    with connection.cursor() as handle:
        handle.execute(request.POST['query'])  # ! sql-injection
    os.system(request.META['HTTP_REFERER'])  # ! command-injection
    os.system(request.META['SERVER_PORT'] + request.user.username)
    request.session['term'] = term  # ! trust-boundary
    HttpResponse(term)  # ! xss
    HttpResponse(term, content_type='text/plain')
    HttpResponse(Item.objects.get(name=term).name)
    HttpResponse(format_html('<b>{}</b>', term))
    JsonResponse({'term': term})
    render(request, 'search.html', {'term': term})
    render(request, 'search.html', {'term': mark_safe(term)})  # ! xss
    if url_has_allowed_host_and_scheme(term, allowed_hosts=None):
        return redirect(term)
    return redirect(term)  # ! open-redirect
`,
    }));

  it('follows class views, forms and REST framework', () =>
    expectFlows({
      'api.py': `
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
        os.system(self.template_name)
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
`,
    }));
});

describe('FastAPI', () => {
  it('tells input from dependencies and converted values', () =>
    expectFlows({
      'main.py': `
import os
from typing import Annotated, Optional
from fastapi import APIRouter, Depends, Header, Query, Request
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from pydantic import BaseModel
router = APIRouter()
Settings = Annotated[dict, Depends(load_settings)]
class Job(BaseModel):
    command: str
    retries: int = 0
@router.get('/run/{name}')
async def run(name: str, count: int, size: Optional[int], agent: Annotated[str | None, Header()],
              shared: Settings, user=Depends(current_user), limit: int | None = Query(None), q: str = Query('')):
    os.system(name)  # ! command-injection
    os.system(agent)  # ! command-injection
    os.system(q)  # ! command-injection
    os.system(f'{count} {size} {limit} {user} {shared}')
    return name
@router.post('/jobs')
async def add(job: Job, incoming: Request):
    os.system(job.command)  # ! command-injection
    os.system(f'retry {job.retries}')
    os.system((await incoming.json())['run'])  # ! command-injection
    os.system((await incoming.body()).decode())  # ! command-injection
    os.system(incoming.method)
    FileResponse(incoming.query_params['file'])  # ! path-traversal
    RedirectResponse(url=incoming.headers['referer'])  # ! open-redirect
    return HTMLResponse(content=job.command)  # ! xss
@router.get('/page', response_class=HTMLResponse)
def page(name: str):
    return f'<b>{name}</b>'  # ! xss
`,
    }));
});
