// Runs the Python code on standard input under the built site's own Pyodide, and prints its value.
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "../../tools/publish/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide({ stdout: console.error });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const name of ["numpy", "course"]) {
  const zip = gunzipSync(readFileSync(`${process.argv[2]}/python/${name}.zip.gzip`));
  pyodide.unpackArchive(new Uint8Array(zip), "zip", { extractDir });
}
console.log(pyodide.runPython(await text(process.stdin)));
