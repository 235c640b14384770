library: httprouter
packages: [github.com/julienschmidt/httprouter]

sources:
  - call: github.com/julienschmidt/httprouter.{Params,ParamsFromContext()}.ByName
    safeFor: <Text>
