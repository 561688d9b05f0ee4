/** A fixed seed makes a failure repeatable; KEYGLASS_SEED explores other inputs. */
export const SEED = Number(process.env.KEYGLASS_SEED ?? 6379)
