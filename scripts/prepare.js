// npm runs `prepare` on several occasions. Only a package that leaves the checkout needs the site, which takes minutes.
import {execSync} from "node:child_process";
import {existsSync, realpathSync} from "node:fs";

const {npm_command: command, npm_config_local_prefix: project = "."} = process.env;
// An install from a git URL prepares a temporary clone on behalf of another project.
const leaving = command === "pack" || command === "publish" || realpathSync(project) !== realpathSync(".");
// `npx micropixel` in a checkout prepares it again on every call.
const built = command === "exec" && existsSync("dist/cli/main.js");

const scripts = leaving ? ["build"] : built ? [] : ["build:lib", "build:kit"];
for (const script of scripts)
  execSync(`npm run --silent ${script}`, {stdio: ["ignore", process.stderr, process.stderr]});
