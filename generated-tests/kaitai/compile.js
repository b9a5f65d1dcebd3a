// Compiles a .ksy file to Python: node compile.js FILE FOLDER
const fs = require("fs");
const compiler = require("kaitai-struct-compiler");
const yaml = require("js-yaml");

const [file, folder] = process.argv.slice(2);
compiler.compile("python", yaml.load(fs.readFileSync(file, "utf8")), null, false).then(
  (files) => Object.values(files).forEach((text) => fs.writeFileSync(`${folder}/parser.py`, text)),
  (error) => {
    console.error(String(error));
    process.exit(1);
  },
);
