import { seededRandom } from '../../engine/testing/seeded-random'
import type { Words } from '../../engine/testing/wire-client'
import { Dice } from './dice'

/** One command, or several that belong together. Only a single command is ever garbled. */
export type Step = Words | Words[]

export interface Family {
  /** Runs first, and again after each wipe. It should leave a key `other` of a type foreign to the family. */
  setUp?: (dice: Dice) => Words[]
  /** Each is as likely as the next; list one twice to make it likelier. */
  steps: ((dice: Dice) => Step)[]
  /** Reads a key whole, so that a difference in state shows soon after it arises. */
  probe: (key: string) => Words[]
  /** Sends commands as they are. Otherwise each goes in a transaction that also tells the time it ran at. */
  bare?: boolean
}

const GARBAGE = [
  '',
  'x',
  '0',
  '1',
  '-1',
  '2',
  '1.5',
  'nan',
  'inf',
  '9223372036854775808',
  '(',
  '*',
  'COUNT',
  'NX',
]
const STEPS_BETWEEN_WIPES = 400

export function generateScript(family: Family, seed: number, stepCount: number): Words[] {
  const dice = new Dice(seededRandom(seed))
  const script: Words[] = []
  for (let index = 0; index < stepCount; index++) {
    if (index % STEPS_BETWEEN_WIPES === 0)
      script.push(['FLUSHALL'], ...(family.setUp?.(dice) ?? [['SET', 'other', 'x']]))
    const step = dice.pick(...family.steps)(dice)
    if (isSequence(step)) script.push(...step)
    else script.push(dice.chance(0.12) ? garble(step, dice) : step)
    if (!dice.chance(0.15)) continue
    const key = dice.key()
    script.push(['OBJECT', 'ENCODING', key], ['PEXPIRETIME', key], ...family.probe(key))
  }
  return script
}

function isSequence(step: Step): step is Words[] {
  return Array.isArray(step[0])
}

/** Errors, and which of several comes first, must match too. */
function garble(command: Words, dice: Dice): Words {
  const words = [...command]
  for (let edits = dice.between(1, 2); edits > 0; edits--) {
    const at = dice.between(1, words.length)
    const word = dice.chance(0.7) ? dice.pick(...GARBAGE) : dice.pick(...command)
    dice.pick(
      () => words.splice(at, 1),
      () => words.splice(at, 1, word),
      () => words.splice(at, 0, word),
      () => words.splice(at),
      () =>
        words.splice(
          0,
          words.length,
          ...words.map((each) => String(each).replace(/^[A-Z]+$/, (upper) => upper.toLowerCase())),
        ),
    )()
  }
  return words
}
