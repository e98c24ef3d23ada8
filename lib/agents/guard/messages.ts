// What an agent or its user is told when a write is held up or a turn is sent back.
import type { Lang } from "../../base/text.ts";

/** Begins every text that a host may hand back as a prompt. */
export const SENDER = "freshmap:";

/** The messages, by language. Their arguments are printable already. */
export const MESSAGES = {
  en: {
    claimed: (path: string, who: string) =>
      `freshmap refused this write, and nothing was written: ${who} is writing ${path} right now. Try again in a few seconds.`,
    ask: (paths: string) =>
      `freshmap: the agent wants to change a protected path: ${paths}. Allow it only if you meant that.`,
    protected: (paths: string) =>
      `freshmap refused this write, and nothing was written: ${paths} is protected. Do not change it by other means. Ask the user, who can make the change or approve a plan that lists it in "modifies" (\`freshmap orchestrate run PLAN\`).`,
    replaced: (path: string, who: string) =>
      `${SENDER} ${who} changed ${path} while your write was waiting, so your write has undone that change. Tell the user.`,
    broken: `${SENDER} your edits in this turn have broken the following. Mend it, or tell the user why it stays.`,
    more: (amount: number) => `${amount} more. \`freshmap check\` lists them.`,
    tests: "Then run the tests that your edits reach:",
    callees: `${SENDER} functions that your edits call have changed since. Check those calls.`,
    callee: (name: string, file: string, caller: string, was: string, now: string | undefined) =>
      `- ${name}, called in ${caller}, ${now ? `is now \`${now}\` in ${file}` : `is gone from ${file}`} (it was \`${was}\`)`,
  },
  ko: {
    claimed: (path: string, who: string) =>
      `freshmap이 이 쓰기를 거부했으며 아무것도 기록되지 않았습니다. 지금 ${who}에서 ${path} 파일을 쓰고 있습니다. 몇 초 뒤에 다시 시도하십시오.`,
    ask: (paths: string) =>
      `freshmap: 에이전트가 보호된 경로를 수정하려 합니다: ${paths}. 의도한 경우에만 허용하십시오.`,
    protected: (paths: string) =>
      `freshmap이 이 쓰기를 거부했으며 아무것도 기록되지 않았습니다. 보호된 경로입니다: ${paths}. 다른 방법으로 수정하지 마십시오. 사용자에게 직접 수정하거나 이 경로를 "modifies"에 적은 계획을 승인해 달라고 요청하십시오(\`freshmap orchestrate run PLAN\`).`,
    replaced: (path: string, who: string) =>
      `${SENDER} 쓰기가 대기하는 동안 ${who}에서 ${path} 파일을 수정했고, 방금의 쓰기가 그 변경을 덮어썼습니다. 사용자에게 알리십시오.`,
    broken: `${SENDER} 이번 턴의 수정으로 다음이 깨졌습니다. 고치거나, 그대로 두는 이유를 사용자에게 알리십시오.`,
    more: (amount: number) => `그 밖에 ${amount}건이 있습니다. \`freshmap check\`로 모두 볼 수 있습니다.`,
    tests: "그런 다음 수정의 영향을 받는 테스트를 실행하십시오:",
    callees: `${SENDER} 수정한 코드가 호출하는 함수가 그 뒤에 바뀌었습니다. 해당 호출을 확인하십시오.`,
    callee: (name: string, file: string, caller: string, was: string, now: string | undefined) =>
      `- ${caller}에서 호출하는 ${name}: ${now ? `${file}에서 \`${now}\`(으)로 바뀜` : `${file}에서 사라짐`} (이전: \`${was}\`)`,
  },
} as const satisfies Record<Lang, object>;
