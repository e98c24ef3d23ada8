// What became of a request, by the ways in which a run ended.

import type { Access, Placed } from "../../model/access.ts";
import type { Site } from "../../model/project-map.ts";
import { verdictOfText } from "./interpret/guards.ts";
import type { Exit, Run } from "./interpret/run.ts";
import { From } from "./interpret/values.ts";
import * as word from "./interpret/words.ts";

/** What one step does to an anonymous caller. */
export interface Verdict {
  access: Access;
  /** Why, in a few words. */
  reason: string;
  /** The code that refuses, or that may. */
  at?: Site | undefined;
  /** The call in a handler through which it refuses. */
  witness?: Placed | undefined;
  /** It may answer 401 or send the caller to sign in, on a condition that is not settled. */
  asksForCredentials?: boolean;
  /** It may let the caller go on as a guest, whom later code takes for a user. */
  admitsGuest?: boolean;
}

/** The verdict on a handler that only answers 405. */
export const OTHER_METHOD: Verdict = { access: "public", reason: "does not serve this method" };

/** The verdict on a step that turns nobody away. */
export const PASSES: Verdict = { access: "public", reason: "lets an anonymous caller through" };

/** The verdict on a step whose code is not in the map. */
export const UNREAD: Verdict = { access: "unknown", reason: "hands the request to code that was not found" };

/** The verdict on a library's guard, by the rules or else by whether its name speaks of the caller. */
export function ofLibrary(run: Run, text: string, alias = ""): Verdict {
  const access = verdictOfText(run, text);
  const name = word.plain(text.replace(/\(.*\)/s, "") + alias);
  if (access === "protected") return { access, reason: "is known to turn an anonymous caller away" };
  const isSuspect = access
    ? access === "unknown"
    : word.CHECKS_CALLER.test(name) && !/csrf|xsrf|limit|throttle/.test(name);
  return isSuspect ? { access: "unknown", reason: "may check the caller, and its code was not read" } : PASSES;
}

function described({ answer }: Exit): string {
  if (answer?.status === 302) return answer.refuses ? "redirects to sign in" : "redirects";
  return answer?.status ? `answers ${answer.status}` : "fails";
}

