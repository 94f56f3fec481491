/** A full pixel's value, if the text is the JSON that `micropixel render` records beside its pixels. */
export function statedTop(text: string): number | undefined {
  try {
    const {units, top} = JSON.parse(text);
    return units === "um" && top > 0 ? Number(top) : undefined;
  } catch {
    return undefined;
  }
}
