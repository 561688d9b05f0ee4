import fc from 'fast-check'

// A fixed seed makes a failure repeatable; KEYGLASS_SEED explores other inputs.
fc.configureGlobal({ seed: Number(process.env.KEYGLASS_SEED ?? 6379) })
