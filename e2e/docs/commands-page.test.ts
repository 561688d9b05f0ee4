import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { commandTable } from '../../engine/commands'
import { UNSUPPORTED } from '../../engine/commands/table/unsupported'
import { SETTINGS } from '../../engine/server/settings/setting-definitions'

const page = new URL('../../docs/commands.md', import.meta.url)
const MARKER = '<!-- From here on, `npm run docs` writes this page from the command table. -->'

const cell = (text: string) => text.replaceAll('|', '\\|')

function settingsTable() {
  const rows = Object.entries(SETTINGS)
    .filter(([, { changes }]) => changes !== 'never')
    .map(([name, { initial, initialInWords, format, olderName, changes, whyFixed }]) => {
      const notes = [olderName && `Also \`${olderName}\``, changes && 'Command line only', whyFixed]
        .filter(Boolean)
        .join('. ')
      return `| \`${name}\` | ${initialInWords ?? (format(initial) ? `\`${format(initial)}\`` : 'empty')} | ${notes} |`
    })
  return ['| Setting | Default | |', '| --- | --- | --- |', ...rows].join('\n')
}

function commandSections() {
  const commands = commandTable.withSubcommands.filter(
    ({ name, subcommands }) => subcommands.size === 0 && !name.endsWith('|help'),
  )
  return [...new Set(commands.map(({ group }) => group))].map((group) => {
    const rows = commands
      .filter((command) => command.group === group)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ syntax, summary }) => `| \`${cell(syntax)}\` | ${cell(summary)} |`)
    return [`### ${group}\n`, '| Command | What it does |', '| --- | --- |', ...rows].join('\n')
  })
}

test('docs/commands.md lists what the command table holds', async () => {
  const [written] = readFileSync(page, 'utf8').split(MARKER)
  const sections = [
    '## Left out',
    'Each of these gets an error that names what is left out. `CLUSTER` answers as in a Redis without cluster mode.',
    [
      '| Left out | Commands |',
      '| --- | --- |',
      ...Object.entries(UNSUPPORTED).map(
        ([feature, names]) => `| ${feature} | ${names.replace(/[^, ][^,]*/g, '`$&`')} |`,
      ),
    ].join('\n'),
    '## Settings',
    'Set them with `CONFIG SET`, or on the command line as `--name value`.',
    settingsTable(),
    '## Supported commands',
    ...commandSections(),
  ]
  await expect(`${written}${MARKER}\n\n${sections.join('\n\n')}\n`).toMatchFileSnapshot(page.pathname)
})
