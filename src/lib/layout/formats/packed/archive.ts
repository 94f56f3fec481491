// Which file of an archive is the layout.
import {InputError, option} from "../../../base/errors.js";
import {LIMITS, layoutTooLarge} from "../../limits.js";
import {listOf, quote} from "../../names.js";
import {HEAD_BYTES, looksLikeLayout} from "../recognize.js";

export interface Member {
  readonly name: string;
  /** Its content or, given `most`, at least so many bytes of it. */
  read(most?: number): Promise<Uint8Array>;
}

const LAYOUT_NAME = /\.(gds(2|ii)?|csf|oas(is)?|dxf|glp)(\.(gz|xz|br|zip))?$/i;
/** What macOS adds beside each file. */
const METADATA = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

export async function chooseMember(all: readonly Member[], wanted: string | undefined): Promise<Member> {
  if (all.length > LIMITS.members) throw layoutTooLarge(LIMITS.members, "files in its archive");
  const members = all.filter(({name}) => !METADATA.test(name));
  const list = (some: readonly Member[]): string =>
    listOf(
      some.map(({name}) => quote(name)),
      200,
    );
  if (members.length === 0) throw new InputError("The archive is empty. Pack the layout again.");
  if (wanted !== undefined) {
    const exact = members.filter(({name}) => name === wanted);
    const found = exact.length > 0 ? exact : members.filter(({name}) => name.endsWith(`/${wanted}`));
    if (found.length === 1) return found[0];
    throw new InputError(
      `The archive has ${found.length || "no"} files named ${quote(wanted)}. It holds ${list(members)}.`,
    );
  }
  if (members.length === 1) return members[0];
  const layouts: Member[] = [];
  for (const member of members) {
    if (LAYOUT_NAME.test(member.name) || looksLikeLayout(await member.read(HEAD_BYTES))) layouts.push(member);
  }
  if (layouts.length === 1) return layouts[0];
  if (layouts.length === 0) throw new InputError(`The archive holds no layout, only ${list(members)}.`);
  throw new InputError(
    `The archive holds ${layouts.length} layouts: ${list(layouts)}. Choose one with ${option("member")}.`,
  );
}
