import { ViewError } from "../errors.js";
import { Value } from "../value.js";

/** Checks options as a view is checked, but a fault is a `RangeError`. */
export function readOptions<Result>(options: object, read: (given: Value) => Result): Result {
  try {
    return read(new Value(options, "options"));
  } catch (error) {
    throw error instanceof ViewError ? new RangeError(error.message) : error;
  }
}
