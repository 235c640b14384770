# What holds for the endpoints of every framework.
library: Answers and statements

names:
  # What sets a status, or makes an answer or an error with one.
  TakesStatus: /status|error|exception|abort|response|json|send|header|throw|fail|content|text$|\.(code|string|html|data)$|^return$/i
  Status: 0+|0+.status|0+.statusCode|0+.status_code|0+.code

refusals:
  - name: <TakesStatus>
    when:
      - on: <Status>
        matches: /^(40[13]$|HTTP_40[13]|(Status|SC_|Code)?_?(Unauthori[sz]ed|Unauthenticated|Forbidden|Permission_?Denied)$)/i
    denies: true
  - name: <TakesStatus>
    when:
      - on: <Status>
        matches: /^([45]\d\d$|HTTP_[45]|(Status|SC_)?_?(Bad_?(Request|Gateway)|Not_?Found|Conflict|Unprocessable|Too_?Many|Internal_?Server|Method_?Not|Service_?Unav))/i
  - name: /(^|\.)(Err|New|Http|HttpResponse)?(Unauthori[sz]ed|Unauthenticated|NotAuthenticated|NotAuthori[sz]ed|Forbidden|(Permission|Access)Denied|Authentication(Failed|Error|Exception)|Authori[sz]ation(Error|Exception))\w*$/i
    denies: true
  - name: /(Error|Exception|Errorf|errors\.New|^return)$/
    when:
      - on: 0+|0+.error|0+.message
        matches: /unauthori[sz]ed|unauthenticated|forbidden|not (authenticated|authori[sz]ed|logged in|signed in)|(must|please) (be )?(log|sign)|(access|permission) denied|(authentication|login) required/i
    denies: true
  - name: /redirect/i
    when: [{ on: 0+|0+.0|0+.to, matches: '/(^|[\/.:_-])(log|sign)[-_]?in\b/i' }]
    denies: true
  - name: /(^|\.)([A-Z]\w*)?(Error|Exception)$|\.Errorf$|errors\.(New|Wrapf?)$|(^|\.)(badRequest|notFound|BadRequest|NotFound)$/

tables:
  - call: "*.{query,execute,exec,executemany,raw,unsafe,run,all,each,one,any,none,many,oneOrNone,fetch,fetchrow,fetchval,fetch_one,fetch_all}"
    sql: 0+
  - call: "*.{Query,QueryRow,Exec,Queryx,QueryRowx,MustExec,Get,Select,Raw}{,Context}"
    sql: 0+
  - call: "*.{update,queryForObject,queryForList,queryForMap,executeQuery,executeUpdate,prepareStatement,createQuery,createNativeQuery}"
    sql: 0+
