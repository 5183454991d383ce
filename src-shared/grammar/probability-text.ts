/** From a natural log, so that it also serves numbers too small for floating point. */
export function probabilityText(logProbability: number, digits = 8): string {
  const short = (value: number) => Number(value.toPrecision(digits));
  if (logProbability > Math.log(1e-3) - 1e-9) return `${short(Math.exp(logProbability))}`;
  let exponent = Math.floor(logProbability / Math.LN10);
  let mantissa = short(Math.exp(logProbability - exponent * Math.LN10));
  if (mantissa >= 10) [mantissa, exponent] = [1, exponent + 1];
  return `${mantissa}e-${`${-exponent}`.padStart(2, '0')}`;
}

export function shareText(share: number): string {
  if (share > 0.9995 && share < 1 - 1e-9) return '>99.9%';
  return share < 0.0005 ? '<0.1%' : `${Number((100 * share).toFixed(1))}%`;
}
