import { expect, test } from 'vitest';
import { empty, graphOf } from './graph-of';

test('a name after `import` is a module if there is one, and otherwise part of the package', async () => {
  const graph = await graphOf({
    'app/web/views.py':
      'from . import forms\nfrom .. import VERSION\nfrom ..db.models import User\nimport app.db\nfrom .gone import x\nimport app.lost\n',
    ...empty(
      'app/__init__.py',
      'app/web/__init__.py',
      'app/web/forms.py',
      'app/db/__init__.py',
      'app/db/models.py',
    ),
  });
  expect(graph.targetsOf('app/web/views.py')).toEqual([
    'app/web/forms.py',
    'app/__init__.py',
    'app/db/models.py',
    'app/db/__init__.py',
  ]);
  expect(graph.unresolved).toEqual(['.gone', 'app.lost']);
});

test('src layouts, configured roots, namespace packages and sibling projects are found', async () => {
  const graph = await graphOf({
    'api/pyproject.toml': '[tool.setuptools.packages.find]\nwhere = ["code"]\n',
    'api/tests/test_a.py':
      'import api\nfrom acme.core import money\nimport acme.core.time\nimport requests\nimport docker\n',
    ...empty(
      'api/code/api/__init__.py',
      'core/setup.py',
      'core/src/acme/core/money.py',
      'core/src/acme/core/time.py',
    ),
    ...empty('core/tests/fixture/setup.py', 'core/tests/fixture/requests.py', 'docker/Dockerfile'),
  });
  expect(graph.targetsOf('api/tests/test_a.py')).toEqual([
    'api/code/api/__init__.py',
    'core/src/acme/core/money.py',
    'core/src/acme/core/time.py',
  ]);
  expect(graph).toMatchObject({ external: ['requests', 'docker'], unresolved: [] });
});

test('a script sees its siblings, and a module in a package does not', async () => {
  const graph = await graphOf({
    'scripts/run.py': 'import helper\nimport secrets\nimport json\n',
    'app/main.py': 'import json\nimport redis\n',
    'tasks/celery.py': 'from celery import Celery\n',
    ...empty('scripts/helper.py', 'scripts/secrets.py', 'app/__init__.py', 'app/json.py', 'app/redis.py'),
  });
  expect(graph.edges.map(({ to }) => to)).toEqual(['scripts/helper.py', 'scripts/secrets.py']);
  expect(graph.external).toEqual(['redis', 'celery']);
});

test('an import in a function is dynamic, and one under TYPE_CHECKING is type-only', async () => {
  const { edges } = await graphOf({
    'main.py': 'if TYPE_CHECKING:\n    import a\ndef f():\n    import b\n',
    ...empty('a.py', 'b.py'),
  });
  expect(edges).toMatchObject([
    { to: 'a.py', kind: 'static', typeOnly: true },
    { to: 'b.py', kind: 'dynamic', typeOnly: false },
  ]);
});
