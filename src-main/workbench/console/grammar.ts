// A command's arguments, and what is left of them after the words typed so far.

interface Word {
  kind: 'token' | 'key' | 'value'
  name: string
}

export type Part = { optional?: boolean; repeats?: boolean } & (
  Word | { kind: 'sequence' | 'choice'; parts: Part[] }
)

/** A word that may come next, and what would be left after it. */
interface Step {
  word: Word
  rest: Part[]
}

/** Keeps the work for each word constant. No command is ambiguous in more ways. */
const mostReadings = 8

/** What may follow `words`, in each way that they can be read, the likeliest first. None if they do not fit. */
export function readingsAfter(parts: Part[], words: string[]): Part[][] {
  let readings = [parts]
  for (const typed of words) {
    const steps = readings.flatMap(stepsOf)
    const asToken = steps.filter(({ word }) => word.kind === 'token' && word.name === typed.toUpperCase())
    const taken = asToken.length > 0 ? asToken : steps.filter(({ word }) => word.kind !== 'token')
    readings = [...new Map(taken.map(({ rest }) => [spell(rest), rest])).values()].slice(0, mostReadings)
  }
  return readings
}

export function nextWords(readings: Part[][]): Word[] {
  return readings.flatMap(stepsOf).map(({ word }) => word)
}

/** In redis-cli's notation. */
export function spell(parts: Part[]): string {
  return parts.map(spellPart).join(' ')
}

function spellPart(part: Part): string {
  const once = 'name' in part ? part.name : part.parts.map(spellPart).join(part.kind === 'choice' ? '|' : ' ')
  if (part.optional) return part.repeats ? `[${once} ...]` : `[${once}]`
  const alone = part.kind === 'choice' && once.includes(' ') ? `<${once}>` : once
  return part.repeats ? `${alone} [${once} ...]` : alone
}

function stepsOf(parts: Part[]): Step[] {
  const steps: Step[] = []
  for (const [at, part] of parts.entries()) {
    for (const { word, rest } of stepsInto(part)) {
      // Options come in any order, so those that were passed over are still to be had.
      const passed = part.optional && word.kind === 'token' ? parts.slice(0, at).filter(isOption) : []
      const again = part.repeats ? [{ ...part, optional: true }] : []
      steps.push({ word, rest: [...rest, ...again, ...passed, ...parts.slice(at + 1)] })
    }
    if (!part.optional) break
  }
  return steps
}

function stepsInto(part: Part): Step[] {
  if ('name' in part) return [{ word: part, rest: [] }]
  return part.kind === 'choice' ? part.parts.flatMap((choice) => stepsOf([choice])) : stepsOf(part.parts)
}

function isOption(part: Part): boolean {
  return stepsInto(part).every(({ word }) => word.kind === 'token')
}
