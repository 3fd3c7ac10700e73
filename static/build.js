// Bundles the page into dist/, with a manifest that names the hashed entry files.
import {
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

function virtualModule(name, load) {
  return {
    name,
    setup(bundler) {
      const filter = new RegExp(`^${name}:`);
      bundler.onResolve({ filter }, ({ path }) => ({ path: path.split(":")[1], namespace: name }));
      bundler.onLoad({ filter: /./, namespace: name }, ({ path }) => load(path));
    },
  };
}

// `catalogue:en` is every file in src/locales/en, with each key prefixed by its file's name.
const catalogues = virtualModule("catalogue", (language) => {
  const entries = readdirSync(`src/locales/${language}`).flatMap((file) =>
    Object.entries(JSON.parse(readFileSync(`src/locales/${language}/${file}`, "utf8"))).map(
      ([key, text]) => [`${basename(file, ".json")}.${key}`, text],
    ),
  );
  return { contents: `export default ${JSON.stringify(Object.fromEntries(entries))}` };
});

// `features:all` is the default export of every src/*/feature.ts.
const features = virtualModule("features", () => {
  const folders = readdirSync("src").filter((folder) => existsSync(`src/${folder}/feature.ts`));
  const imports = folders.map((folder, i) => `import f${i} from "./${folder}/feature";`);
  const list = folders.map((_, i) => `f${i}`);
  return { contents: `${imports.join("")} export default [${list}];`, resolveDir: "src" };
});

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: "dist",
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  metafile: true,
  loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty" },
  plugins: [catalogues, features],
});
const [script, { cssBundle }] = Object.entries(metafile.outputs).find(
  ([, output]) => output.entryPoint === "src/main.tsx",
);
const manifest = { script: basename(script), style: basename(cssBundle) };
writeFileSync("dist/manifest.json", JSON.stringify(manifest));
copyFileSync("src/icon.svg", "dist/icon.svg");

const swagger = ["swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "swagger-ui.css"];
cpSync("src/reference", "dist/docs", { recursive: true });
for (const file of [...swagger, "LICENSE", "NOTICE"])
  copyFileSync(`node_modules/swagger-ui-dist/${file}`, `dist/docs/${file}`);
