// Parses and validates JSON files as VS Code does. Usage: node validate.cjs SCHEMA FILE…
const { readFileSync } = require("node:fs");
const { getLanguageService, TextDocument } = require("vscode-json-languageservice");

async function main([schemaPath, ...paths]) {
  const service = getLanguageService({});
  const schema = JSON.parse(readFileSync(schemaPath, "utf8"));
  service.configure({ schemas: [{ uri: "schema://ruleset", fileMatch: ["*.json"], schema }] });
  for (const path of paths) {
    const text = TextDocument.create(path, "json", 0, readFileSync(path, "utf8"));
    for (const { range, message } of await service.doValidation(text, service.parseJSONDocument(text))) {
      console.error(`${path}:${range.start.line + 1}: ${message}`);
      process.exitCode = 1;
    }
  }
}

main(process.argv.slice(2));
