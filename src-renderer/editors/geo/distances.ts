import type { Ref } from 'vue'
import { usePreference } from '../../api/preferences'

/** As Redis has them. */
export const earthRadius = 6372797.560856
export const metresIn = { m: 1, km: 1000, ft: 0.3048, mi: 1609.34 }
export type Unit = keyof typeof metresIn

export function useUnit(): Ref<Unit> {
  return usePreference<Unit>('geo.unit', 'km')
}

/** The unit of the same system as `unit` in which a length reads best. */
export function unitFor(metres: number, unit: Unit): Unit {
  const [small, large] = unit === 'm' || unit === 'km' ? (['m', 'km'] as const) : (['ft', 'mi'] as const)
  return metres < metresIn[large] ? small : large
}

/** `84.2 m`, `166.27 km`, `2 km`. In a column, `aligned` keeps the zeros at the end. */
export function formatDistance(metres: number, preferred: Unit, aligned = false): string {
  const unit = unitFor(metres, preferred)
  const digits = metresIn[unit] > 1 ? 2 : 1
  const options = { minimumFractionDigits: aligned ? digits : 0, maximumFractionDigits: digits }
  return `${(metres / metresIn[unit]).toLocaleString('en-US', options)} ${unit}`
}

/** The greatest of 1, 2 or 5 times a power of ten that is not above `most`. */
export function roundBelow(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most))
  return power * ([5, 2].find((factor) => factor * power <= most) ?? 1)
}
