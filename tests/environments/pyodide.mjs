// node pyodide.mjs FOLDER PYZ: run check.py in the Pyodide that npm installed in FOLDER.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [folder, pyz] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve(folder, "index.js"))("pyodide");
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/purenb.pyz", readFileSync(pyz));
pyodide.FS.writeFile("check.py", readFileSync(new URL("check.py", import.meta.url)));
try {
  pyodide.runPython("import check; check.main('/purenb.pyz')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
