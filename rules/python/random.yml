library: Predictable random values
packages: [random, numpy.random]

sources:
  - kind: random
    call: '{random,random.Random(),numpy.random,numpy.random.default_rng()}.{random,randint,randrange,randbytes,getrandbits,choice,choices,sample,uniform,triangular,gauss,normalvariate,rand,bytes,integers}'

sinks:
  - weakness: weak-randomness
    target: /(^|[_.])(token|password|passwd|secret|nonce|salt|otp|csrf|iv|(api|secret|private|encryption|session)_?(key|id)|(reset|verification|auth)_code)$|(^|[_.])session$|[a-z](Token|Password|Secret|Nonce|Salt)$/i
    shallow: true
  - weakness: weak-randomness
    returnedBy:
      functionName: /^_?(gen|generate|make|create|new|get|random)_?\w*(token|password|secret|nonce|salt|otp|session_?id|api_?key)$/i
    shallow: true