function ofExits(run: Run): Verdict {
  const { isGuard, isNamedCheck = false } = run.subject;
  const exits = run.exits.map((exit) =>
    exit.answer && !exit.answer.refuses && exit.caught ? { ...exit, answer: exit.caught } : exit,
  );
  // A handler's redirect is its usual answer, unless it sends the caller to sign in for want of a user.
  const goesOn = ({ answer, isGated }: Exit): boolean =>
    !answer || (!isGuard && answer.status === 302 && !(answer.refuses && isGated));
  const isForWantOfUser = ({ isGated, cause }: Exit): boolean => isGated && !(cause & From.input);
  const stopped = exits.filter((exit) => !goesOn(exit));
  const usual = stopped.filter(({ isUnusual }) => !isUnusual);
  const placeOf = ({ answer }: Exit): Site | undefined => answer && { file: answer.file, line: answer.line };
  const mayPass = exits.some((exit) => goesOn(exit) && !exit.isUnusual);
  const turnedAway =
    usual.find((exit) => exit.answer?.refuses && isForWantOfUser(exit)) ??
    usual.find(
      (exit) => exit.answer?.refuses && (isGuard || exit.isGated || (run.expectsNoUser && !(exit.cause & From.input))),
    ) ??
    usual.find(
      (exit) => isGuard && !run.subject.assumesCredentials && isForWantOfUser(exit) && (exit.answer?.status ?? 0) < 500,
    );
  if (turnedAway && !mayPass) {
    const proviso = exits.some(goesOn) ? ", unless a setting turns the check off or an error is swallowed" : "";
    return {
      access: "protected",
      reason: `${described(turnedAway)} when there is no user${proviso}`,
      at: placeOf(turnedAway),
      witness: run.witness,
    };
  }
  const isDoubtful = (exit: Exit): boolean => {
    const { answer, cause, isUnusual } = exit;
    // A guard that is named for a check may take its credentials from any parameter, and refuse in any way.
    if (isNamedCheck && !isUnusual && cause & (From.input | From.request) && answer?.status !== 500) return true;
    if (!answer?.refuses)
      return (
        isForWantOfUser(exit) &&
        !isUnusual &&
        (isGuard || exit.isPanic === true || !(mayPass || run.takesGuests)) &&
        answer?.status !== 500
      );
    if (isForWantOfUser(exit) || (cause & From.anonymous && !(cause & From.input))) return true;
    if (answer.status === 302 && !isGuard) return false;
    if (!mayPass && run.expectsNoUser) return true;
    // A token that may come in a header or in the body is a credential in both.
    if (!isGuard && !isUnusual && answer.status === 401 && run.readsHeader) return true;
    return isGuard
      ? (cause & (From.request | From.route)) !== 0 || (!isUnusual && (answer.status !== 403 || isNamedCheck))
      : !(cause & From.input) &&
          (cause & (answer.status === 401 || run.expectsNoUser ? From.request : From.check)) !== 0;
  };
  const doubtful = stopped.find(isDoubtful);
  if (doubtful)
    return {
      access: "unknown",
      reason: `${described(doubtful)} on a condition that the source does not settle`,
      at: placeOf(doubtful),
      asksForCredentials: stopped.some(
        ({ answer }) => answer?.refuses && (answer.status !== 403 || (!isGuard && run.expectsNoUser)),
      ),
    };
  const [diverted] = exits.filter((exit) => !exit.isUnusual).every(isForWantOfUser)
    ? exits.filter(({ answer }) => answer?.status === 302)
    : [];
  if (diverted && !isGuard && exits.every((exit) => exit.answer || exit.isUnusual))
    return { access: "unknown", reason: "redirects when there is no user, but not to sign in", at: placeOf(diverted) };
  if (
    run.madeRefusal &&
    !run.hasPassed &&
    exits.every((exit) => exit.isUnusual || (isForWantOfUser(exit) && !exit.caught))
  )
    return { access: "unknown", reason: "makes a refusal, and was not seen to send it", at: run.madeRefusal };
  // A check that calls the next step on some paths has answered on the others, though it was not seen how.
  const isWithheld = ({ hasReturned, answer, isUnusual }: Exit): boolean =>
    hasReturned === true && !answer && !isUnusual;
  if (isGuard && isNamedCheck && run.hasPassed && !run.subject.aborts && exits.some(isWithheld))
    return { access: "unknown", reason: "may end the request, on a condition that the source does not settle" };
  const [doubt] = run.doubts;
  if (doubt)
    return { access: "unknown", reason: `uses ${doubt.name}, and no check was found that goes with it`, at: doubt };
  // Code that uses the caller unasked counts on a check that was not found.
  if (!isGuard && run.usesUser)
    return { access: "unknown", reason: "uses the caller, and no check was found that goes with it", at: run.usesUser };
  if (!mayPass && usual.length > 0 && usual.every(({ answer }) => answer?.status === 405)) return OTHER_METHOD;
  return run.isSpent && isGuard ? { access: "unknown", reason: "is too long to follow" } : PASSES;
}

/** The verdict on the ways in which a run ended. */
export function conclude(run: Run): Verdict {
  return run.admitsGuest ? { ...ofExits(run), admitsGuest: true } : ofExits(run);
}

/**
 * Runs some code. A 401 means that credentials are missing, so if one is in doubt the code is run again, with whatever it
 * takes from the request in ways that are not followed counted as a credential.
 */
export function settle(run: Run, work: (run: Run) => Verdict): Verdict {
  const { asksForCredentials, ...verdict } = work(run);
  if (!asksForCredentials) return verdict;
  const second = work(run.anew({ assumesCredentials: true }));
  return second.access === "unknown" ? verdict : second;
}

/** The verdict on steps that all run. */
export function ofAll(verdicts: readonly Verdict[]): Verdict {
  return (
    verdicts.find(({ access }) => access === "protected") ??
    verdicts.find(({ access }) => access === "unknown") ??
    PASSES
  );
}

/** The verdict on steps of which one is enough to let a request through. */
export function ofAny(verdicts: readonly Verdict[]): Verdict {
  const having = (access: Access): Verdict | undefined => verdicts.find((each) => each.access === access);
  return having("public") ?? having("unknown") ?? having("protected") ?? PASSES;
}

/** The verdict on steps of which only one runs, and it is not known which. */
export function ofEither(verdicts: readonly Verdict[]): Verdict {
  const [first = PASSES] = verdicts;
  const other = verdicts.find(({ access }) => access !== "public");
  if (verdicts.every(({ access }) => access === first.access) || !other) return first;
  return { ...other, access: "unknown", reason: "is one of several, which do not all turn an anonymous caller away" };
}
