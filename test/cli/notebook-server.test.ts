import * as fs from "node:fs";
import {request} from "node:http";
import {join} from "node:path";
import {expect, test} from "vitest";
import {folderServer, serveNotebook} from "../../src/cli/notebook-server.js";
import {scratch} from "../output/helpers.js";

const folder = scratch();

test("no range ends the notebook's server", async () => {
  const site = folder();
  fs.writeFileSync(join(site, "index.html"), "0123456789");
  const {server, url} = await serveNotebook({site: folderServer(site), port: 0});
  const answer = (range) =>
    new Promise((resolve, reject) => {
      const hear = async (response) => resolve(`${response.statusCode} ${(await response.toArray()).join("")}`);
      request(url, {headers: {range}, agent: false}, hear).on("error", reject).end();
    });
  try {
    for (const range of ["bytes=5-2", "bytes=10-"]) expect(await answer(range)).toMatch(/^416/);
    expect(await answer("bytes=2-5")).toBe("206 2345");
    for (const range of [
      "bytes=-3",
      "bytes=0-0",
      "bytes=5--2",
      `bytes=1-${"9".repeat(30)}`,
      "bytes=5-2,7-8",
      "lines=3-1",
    ]) {
      expect(await answer(range)).toBe("200 0123456789");
    }
  } finally {
    server.close();
  }
});
