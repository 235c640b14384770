library: Predictable random values

names:
  Unguessable: /(token|password|passwd|nonce|salt|secret|otp|session_?id|(api|secret|session)_?key)$/i

sources:
  # The generator itself is the source, so a `Random` variable that holds a `SecureRandom` is none.
  - kind: random
    call:
      - java.util.{Random,SplittableRandom}
      - java.util.concurrent.ThreadLocalRandom.current
      - java.lang.{Math,StrictMath}.random

sinks:
  - weakness: weak-randomness
    target: <Unguessable>
  - weakness: weak-randomness
    returnedBy: { functionName: <Unguessable> }
  - weakness: weak-randomness
    call: '*.set{Token,Password,Nonce,Salt,Secret,ResetToken,ApiKey}'
    operand: 0+
