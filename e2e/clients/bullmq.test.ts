import { FlowProducer, Queue, QueueEvents, Worker } from 'bullmq'
import { expect, onTestFinished, test, vi } from 'vitest'
import { serve } from './support'

async function startQueue() {
  const options = { connection: { host: '127.0.0.1', port: (await serve()).port } }
  const closedAtEnd = (part) => {
    onTestFinished(() => part.close())
    return part
  }
  const events = closedAtEnd(new QueueEvents('jobs', { ...options, lastEventId: '0' }))
  return {
    queue: closedAtEnd(new Queue('jobs', options)),
    flows: () => closedAtEnd(new FlowProducer(options)),
    work: (processor) => closedAtEnd(new Worker('jobs', processor, options)),
    resultOf: (job) => job.waitUntilFinished(events),
  }
}

test('BullMQ runs jobs by priority, and a delayed one no sooner than it is due', async () => {
  const { queue, work, resultOf } = await startQueue()
  const jobs = await queue.addBulk([
    { name: 'low', data: {}, opts: { priority: 9 } },
    { name: 'high', data: {}, opts: { priority: 1 } },
    { name: 'plain', data: { text: 'é', nested: [1.5, null] } },
  ])
  const order = []
  work(async (job) => (order.push(job.name), job.data))
  expect(await Promise.all(jobs.map(resultOf))).toEqual(jobs.map(({ data }) => data))
  expect(order).toEqual(['plain', 'high', 'low'])

  const delayed = await queue.add('delayed', {}, { delay: 300 })
  await resultOf(delayed)
  expect((await queue.getJob(delayed.id)).processedOn).toBeGreaterThanOrEqual(delayed.timestamp + 300)
})

test('BullMQ retries a failing job with backoff, and gives up after its attempts', async () => {
  const { queue, work, resultOf } = await startQueue()
  work(async (job) => {
    if (job.attemptsMade < 2) throw new Error(`attempt ${job.attemptsMade + 1} failed`)
    return 'done'
  })
  const backoff = { type: 'exponential', delay: 10 }
  expect(await resultOf(await queue.add('patient', {}, { attempts: 3, backoff }))).toBe('done')
  await expect(resultOf(await queue.add('impatient', {}, { attempts: 2, backoff }))).rejects.toThrow(
    'attempt 2 failed',
  )
  expect(await queue.getJobCounts('completed', 'failed')).toEqual({ completed: 1, failed: 1 })
})

test('BullMQ repeats a scheduled job up to its limit', async () => {
  const { queue, work } = await startQueue()
  work(async () => 'ticked')
  await queue.upsertJobScheduler('tick', { every: 50, limit: 3 })
  const counts = () => queue.getJobCounts('completed', 'delayed', 'waiting')
  await vi.waitFor(
    async () => expect(await counts()).toEqual({ completed: 3, delayed: 0, waiting: 0 }),
    60_000,
  )
})

test("BullMQ runs a flow's parent after its children, with their results", async () => {
  const { flows, work, resultOf } = await startQueue()
  work(
    async (job) =>
      job.data.amount ?? Object.values(await job.getChildrenValues()).reduce((sum, each) => sum + each),
  )
  const children = [1, 2, 39].map((amount) => ({ name: 'part', queueName: 'jobs', data: { amount } }))
  const { job } = await flows().add({ name: 'total', queueName: 'jobs', data: {}, children })
  expect(await resultOf(job)).toBe(42)
})
