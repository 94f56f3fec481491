// Plain text as LaTeX that needs no package.

const GREEK = {
  ...named(
    "αβγδεζηθικλνξπρστυφχψω",
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda nu xi pi rho sigma tau upsilon varphi chi psi omega",
  ),
  ...named("ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"),
};

function named(characters: string, commands: string): Record<string, string> {
  return Object.fromEntries(commands.split(" ").map((command, i) => [characters[i], `$\\${command}$`]));
}

/** What LaTeX would take as markup, or has no glyph for without a package. */
const SPELLINGS: Record<string, string> = {
  ...Object.fromEntries([..."#$%&_{}"].map((character) => [character, `\\${character}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\texttt{\\char34}",
  "'": "\\textquotesingle{}",
  "`": "\\textasciigrave{}",
  // At the start of a row, these would be read as arguments of the line break before them.
  "[": "{[}",
  "*": "{*}",
  "−": "$-$",
  ...named("±×≤≥≈≠∞", "pm times leq geq approx neq infty"),
  ...GREEK,
  "\u03bc": "\\textmu{}",
  "\u202f": "\\,",
};

/** Accents stay UTF-8, composed: pdfLaTeX refuses the separate marks that macOS puts in file names. */
export function spellForLatex(line: string): string {
  const spelled = [...line.normalize("NFC")].map((character) => SPELLINGS[character] ?? character);
  return spelled.join("").replace(/-(?=-)/g, "-{}");
}

/**
 * Lines for a preamble. pdfLaTeX stops at a character that it does not know, so each such character of the text gets a
 * stand-in: the letter without its accents, or else its code point.
 */
export function standIns(text: string): string[] {
  return [...new Set(text.match(/[^\0-\xff]/gu))].map((character) => {
    const code = (character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
    const standIn = /^[a-z]/i.exec(character.normalize("NFD"))?.[0] ?? `{[U+${code}]}`;
    return `\\ifcsname u8:\\detokenize{${character}}\\endcsname\\else\\DeclareUnicodeCharacter{${code}}{${standIn}}\\fi`;
  });
}
