import { describe, it } from 'vitest';
import { expectFlows } from '../../../../support/flows';
import { expectInHandler } from './examples';

const EXAMPLES = {
  SQL: `
import asyncpg, pandas, sqlite3
from psycopg2 import sql
from sqlalchemy import insert, select, text
handle = sqlite3.connect('shop.db')
handle.execute('SELECT * FROM item WHERE name = ' + value)  # ! sql-injection
handle.execute('SELECT * FROM item WHERE name = ?', (value,))
unknown.execute(f'DELETE FROM item WHERE name = {value}')  # ! sql-injection
workflow.execute(value)
session.execute(text('SELECT ' + value))  # ! sql-injection
session.execute(text('SELECT :name').bindparams(name=value))
session.execute(insert(Item).values(name=value))
session.execute(select(Item).where(Item.name.like(value)))
cursor.execute(sql.SQL('SELECT * FROM {}').format(sql.Identifier(value)))
await (await asyncpg.connect()).fetchrow(value)  # ! sql-injection
pandas.read_sql(value, handle)  # ! sql-injection
`,
  NoSQL: `
import pymongo
users = pymongo.MongoClient().shop.users
users.find({'$where': 'this.name == ' + value})  # ! nosql-injection
users.find_one({'name': request.json['name']})  # ! nosql-operator
users.find_one({'name': {'$eq': request.json['name']}})
users.find_one({'name': str(request.json['name'])})
users.find_one({'name': value})
`,
  commands: `
subprocess.run('ping ' + value, shell=True)  # ! command-injection
subprocess.run(['ping', value])
subprocess.run(['ping', value], shell=False)
subprocess.Popen([value, '-v'])  # ! command-injection
subprocess.call(['/bin/bash', '-c', 'ping ' + value])  # ! command-injection
subprocess.call(['sh', '-c', 'ping "$1"', 'sh', value])
subprocess.call(['cmd.exe', '/c', 'ping', value])  # ! command-injection
subprocess.run('sort', shell=True, input=value)
os.popen(value)  # ! command-injection
`,
  'code and templates': `
import ast, jinja2
eval(value)  # ! code-injection
exec(compile(value, 'given', 'exec'))  # ! code-injection
eval('a + 1', {'a': value})
ast.literal_eval(value)
jinja2.Environment().from_string(value)  # ! template-injection
jinja2.Template('{{ a }}').render(a=value)
`,
  'LDAP and XPath': `
import ldap, ldap3, re
from ldap.filter import escape_filter_chars
from lxml import etree
ldap3.Connection('server').search('dc=shop', f'(uid={value})')  # ! ldap-injection
directory = ldap.initialize('ldap://server')
directory.search_s('dc=shop', ldap.SCOPE_SUBTREE, f'(uid={value})')  # ! ldap-injection
directory.search_s('dc=shop', ldap.SCOPE_SUBTREE, f'(uid={escape_filter_chars(value)})')
re.search('a', value)
tree = etree.parse('users.xml')
tree.xpath(f"//user[@name='{value}']")  # ! xpath-injection
tree.xpath('//user[@name=$name]', name=value)
tree.findall('.//' + value)  # ! xpath-injection
tree.getroot().text.find(value)
`,
  paths: `
import io, shutil
from pathlib import Path
from flask import send_file, send_from_directory
from werkzeug.utils import secure_filename
open(os.path.join('files', value))  # ! path-traversal
open(os.path.join('files', os.path.basename(value)))
open('log.txt', 'a').write(value)
shutil.copy('a', value)  # ! path-traversal
(Path('files') / value).read_text()  # ! path-traversal
(Path('files') / Path(value).name).read_text()
Path('log.txt').write_text(value)
send_file(value)  # ! path-traversal
send_file(io.BytesIO(value.encode()))
send_from_directory('files', value)
upload = request.files['file']
upload.save('files/' + upload.filename)  # ! path-traversal
upload.save('files/' + secure_filename(upload.filename))
full = os.path.realpath(os.path.join('/srv/files', value))
if full.startswith('/srv/files/'):
    open(full)
resolved = (Path('files') / value).resolve()
if resolved.is_relative_to(Path('files').resolve()):
    resolved.read_text()
joined = os.path.join('/srv/files', request.args['other'])
if joined.startswith('/srv/files/'):
    open(joined)  # ! path-traversal
`,
  requests: `
import httpx, requests, urllib.request
requests.get(value)  # ! ssrf
requests.get('https://example.com/items/' + value)
requests.post('https://example.com/', data=value)
requests.Session().request('GET', f'https://{value}/')  # ! ssrf
async with httpx.AsyncClient() as client:
    await client.get(url=value)  # ! ssrf
urllib.request.urlopen(value)  # ! ssrf
`,
  deserialization: `
import base64, json, pickle, yaml
pickle.loads(base64.b64decode(value))  # ! unsafe-deserialization
pickle.dumps(value)
json.loads(value)
yaml.load(value, Loader=yaml.Loader)  # ! unsafe-deserialization
yaml.load(value, Loader=yaml.SafeLoader)
yaml.safe_load(value)
`,
  XML: `
import xml.dom.minidom, xml.sax
from lxml import etree
etree.fromstring(value, etree.XMLParser(resolve_entities=True))  # ! xxe
etree.fromstring(value, etree.XMLParser(resolve_entities=False))
parser = xml.sax.make_parser()
xml.dom.minidom.parseString(value, parser)
parser.setFeature(xml.sax.handler.feature_external_ges, True)
xml.dom.minidom.parseString(value, parser)  # ! xxe
parser.parse(value)  # ! xxe
parser.parse('own.xml')
`,
  'secrets from the environment': `
import logging, flask
key = os.environ['PAYMENT_API_KEY']
logging.getLogger(__name__).info('Using %s', key)  # ! secret-in-log
print(f"Using {os.getenv('DB_PASSWORD')}")  # ! secret-in-log
print(os.environ.get('HOME'), os.getenv('TOKEN_URL'), bool(key))
print(Client(key).status())
flask.jsonify(key=os.environ.get('SECRET_KEY'))  # ! secret-in-response
`,
  randomness: `
import random, secrets
reset_token = ''.join(random.choice('abcdef') for _ in range(32))  # ! weak-randomness
other_token = secrets.token_hex(16)
salt = random.SystemRandom().randbytes(16)
delay = random.uniform(1, 2)
in_possession = random.choice(players)
user_session = random.random()  # ! weak-randomness
response.set_cookie('id', str(random.random()), secure=True)  # ! weak-randomness
def generate_password():
    return str(random.randint(0, 999999))  # ! weak-randomness
`,
  'hashes and ciphers': `
import hashlib
from Crypto.Cipher import AES, DES
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.ciphers import modes
hashlib.md5(b'a')  # ! weak-hash
hashlib.md5(b'a', usedforsecurity=False)
hashlib.new('SHA1')  # ! weak-hash
hashlib.new('sha256')
hashes.MD5()  # ! weak-hash
DES.new(key, DES.MODE_CBC)  # ! weak-cipher
AES.new(key, AES.MODE_ECB)  # ! weak-cipher
AES.new(key, AES.MODE_GCM)
modes.ECB()  # ! weak-cipher
`,
  'TLS and tokens': `
import jwt, requests, ssl
requests.get('https://example.com', verify=False)  # ! tls-unverified
requests.get('https://example.com', verify='authority.pem')
requests.Session().verify = False  # ! tls-unverified
ssl._create_unverified_context()  # ! tls-unverified
ssl.create_default_context()
jwt.decode(value, options={'verify_signature': False})  # ! jwt-unverified
jwt.decode(value, key, algorithms=['HS256', 'none'])  # ! jwt-unverified
jwt.decode(value, key, algorithms=['HS256'])
`,
  'cookies, CORS and debug mode': `
from flask_cors import CORS
response.set_cookie('id', 'a')  # ! insecure-cookie
response.set_cookie('id', 'a', secure=True)
response.set_cookie('id', 'a', secure=flag)
app.config['SESSION_COOKIE_SECURE'] = False  # ! insecure-cookie
CORS(app, supports_credentials=True)  # ! cors-credentials
CORS(app, supports_credentials=True, origins=['https://example.com'])
CORS(app)
api.add_middleware(CORSMiddleware, allow_origins=['*'], allow_credentials=True)  # ! cors-credentials
api.add_middleware(CORSMiddleware, allow_origins=['*'])
app.run(debug=True)  # ! debug-mode
app.run(debug=flag)
app.config['DEBUG'] = True  # ! debug-mode
`,
};

describe('Python rules', () => {
  it.each(Object.entries(EXAMPLES))('%s', (_, code) => expectInHandler(code));

  it('takes DEBUG for debug mode only in settings', () =>
    expectFlows({
      'shop/settings.py': 'DEBUG = True  # ! debug-mode',
      'shop/solver.py': 'DEBUG = True',
    }));
});
