import {once} from "node:events";
import {createReadStream, existsSync} from "node:fs";
import {createServer, type IncomingMessage, type Server, type ServerResponse} from "node:http";
import type {AddressInfo} from "node:net";
import {basename} from "node:path";
import {fileURLToPath} from "node:url";
import sirv from "sirv";
import {InputError} from "../lib/base/errors.js";

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const FIRST_PORT = 3000;
const PACKAGE = new URL("../../", import.meta.url);

/** A server for the built site. It does not listen: `serveNotebook` passes it the requests that it accepts. */
export function builtSite(): Server {
  const folder = fileURLToPath(new URL("dist/site", PACKAGE));
  if (!existsSync(folder)) throw new InputError("The notebook has not been built. Run `npm run build`.");
  return folderServer(folder);
}

export function folderServer(folder: string): Server {
  // `dev` makes browsers revalidate, as another version may have had the same port before.
  const serve = sirv(folder, {dev: true, etag: true});
  return createServer((request, response) => {
    // sirv does not listen for a file that cannot be read.
    response.on("pipe", (file) => file.on("error", () => response.destroy()));
    serve(request, response);
  });
}

/** In a checkout, the live preview, which starts at once and follows edits. In an installed package, the built site. */
export async function notebookSite(): Promise<Server> {
  const preview = new URL("scripts/site/preview.js", PACKAGE);
  return existsSync(preview) ? (await import(preview.href)).previewServer() : builtSite();
}

export interface Served {
  readonly site: Server;
  /** A file, which the pages then open by themselves. */
  readonly layout?: string;
  /** A study's results, as JSON, for the page of that name. */
  readonly study?: string;
  readonly port?: number;
}

/** Serves a site on loopback, and with it at most one layout or study. */
export async function serveNotebook({site, layout, study, port}: Served) {
  const server = createServer((request, response) => {
    if (!isLocal(request)) return refuse(response, 403, "The notebook answers only at 127.0.0.1 or localhost.");
    if (!isWellFormed(request)) return refuse(response, 400, "The address is malformed.");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    if (layout !== undefined) {
      if (request.url === "/_layout") return sendLayout(layout, response);
      // Server-Timing is the only header of its own response that a page can read. Other servers do not send ours, so a
      // page that they serve never asks for a layout or a study.
      response.setHeader("Server-Timing", `layout;desc="${encodeURIComponent(basename(layout))}"`);
    }
    if (study !== undefined) {
      if (request.url === "/_study") return response.setHeader("Cache-Control", "no-store").end(study);
      response.setHeader("Server-Timing", "study");
    }
    if (!takeRange(request)) return refuse(response, 416, "The range ends before it starts.");
    try {
      site.emit("request", request, response);
    } catch {
      if (response.headersSent) response.destroy();
      else refuse(response, 500, "The file cannot be served.");
    }
  });
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (!isLocal(request) || !site.emit("upgrade", request, socket, head)) socket.destroy();
  });
  await listen(server, port);
  return {
    server,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${study === undefined ? "" : "pages/study"}`,
  };
}

/** A web page elsewhere can point its own name at 127.0.0.1, but cannot hide that name in Host or Origin. */
function isLocal({headers: {host = "", origin}}: IncomingMessage): boolean {
  return LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`);
}

function isWellFormed({url = ""}: IncomingMessage): boolean {
  try {
    return !decodeURI(new URL(url, "http://localhost").pathname).includes("\0");
  } catch {
    return false;
  }
}

/** False for a range that runs backwards. One that the site would misread is dropped, and the whole file is sent. */
function takeRange({headers}: IncomingMessage): boolean {
  const [, start, end] = /^bytes=(\d{1,15})-(\d{0,15})$/.exec(headers.range ?? "") ?? [];
  if (end && Number(end) < Number(start)) return false;
  if (start === undefined || (end && Number(end) === 0)) delete headers.range;
  return true;
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, {"Content-Type": "text/plain; charset=utf-8"}).end(`${message}\n`);
}

function sendLayout(path: string, response: ServerResponse): void {
  const file = createReadStream(path);
  file.on("open", () => {
    file.pipe(response.writeHead(200, {"Content-Type": "application/octet-stream", "Cache-Control": "no-store"}));
  });
  file.on("error", () => {
    if (response.headersSent) response.destroy();
    else refuse(response, 404, `${basename(path)} can no longer be read. Has it been moved?`);
  });
  response.on("close", () => file.destroy());
}

async function listen(server: Server, chosen?: number): Promise<void> {
  for (let port = chosen ?? FIRST_PORT; ; port++) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return;
    } catch (error) {
      const {code} = error as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE" && code !== "EACCES") throw error;
      const cause = code === "EACCES" ? "not allowed" : "in use";
      if (chosen !== undefined) throw new InputError(`Port ${port} is ${cause}. Choose another with --port.`);
    }
  }
}
