// A grid alone on a page, over more rows than a test could put in a store.
import { Trash2 } from '@lucide/vue'
import { NConfigProvider, NMessageProvider } from 'naive-ui'
import { createApp, h } from 'vue'
import '../../../src-renderer/ui/base.css'
import { formatCount } from '../../../src-renderer/ui/format'
import DataGrid from '../../../src-renderer/ui/grid/DataGrid.vue'
import { usePagedRows } from '../../../src-renderer/ui/list/paged-rows'
import { useTheme } from '../../../src-renderer/ui/theme'

const generated = Number(new URLSearchParams(location.search).get('rows'))
/** These come before the generated rows. */
let added = []
const values = new Map()
/** The rows that have been drawn since a test last asked. */
const drawn = []

function rowAt(index) {
  const name = added[index] ?? `row-${index - added.length}`
  return { name, value: values.get(name) ?? 'old' }
}

function save(row, text) {
  if ((values.get(row.name) ?? 'old') !== row.value) {
    return { ok: false, error: { code: 'conflict', message: 'The value was changed meanwhile.' } }
  }
  values.set(row.name, text)
  return { ok: true, value: null }
}

createApp({
  setup() {
    const theme = useTheme()
    const rows = usePagedRows({
      async fetch({ start, count }) {
        const total = added.length + generated
        const length = Math.max(0, Math.min(count, total - start))
        return {
          ok: true,
          value: { total, start, rows: Array.from({ length }, (_, at) => rowAt(start + at)) },
        }
      },
      idOf: (row) => row.name,
      versionOf: (row) => row.value,
    })
    const app = {
      prepend(names) {
        added = [...names, ...added]
        return rows.reload()
      },
      remove(name) {
        added = added.filter((other) => other !== name)
        return rows.reload()
      },
      set(name, value) {
        values.set(name, value)
        return rows.reload()
      },
    }
    Object.assign(window, { otherApp: app, takeDrawn: () => drawn.splice(0) })

    const columns = [
      {
        id: 'rank',
        title: 'Rank',
        width: 110,
        numeric: true,
        muted: true,
        text: (_, at) => formatCount(at + 1),
      },
      { id: 'name', title: 'Name', width: 140, grow: 1, searched: true, text: (row) => row.name },
      {
        id: 'value',
        title: 'Value',
        width: 140,
        grow: 2,
        text(row) {
          drawn.push(row.name)
          return row.value
        },
        edit: (row) => ({ text: row.value, save: async (text) => save(row, text) }),
      },
    ]
    const actions = [
      {
        label: 'Delete row',
        icon: Trash2,
        danger: true,
        onDeleteKey: true,
        run: (row) => app.remove(row.name),
      },
    ]
    return () =>
      h(NConfigProvider, { ...theme.value, abstract: true }, () =>
        h(NMessageProvider, () => h(DataGrid, { label: 'Rows', rows, columns, actions })),
      )
  },
}).mount('#app')
