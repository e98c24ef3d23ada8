// A file may be saved between the sweep and the answer. The question is then asked again, so that no answer mixes two states.
import { Failure, quote } from "../../../base/failure.ts";
import { recheckFile } from "../../../patch/io/kept-cache.ts";

/** The option by which a reader says that a file no longer has the hash that the sweep found. */
export interface Watchful {
  onChanged?: ((path: string) => void) | undefined;
}

const ATTEMPTS = 3;

/** The failure of a reader that cannot go on with a file that has changed. */
export function changedMeanwhile(path: string): Failure {
  return new Failure("stale", `${quote(path)} changed while it was being read. Ask again.`, { changed: path });
}

/** Runs `work`, which begins with a sweep, until no file changes under it. If files keep changing, the caveats say so. */
export async function whenSettled<Result extends { caveats: readonly string[] }>(
  work: (watchful: Watchful) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const changed: string[] = [];
    try {
      const result = await work({ onChanged: (path) => changed.push(path) });
      changed.forEach(recheckFile);
      if (changed[0] === undefined) return result;
      const caveat = `${quote(changed[0])} kept changing while it was read, so its lines may be out of date.`;
      if (attempt === ATTEMPTS) return { ...result, caveats: [caveat, ...result.caveats] };
    } catch (error) {
      if (attempt === ATTEMPTS || !(error instanceof Failure && "changed" in error.details)) throw error;
      recheckFile(String(error.details.changed));
    }
  }
}
