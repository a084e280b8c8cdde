/** Small pieces of wording and typography. */

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** Rounded down, so that 100% means sure. */
export function perCent(share: number): string {
  return share < 0.01 ? "under 1%" : `${Math.floor(share * 100)}%`;
}

/** A letter of a script that runs from right to left. */
export const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

export function direction(text: string): "rtl" | "ltr" {
  return RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
}
