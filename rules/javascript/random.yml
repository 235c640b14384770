library: Predictable random values

names:
  # A name that ends in one of these holds something that must not be guessed.
  Unguessable: /(token|password|passwd|passcode|secret|nonce|salt|otp|csrf|session_?id|(api|secret|private|session|encryption)_?key|(reset|verification|activation|confirmation|auth)_?code)$/i

sources:
  - kind: random
    call: Math.random

sinks:
  - weakness: weak-randomness
    target: <Unguessable>
  - weakness: weak-randomness
    returnedBy: { functionName: <Unguessable> }
    shallow: true
