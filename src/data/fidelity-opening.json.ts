// The part of the thesis's tables that the page opens on, so that its first figure need not wait for the rest.
import {readFileSync} from "node:fs";
import {printStudy, withoutSupersampling} from "./study.js";

const thesis = JSON.parse(readFileSync(new URL("../../examples/thesis.json", import.meta.url), "utf8"));
await printStudy(withoutSupersampling({...thesis, sources: thesis.sources.slice(0, 2)}));
