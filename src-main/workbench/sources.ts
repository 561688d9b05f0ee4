import type { Source } from '../sources/source'
import { Refusal } from './refusal'

/** The open sources, by the names that windows use. */
export class Sources {
  private readonly byName: Map<string, Source>

  constructor(local: Source) {
    this.byName = new Map([['local', local]])
  }

  get(name: string): Source {
    const source = this.byName.get(name)
    if (!source) throw new Refusal('unavailable', `No source named "${name}" is open.`)
    return source
  }
}
