const PLACES = 18;

/** Decimals are counted in units of 10^-18, so that sums and comparisons are exact. */
export const ONE = 10n ** BigInt(PLACES);

const DECIMAL = /^(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?(?:e([+-]?\d{1,3}))?$/i;

export const isDecimal = (text: string): boolean => DECIMAL.test(text);

/** A number counts as the shortest decimal that prints it, which is what was typed. Finer digits round up. */
export function unitsOf(decimal: string | number): bigint {
  const [, whole = '', fraction = '', exponent = '0'] = DECIMAL.exec(String(decimal)) ?? [];
  const digits = BigInt(whole + fraction);
  const shift = BigInt(PLACES + Number(exponent) - fraction.length);
  return shift >= 0 ? digits * 10n ** shift : (digits + 10n ** -shift - 1n) / 10n ** -shift;
}

/** With two decimal places, or as many as it takes. */
export function decimalOf(units: bigint): string {
  const fraction = String(units % ONE).padStart(PLACES, '0');
  return `${String(units / ONE)}.${fraction.replace(/0+$/, '').padEnd(2, '0')}`;
}
