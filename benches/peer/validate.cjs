// Parses and validates JSON files as VS Code does. Usage: node validate.cjs SCHEMA FILE…
// Prints how many milliseconds that took, without the start-up.
const { readFileSync } = require("node:fs");
const { getLanguageService, TextDocument } = require("vscode-json-languageservice");

async function main([schemaPath, ...paths]) {
  const service = getLanguageService({});
  const schema = JSON.parse(readFileSync(schemaPath, "utf8"));
  service.configure({ schemas: [{ uri: "schema://ruleset", fileMatch: ["*.json"], schema }] });
  const start = performance.now();
  for (const path of paths) {
    const text = TextDocument.create(path, "json", 0, readFileSync(path, "utf8"));
    for (const { range, message } of await service.doValidation(text, service.parseJSONDocument(text))) {
      console.error(`${path}:${range.start.line + 1}: ${message}`);
      process.exitCode = 1;
    }
  }
  process.stdout.write(`${performance.now() - start}`);
}

main(process.argv.slice(2));
