#!/usr/bin/env node
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { serveCommand } from './serve'
import { windowCommand } from './window'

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
  console.error(`keyglass: ${(error as Error).message}`)
  process.exitCode = 1
}
