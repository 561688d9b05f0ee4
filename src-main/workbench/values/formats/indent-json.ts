const deepestIndent = 24

/** Only white space changes, so that every number keeps its digits and every member its place. */
export function indentJson(json: string, start = 0, end = json.length): string {
  let text = ''
  let depth = 0
  let inString = false
  let isEscaped = false
  let previous = ''
  for (let at = 0; at < end; at++) {
    const character = json[at]!
    let breaksLine = false
    if (inString) {
      inString = isEscaped || character !== '"'
      isEscaped = !isEscaped && character === '\\'
    } else if (character <= ' ') continue
    else {
      const [opened, closes] = [previous === '{' || previous === '[', character === '}' || character === ']']
      depth += Number(opened) - Number(closes)
      breaksLine = previous === ',' || opened !== closes
      if (previous === ':' && at >= start) text += ' '
      inString = character === '"'
      previous = character
    }
    if (at < start) continue
    if (breaksLine) text += `\n${'  '.repeat(Math.max(0, Math.min(depth, deepestIndent)))}`
    text += character
  }
  return text
}
