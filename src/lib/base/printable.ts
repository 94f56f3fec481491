/**
 * What would steer a terminal, turn the text around, or make XML malformed: control characters other than tabs and line
 * ends, the marks of writing direction, the two non-characters, and half a surrogate pair.
 */
const UNPRINTABLE = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufffe\uffff\p{Surrogate}]/gu;

/** Text with each such character spelt out, as in \u001b. JSON stays the same JSON. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
