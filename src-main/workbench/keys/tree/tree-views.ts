import { t } from '../../../../language'
import type { DatabaseRef } from '../../../api/common'
import { PerWindow } from '../../per-window'
import { Refusal } from '../../refusal'
import type { Sources } from '../../sources'
import type { WindowSession } from '../../window-session'
import { TreeView } from './tree-view'

/** A window's view is built when it first asks, and goes when it asks about another database or closes. */
export class TreeViews {
  private readonly views = new PerWindow<TreeView>()

  constructor(private readonly sources: Sources) {}

  existing({ source, db }: DatabaseRef, window: WindowSession): TreeView | undefined {
    const view = this.views.get(window)
    return view?.database.source === source && view.database.db === db ? view : undefined
  }

  of({ source, db }: DatabaseRef, window: WindowSession): TreeView {
    if (!this.existing({ source, db }, window)) {
      const onChange = (): void => window.emit('tree.changed', null)
      this.views.set(window, new TreeView(this.sources.get(source), { source, db }, onChange))
    }
    const view = this.views.get(window)
    if (!view) throw new Refusal('cancelled', t('The window has closed.'))
    return view
  }
}
