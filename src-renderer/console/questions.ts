import { t, tn } from '../../language'
import type { ConsoleQuestion } from '../../src-main/api/console'
import type { Question } from '../ui/confirm'

export function wordingOf(question: ConsoleQuestion): Question {
  if (question.kind === 'shutdown') {
    return {
      title: t('Shut the store down?'),
      message: t('Every app will be disconnected, and Keyglass will stop.'),
      action: t('Shut down'),
    }
  }
  if (question.kind === 'server-shutdown') {
    return {
      title: t('Shut the server down?'),
      message: t('Every app will be disconnected, and Keyglass cannot start the server again.'),
      action: t('Shut down'),
    }
  }
  if (question.kind === 'keys') {
    return {
      title:
        question.keys === null
          ? t('Run KEYS over every key?')
          : tn(question.keys, 'Run KEYS over {count} key?', 'Run KEYS over {count} keys?'),
      message: t(
        'The server answers no other client until KEYS has looked at every key. SCAN lists them in steps.',
      ),
      action: t('Run KEYS'),
    }
  }
  const { db, keys } = question
  return {
    title: tn(keys, 'Delete {count} key?', 'Delete {count} keys?'),
    message:
      db === null
        ? t('FLUSHALL deletes every key of every database.')
        : t('FLUSHDB deletes every key of db{db}. The other databases stay as they are.', { db }),
    action: t('Delete'),
  }
}
