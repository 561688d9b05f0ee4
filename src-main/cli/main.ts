#!/usr/bin/env node
import { Command } from 'commander'
import { description, version } from '../../package.json'
import { convertCommand } from './convert'
import { diffCommand } from './diff'
import { infoCommand } from './info'
import { serveCommand } from './serve'
import { windowCommand } from './window'

const program = new Command('keyglass')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  .addCommand(windowCommand(), { isDefault: true })
  .addCommand(serveCommand())
  .addCommand(convertCommand())
  .addCommand(diffCommand())
  .addCommand(infoCommand())

try {
  await program.parseAsync()
} catch (error) {
  console.error(`keyglass: ${(error as Error).message}`)
  process.exitCode = 1
}
