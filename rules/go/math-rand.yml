library: Predictable random values
packages: [math/rand, golang.org/x/exp/rand]

names:
  Unguessable: /(token|passw(or)?d|secret|nonce|salt|otp|csrf|session_?id|(api|secret|session|private|signing|encryption)_?key|(reset|verification|auth)_?code)$/i

sources:
  - kind: random
    call: '{math/rand,golang.org/x/exp/rand}*.{Int,Intn,IntN,N,Int31,Int31n,Int32,Int32N,Int63,Int63n,Int64,Int64N,Uint,UintN,Uint32,Uint32N,Uint64,Uint64N,Float32,Float64,NormFloat64,ExpFloat64,Perm}'

sinks:
  - weakness: weak-randomness
    target: <Unguessable>
  - weakness: weak-randomness
    returnedBy: { functionName: <Unguessable> }

behaviours:
  - call: math/rand*.Read
    writes: { into: 0, kind: random }
