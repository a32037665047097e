// Checks a request against GitHub's own description of its REST API.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';

const file = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const { paths, components } = JSON.parse(fs.readFileSync(file, 'utf8'));
const ajv = new Ajv({ strict: false, validateFormats: false });
const resolve = (node) => (node.$ref ? components[node.$ref.split('/')[2]][node.$ref.split('/')[3]] : node);

/** A schema with what its references point to. Ajv compiles each object once. */
const whole = new Map();
const withComponents = (schema) => whole.get(schema) ?? whole.set(schema, { ...schema, components }).get(schema);

/** What is wrong with a request to a route such as "GET /repos/{owner}/{repo}". */
export function violations(route, query, body) {
  const [method, path] = route.split(' ');
  const operation = paths[path]?.[method.toLowerCase()];
  if (!operation) return [`${route} is not in the API`];
  const parameters = new Map((operation.parameters ?? []).map(resolve).map((one) => [one.name, one]));
  const found = [...query].flatMap(([name, value]) => {
    // The fake's own links count pages, where the real ones may hold a cursor.
    if (name === 'page' && parameters.has('per_page')) return [];
    const { schema } = parameters.get(name) ?? {};
    return schema && (schema.enum?.includes(value) ?? true) ? [] : `${route} takes no ${name}=${value}`;
  });
  const schema = operation.requestBody?.content['application/json'].schema;
  if (schema && body) {
    if (!ajv.validate(withComponents(schema), body)) found.push(`${route}: ${ajv.errorsText()}`);
    for (const key of Object.keys(body)) if (!schema.properties[key]) found.push(`${route} takes no "${key}"`);
  } else if (operation.requestBody?.required) found.push(`${route} needs a body`);
  return found;
}
