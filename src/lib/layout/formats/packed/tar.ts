import {unpackTar} from "modern-tar";
import {damaged} from "../reading.js";
import type {Member} from "./archive.js";

export async function tarMembers(bytes: Uint8Array): Promise<Member[]> {
  const entries = await unpackTar(bytes, {strict: true}).catch((error: Error) => {
    throw damaged("tar", "one of its files", error.message.replace(/\.$/, "").toLowerCase());
  });
  return entries
    .filter(({header}) => header.type === "file")
    .map(({header, data = new Uint8Array(0)}) => ({name: header.name.replace(/^\.\//, ""), read: async () => data}));
}
