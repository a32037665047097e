const FLAT_RATE = 5;
const FREE_FROM = 50;

export const shippingFor = (total: number): number => (total >= FREE_FROM ? 0 : FLAT_RATE);
