#!/usr/bin/env node
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { serveCommand } from './serve'
import { windowCommand } from './window'

// A reader such as `head` may leave early. That is no failure, and no reason for a store to stop.
process.stderr.on('error', () => undefined)
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') fail(`Cannot write the output: ${message}`)
})

const program = new Command('keyglass')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .addCommand(windowCommand(), { isDefault: true })
  .addCommand(serveCommand())

// These load the engine into this thread, where a running store has no use for a second copy.
if (/^(convert|diff|info|help|-h|--help)$/.test(process.argv[2] ?? '')) {
  program
    .addCommand((await import('./convert')).convertCommand())
    .addCommand((await import('./diff')).diffCommand())
    .addCommand((await import('./info')).infoCommand())
}

try {
  await program.parseAsync()
} catch (error) {
  fail((error as Error).message)
}

function fail(message: string): void {
  console.error(`keyglass: ${message}`)
  process.exitCode = 1
}
