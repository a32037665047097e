// Stands in for node:crypto in this project's own code. Loading that takes 4 ms, and most guard calls hash nothing.
export const hash = (...args) => process.getBuiltinModule('node:crypto').hash(...args);
export const createHash = (...args) => process.getBuiltinModule('node:crypto').createHash(...args);
