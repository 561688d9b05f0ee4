import type { Place } from './place'

/** The rail's pages, which follow the keys' own. */
export const pages: Place[] = []
