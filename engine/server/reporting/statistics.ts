import { Command } from '../../commands/table/command'

class CommandStatistics {
  calls = 0
  microseconds = 0
  /** Refused before they ran. */
  rejected = 0
  failed = 0
}

/** Clients can make up error codes through scripts, so the table of them is capped. */
const MOST_ERROR_CODES = 128
const RATE_SAMPLES = 16

/** What CONFIG RESETSTAT sets back. */
export class Statistics {
  commandsProcessed = 0
  connectionsReceived = 0
  connectionsRejected = 0
  /** Connections closed for passing a buffer limit. */
  inputOverflows = 0
  outputOverflows = 0
  bytesReceived = 0
  bytesSent = 0
  errorReplies = 0
  evictedScripts = 0
  evictedClients = 0
  /** As sampled ten times a second. */
  peakMemory = 0
  readonly byCommand = new Map<Command, CommandStatistics>()
  readonly byErrorCode = new Map<string, number>()
  /** `byCommand` again, by `Command.number`: a Map is too slow to ask for every command. */
  private readonly byNumber: (CommandStatistics | undefined)[] = Array.from({ length: Command.count })
  private readonly samples: { time: number; commands: number }[] = []

  get commandsPerSecond(): number {
    const [first, last] = [this.samples[0], this.samples.at(-1)]
    if (!first || !last || last.time <= first.time) return 0
    return Math.round(((last.commands - first.commands) * 1000) / (last.time - first.time))
  }

  of(command: Command): CommandStatistics {
    let statistics = this.byNumber[command.number]
    if (!statistics)
      this.byCommand.set(command, (statistics = this.byNumber[command.number] = new CommandStatistics()))
    return statistics
  }

  countError(message: string): void {
    this.errorReplies++
    const code = message.split(' ', 1).join()
    const count = this.byErrorCode.get(code) ?? 0
    if (count > 0 || this.byErrorCode.size < MOST_ERROR_CODES) this.byErrorCode.set(code, count + 1)
  }

  sample(time: number, memory: number): void {
    this.peakMemory = Math.max(this.peakMemory, memory)
    if (this.samples.push({ time, commands: this.commandsProcessed }) > RATE_SAMPLES) this.samples.shift()
  }
}
