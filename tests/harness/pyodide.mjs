// node pyodide.mjs HOME FOLDER...: runs the Python on standard input in the Pyodide that is
// installed in HOME. It sees those folders at their own paths, and starts in the current one.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folders = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folders[0]}/node_modules/pyodide/pyodide.mjs`));
const python = await loadPyodide();
for (const folder of folders) {
  if (!folders.some((other) => folder.startsWith(`${other}/`))) python.mountNodeFS(folder, folder);
}
python.FS.chdir(process.cwd());
try {
  python.runPython(readFileSync(0, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
