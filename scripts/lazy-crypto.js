// Stands in for node:crypto in this project's own code. Loading that takes 2 ms, and most guard calls hash nothing.
let crypto;
const loaded = () => (crypto ??= process.getBuiltinModule('node:crypto'));

export const hash = (...args) => loaded().hash(...args);
export const createHash = (...args) => loaded().createHash(...args);
