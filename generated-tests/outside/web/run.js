// Runs the module that is named on the command line, and prints what its `main` returns.
const bytes = require("node:fs").readFileSync(process.argv[2]);
WebAssembly.instantiate(bytes).then(({ instance }) => console.log(instance.exports.main(0, 0)));
