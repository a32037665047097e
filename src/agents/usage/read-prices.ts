import { calcPrice } from '@pydantic/genai-prices';
import type { Rates } from './cost.ts';

/**
 * A model's rates in the table that the package ships, or null if it has none. The package goes to the network only
 * through `updatePrices`, which nothing here calls. It takes as long to load as a whole guard call, so import it late.
 */
export function ratesOf(model: string): Rates | null {
  const found =
    calcPrice({}, model) ?? (model.includes('anthropic.') ? calcPrice({}, model, { providerId: 'aws' }) : null);
  const price = found?.model_price ?? {};
  const { input_mtok: input, output_mtok: output } = price;
  if (input === undefined || output === undefined) return null;
  const cacheWrite = price.cache_write_mtok ?? input;
  const longCacheWrite = price.cache_write_1h_mtok ?? cacheWrite;
  return { input, cacheWrite, longCacheWrite, cacheRead: price.cache_read_mtok ?? input, output };
}
