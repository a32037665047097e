// Stands in for node:fs in this project's own code. For a default import, each chunk would copy all of its functions.
export default process.getBuiltinModule('node:fs');
