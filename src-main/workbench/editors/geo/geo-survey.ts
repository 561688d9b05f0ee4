import { positionOfScore, scoreOfPosition } from '../../../../engine'
import type { Bounds, GeoSurvey } from '../../../api/editors/geo'
import { readByIndex } from '../items'
import type { OpenKey } from '../open-key'

const sampleSize = 256
/** Counts, and times in seconds or milliseconds, are below this. As positions they are all in Antarctica. */
const leastLikelyScore = 2 ** 44
const microsecondsInYear = 365 * 86_400e6

/** Whether a sorted set holds positions, and where they are. The sample is spread evenly over the ranks. */
export async function surveyPositions(key: OpenKey): Promise<GeoSurvey> {
  const { length, batch } = await key.size()
  const count = Math.min(length, sampleSize, 4 * batch)
  const step = (length - 1) / Math.max(1, count - 1)
  const scores = await readByIndex({ start: 0, count }, { length: count, batch }, async (first, last) => {
    const ranks = Array.from({ length: last - first + 1 }, (_, nth) => Math.round((first + nth) * step))
    const found = await key.readAll<Buffer[][]>(
      ranks.map((rank) => key.command('ZRANGE', rank, rank, 'WITHSCORES')),
    )
    return found.flatMap(([, score]) => (score ? [score.toString()] : []))
  })
  const invalid = scores.find((score) => !isGeohash(Number(score)))
  if (invalid !== undefined) return { verdict: 'invalid', score: invalid }
  const numbers = scores.map(Number)
  return { verdict: verdictOn(numbers), bounds: boundsOf(numbers) }
}

function isGeohash(score: number): boolean {
  return scoreOfPosition(positionOfScore(score)) === score
}

function verdictOn(scores: number[]): 'positions' | 'timestamps' | 'small' {
  if (scores.every((score) => score < leastLikelyScore)) return 'small'
  // The present in microseconds is also a place in North America, so this can only be a doubt.
  const now = Date.now() * 1000
  const isRecent = (score: number): boolean => Math.abs(score - now) < microsecondsInYear
  const areWholeMilliseconds = scores.length > 1 && scores.every((score) => score % 1000 === 0)
  return areWholeMilliseconds || scores.every(isRecent) ? 'timestamps' : 'positions'
}

function boundsOf(scores: number[]): Bounds {
  const positions = scores.map((score) => positionOfScore(score))
  const longitudes = positions.map(({ longitude }) => longitude)
  const latitudes = positions.map(({ latitude }) => latitude)
  return {
    west: Math.min(...longitudes),
    east: Math.max(...longitudes),
    south: Math.min(...latitudes),
    north: Math.max(...latitudes),
  }
}
