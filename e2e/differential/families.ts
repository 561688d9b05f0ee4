import type { Family } from './family'

const modules = import.meta.glob<Family>('./families/*.ts', { eager: true, import: 'family' })

/** Every file of `families/`, by its name. */
export const families = Object.fromEntries(
  Object.entries(modules).map(([path, family]) => [/([^/]+)\.ts$/.exec(path)![1], family]),
)
