import {testContract} from "./contract.js";
import {openModule} from "./harness.js";

/** As tall as a stamp, so that coordinates reach their greatest, and through the centres of the stars of `stress`. */
const STRIP = {left: 100, bottom: 0, width: 90, height: 2048};
const STAMP = {left: 0, bottom: 0, width: 512, height: 2048};

testContract(await openModule(new URL("contract.entry.ts", import.meta.url)), STRIP, STAMP);
