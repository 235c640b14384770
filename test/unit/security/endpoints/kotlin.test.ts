import { test } from 'vitest';
import { expectRoutes } from '../../../support/endpoints';

const KTOR = ['http', 'server.application', 'server.auth', 'server.engine', 'server.routing']
  .map((name) => `import io.ktor.${name}.*`)
  .join('\n');
const REFUSAL = 'call.respond(HttpStatusCode.Unauthorized)';

/** A module that a configuration file starts. */
function application(name: string, setup: string, access: string, others = '') {
  return {
    [`${name}/src/main/resources/application.conf`]: `ktor { application { modules = [${name}.MainKt.module] } }`,
    [`${name}/src/main/kotlin/Setup.kt`]: `package ${name}
import io.ktor.http.*
import io.ktor.server.application.*
import io.ktor.server.auth.*
import org.koin.ktor.plugin.Koin
import com.acme.ApiKeyAuth
${others}
fun Application.setUp() { ${setup} }`,
    [`${name}/src/main/kotlin/Main.kt`]: `package ${name}
${KTOR}
fun Application.module() {
  setUp()
  routing { get("/${name}") { } } // route GET /${name} ${access}
}`,
  };
}

test('the plugins and interceptors of a Ktor application stand before its own routes', async () => {
  await expectRoutes({
    ...application(
      'plugin',
      'install(Keys)',
      'authenticated',
      `val Keys = createApplicationPlugin("Keys") { onCall { call -> if (call.request.headers["X-Api-Key"] == null) ${REFUSAL} } }`,
    ),
    ...application(
      'classy',
      'install(Gate)',
      'unknown',
      'class Gate { companion object Plugin : BaseApplicationPlugin<Application, Unit, Gate> {} }',
    ),
    ...application('foreign', 'install(ApiKeyAuth)', 'unknown'),
    ...application(
      'open',
      'install(Koin); install(Authentication) { }; intercept(ApplicationCallPipeline.Monitoring) { println(1) }',
      'public',
    ),
    'inline/src/main/kotlin/Main.kt': `package inline
${KTOR}
fun main() {
  embeddedServer(Netty) {
    intercept(ApplicationCallPipeline.Plugins) {
      if (call.request.path().startsWith("/in") && call.request.headers["Authorization"] == null) { ${REFUSAL}; finish() }
    }
    routing {
      get("/in") { } // route GET /in authenticated
      route("/part") {
        intercept(ApplicationCallPipeline.Call) { call.principal<User>() ?: ${REFUSAL} }
        get("/a") { } // route GET /part/a authenticated
      }
      get("/out") { } // route GET /out public
    }
  }.start()
}`,
  });
});
