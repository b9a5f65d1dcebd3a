// Compiles .ksy files for each language: node compile.js FOLDER FILE...
// What is written for a language goes into FOLDER/<language>.
const fs = require("fs");
const path = require("path");
const compiler = require("kaitai-struct-compiler");
const yaml = require("js-yaml");

const LANGUAGES = ["python", "javascript", "java", "cpp_stl", "rust"];

async function main(folder, ...files) {
  for (const language of LANGUAGES) {
    fs.mkdirSync(path.join(folder, language), { recursive: true });
    for (const file of files) {
      const definition = yaml.load(fs.readFileSync(file, "utf8"));
      const sources = await compiler.compile(language, definition, null, false).catch((error) => {
        throw `${file} for ${language}: ${error}`;
      });
      for (const [name, text] of Object.entries(sources)) {
        fs.writeFileSync(path.join(folder, language, path.basename(name)), text);
      }
    }
  }
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(String(error));
  process.exit(1);
});
