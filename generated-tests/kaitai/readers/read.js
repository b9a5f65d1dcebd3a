// Prints what the generated readers make of some bytes, as read.py does: node read.js FOLDER
const fs = require("fs");
const path = require("path");
const { KaitaiStream } = require("kaitai-struct");

function shown(value) {
  if (value instanceof Uint8Array) return { _hex: Buffer.from(value).toString("hex") };
  if (Array.isArray(value)) return value.map(shown);
  if (typeof value === "number" && !Number.isFinite(value)) {
    return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  }
  if (typeof value !== "object") return value;
  const members = { _type: value.constructor.name };
  for (const name of [...Object.keys(value), ...Object.getOwnPropertyNames(Object.getPrototypeOf(value))]) {
    if (!name.startsWith("_") && name !== "constructor") members[name.toLowerCase()] = shown(value[name]);
  }
  return members;
}

function read(folder, line) {
  const [name, digits] = line.split(" ");
  const stream = new KaitaiStream(Uint8Array.from(Buffer.from(digits, "hex")).buffer);
  try {
    const parsed = new (require(path.resolve(folder, name))[name])(stream);
    return stream.isEof() ? shown(parsed) : "bytes are left over";
  } catch (error) {
    return String(error);
  }
}

const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line !== "");
console.log(lines.map((line) => JSON.stringify(read(process.argv[2], line))).join("\n"));
