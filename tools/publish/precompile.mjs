// Runs precompile.py under Pyodide, on the archives in the folder that the command line names.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/archives", process.argv[2]);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
