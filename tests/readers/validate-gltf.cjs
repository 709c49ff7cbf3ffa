// Fails if the Khronos validator finds an error or a warning in any of the files named as arguments.
const { readFileSync } = require("node:fs");
const { basename } = require("node:path");
const validator = require("gltf-validator");

/** @type {(paths: string[]) => Promise<void>} */
async function validate(paths) {
  let failed = 0;
  for (const path of paths) {
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
    if (issues.numErrors + issues.numWarnings > 0) {
      failed += 1;
      console.error(basename(path), issues.messages.filter((message) => message.severity < 2).slice(0, 5));
    }
  }
  console.log(`gltf: ${paths.length - failed} passed, ${failed} failed`);
  process.exitCode = failed > 0 || paths.length === 0 ? 1 : 0;
}

validate(process.argv.slice(2));
