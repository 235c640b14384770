import { expect, test } from 'vitest';
import { graphOf } from './graph-of';

test('Kotlin and Java share their packages, whatever Kotlin’s files and folders are called', async () => {
  const graph = await graphOf({
    'Main.kt': `package com.shop
import com.shop.db.Row
import com.shop.text.slug as short
import com.shop.web.*
import com.shop.db.Gone
import kotlin.io.path.Path
import io.ktor.server.routing.get
private val logger = 1
fun main() { Legacy(); "a".shout(); routes(); val unused = 1; println("$PORT $logger $unused") }`,
    'Settings.kt': 'package com.shop\nconst val PORT = 1',
    'Logging.kt': 'package com.shop\nprivate val logger = 2\nval unused = 2',
    'Loud.kt': 'package com.shop\ninternal fun <T : Any> List<T>?.shout() = 1',
    'models.kt': 'package com.shop.db\ndata class Row(val a: Int) { class Inner }\nobject Rows',
    'Texts.kt': 'package com.shop.text\nfun slug(a: String) = a',
    'Named.kt': '@file:JvmName("Urls")\npackage com.shop.text\nfun url() = 1',
    'web/Routes.kt': 'package com.shop.web\nfun routes() {}',
    'web/Other.kt': 'package com.shop.web\n// fun routes() {}\nfun other() = "fun routes()"',
    'java/com/shop/Legacy.java': `package com.shop;
      import com.shop.db.Rows;
      import com.shop.text.*;
      class Legacy { int a = SettingsKt.PORT + Urls.url(); }`,
    'build.gradle.kts': 'import com.shop.db.Row\nplugins { }',
  });
  expect(graph.edges.map(({ from, to }) => `${from.replace(/.*\//, '')} ${to}`).sort()).toEqual([
    'Legacy.java Named.kt',
    'Legacy.java Settings.kt',
    'Legacy.java models.kt',
    'Main.kt Loud.kt',
    'Main.kt Settings.kt',
    'Main.kt Texts.kt',
    'Main.kt java/com/shop/Legacy.java',
    'Main.kt models.kt',
    'Main.kt web/Routes.kt',
  ]);
  expect(graph).toMatchObject({
    external: ['io.ktor.server.routing'],
    unresolved: ['com.shop.db.Gone'],
  });
});
