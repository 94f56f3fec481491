// The page's side of a worker, against a stand-in that answers when the test says so.
import {afterEach, beforeEach, expect, test, vi} from "vitest";
import {connect} from "../../src/components/kit/worker.js";
import {InputError} from "../../src/lib/base/errors.js";

let answer: (reply: object) => void;
const unhandled = vi.fn();

beforeEach(() => {
  class FakeWorker {
    postMessage({id}) {
      answer = (reply) => this.onmessage({data: {id, ...reply}});
    }
    terminate() {}
  }
  vi.stubGlobal("Worker", FakeWorker);
  process.on("unhandledRejection", unhandled);
});

afterEach(() => {
  vi.unstubAllGlobals();
  process.off("unhandledRejection", unhandled);
});

const REFUSAL = {error: {name: "InputError", message: "No such layer."}};

test("a refusal in the worker is an InputError in the page", async () => {
  const called = connect("worker.js").call("work", undefined);
  answer(REFUSAL);
  await expect(called).rejects.toBeInstanceOf(InputError);
});

test.each([
  ["its worker is closed", (connection) => connection.close()],
  ["it fails after all", () => answer(REFUSAL)],
])("a cancelled call raises nothing more when %s", async (_, end) => {
  const connection = connect("worker.js", {name: "open", input: undefined});
  const controller = new AbortController();
  const called = connection.call("work", undefined, {signal: controller.signal});
  controller.abort();
  await expect(called).rejects.toMatchObject({name: "AbortError"});
  end(connection);
  await new Promise(setImmediate);
  expect(unhandled).not.toHaveBeenCalled();
});
