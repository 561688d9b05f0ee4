import { t } from '../../language'
import type { Keyspace } from '../../engine'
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
    if (!source) throw new Refusal('unavailable', t('No source named “{name}” is open.', { name }))
    return source
  }

  find(name: string): Source | undefined {
    return this.byName.get(name)
  }

  keyspaceOf(name: string): Keyspace {
    const { keyspace } = this.get(name)
    if (!keyspace) throw new Refusal('invalid', t('This works on the local store and on snapshots only.'))
    return keyspace
  }

  add(name: string, source: Source): void {
    this.byName.set(name, source)
  }

  remove(name: string): void {
    this.byName.delete(name)
  }
}
