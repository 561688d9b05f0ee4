import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { run } from './contenders'

/** Each is a module here that exports `measure(plan)`. */
const SECTIONS = [
  'commands',
  'types',
  'scripts',
  'latency',
  'memory',
  'snapshots',
  'tree',
  'history',
  'watched',
  'window',
]

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' }, rounds: { type: 'string', default: '3' } },
})
const plan = { size: 1_000_000 * Number(values.scale), rounds: Number(values.rounds) }
if (!(plan.size > 0 && plan.rounds > 0) || positionals.some((name) => !SECTIONS.includes(name)))
  throw new Error(`Usage: npm run bench -- [${SECTIONS.join(' | ')}]… [--scale 10] [--rounds 5]`)

const version = await run('redis-server', ['--version']).catch(() => {
  throw new Error(
    'The benchmark needs redis-server and its tools on PATH (on Debian: apt-get install redis-server).',
  )
})
console.log(
  `${version.stdout.split(' sha')[0]}, Node ${process.version}, ${cpus().length} cores, ${process.arch}; size ${plan.size.toLocaleString('en')}`,
)

for (const name of positionals.length > 0 ? positionals : SECTIONS)
  await (await import(`./${name}.ts`)).measure(plan)
