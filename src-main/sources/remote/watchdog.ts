/** Bytes a second. Nothing tells how much of a request has arrived, since the network's buffers hold megabytes. */
const slowestUpload = 16 * 1024

export class Silence extends Error {}

/** Tells when a server that owes replies has sent nothing for too long, beside the time that the requests may take to reach it. */
export class Watchdog {
  private owed = 0
  private bytes = 0
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly silence: number,
    private readonly onSilence: (silence: Silence) => void,
  ) {}

  async watch<Result>(replies: Promise<Result>, bytesSent: number): Promise<Result> {
    this.bytes += bytesSent
    if (this.owed++ === 0) this.restart()
    try {
      return await replies
    } finally {
      this.owed--
      this.bytes -= bytesSent
      this.restart()
    }
  }

  /** For each sign of life. */
  restart(): void {
    clearTimeout(this.timer)
    if (this.owed === 0) return
    const upload = Math.floor(this.bytes / slowestUpload) * 1000
    this.timer = setTimeout(() => this.onSilence(new Silence()), this.silence + upload)
  }
}
