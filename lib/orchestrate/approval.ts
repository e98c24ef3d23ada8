// The PromptExpert: the warning for a flagged plan, and what counts as its two acts of approval.
import type { Lang } from "../base/text.ts";
import { commandOf, listChanges, named } from "./display.ts";
import type { Change } from "./protection.ts";
import type { Step } from "./schema.ts";

/** The second act of approval. Either language is accepted. */
const PHRASES: Readonly<Record<Lang, string>> = {
  en: "I understand the risk and approve this change.",
  ko: "위험을 인지하고 수정을 승인합니다.",
};

const WORDS = {
  en: {
    heading: "WARNING: this plan needs special approval.",
    changes: "changes protected files",
    asks: "is flagged by the plan itself",
    runs: "runs",
    unsettled: "changed protected files without declaring it, and going on accepts that",
    risk: "Risk: protected files hold the rules that every agent in this project obeys. A wrong or hostile change can switch off safeguards and steer all later work. Steps run with all your permissions.",
    first: "Run this plan? Type yes: ",
    second: "To confirm, type this sentence exactly:",
  },
  ko: {
    heading: "경고: 이 계획에는 특별 승인이 필요합니다.",
    changes: "핵심 파일을 수정합니다",
    asks: "계획에서 특별 승인을 요청했습니다",
    runs: "실행 명령",
    unsettled: "선언하지 않은 핵심 파일을 수정했으며, 계속하면 이 변경을 받아들이게 됩니다",
    risk: "위험: 핵심 파일에는 이 프로젝트의 모든 에이전트가 따르는 규칙이 들어 있습니다. 잘못되거나 악의적인 수정은 안전장치를 무력화하고 이후의 모든 작업에 영향을 줄 수 있습니다. 각 단계는 사용자의 모든 권한으로 실행됩니다.",
    first: "이 계획을 실행할까요? yes 또는 예를 입력하세요: ",
    second: "확인하려면 다음 문장을 그대로 입력하세요:",
  },
} satisfies Record<Lang, object>;

/** What needs approval. */
export interface Concerns {
  /** The flagged experts yet to run, each with the protected paths that it may change. */
  flagged: { step: Step; paths: string[] }[];
  /** What an earlier attempt changed without declaring it, and nobody has put back. */
  unsettled?: { step: string; changes: Change[] } | undefined;
}

/** The warning that names the steps, the files and the risk, or null if nothing needs approval. */
export function warningFor({ flagged, unsettled }: Concerns, lang: Lang): string | null {
  if (flagged.length === 0 && !unsettled) return null;
  const words = WORDS[lang];
  return [
    words.heading,
    ...flagged.flatMap(({ step, paths }) => [
      `  ${named(step.name)} ${paths.length > 0 ? `${words.changes}: ${paths.map(named).join(", ")}` : words.asks}`,
      `    ${words.runs}: ${commandOf(step)}`,
    ]),
    ...(unsettled ? [`  ${named(unsettled.step)} ${words.unsettled}: ${listChanges(unsettled.changes)}`] : []),
    words.risk,
  ].join("\n");
}

/** Whether the text is the phrase. Only surrounding blanks and the Unicode form of Hangul may differ. */
function isPhrase(text: string): boolean {
  return Object.values(PHRASES).includes(text.trim().normalize());
}

/** The two questions at a terminal, each with the test of its answer. */
export function questions(lang: Lang): [prompt: string, accepts: (answer: string) => boolean][] {
  return [
    [WORDS[lang].first, (answer) => /^(?:y|yes|예|네)$/i.test(answer.trim().normalize())],
    [`${WORDS[lang].second}\n  ${PHRASES[lang]}\n> `, isPhrase],
  ];
}

/** The two acts without a terminal: the plan's digest, and the phrase. */
export interface Approval {
  approve?: string | undefined;
  confirm?: string | undefined;
}

/** Why what was given does not approve the plan with this digest, or undefined if it does. */
export function approvalProblem({ approve, confirm }: Approval, digest: string): string | undefined {
  if (approve === undefined) return confirm === undefined ? "The plan is not approved." : "--approve is missing.";
  if (approve !== digest) return "--approve is not the digest of this plan: any change to a plan voids its approval.";
  if (confirm === undefined) return "--confirm is missing.";
  return isPhrase(confirm) ? undefined : "--confirm is not the phrase.";
}
