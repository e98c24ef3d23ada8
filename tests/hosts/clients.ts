// The real clients: the release that is tested, how to point it at the mock model, and its tools.
import { basename, dirname, join } from "node:path";

const KEY = "made-up-key";

function openCodeSetup({ url }) {
  const provider = { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } };
  return {
    env: {
      ANTHROPIC_API_KEY: KEY,
      OPENCODE_DISABLE_MODELS_FETCH: "true",
      OPENCODE_DISABLE_AUTOUPDATE: "true",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "true",
      // It would wait for npm, to install the types for plugins.
      npm_config_offline: "true",
    },
    files: { ".config/opencode/opencode.json": { model: "anthropic/claude-sonnet-4-5", provider } },
  };
}

/** `setup` gives the environment and the files of a new home. `args` starts one turn, which may resume the last. */
export const CLIENTS = {
  claude: {
    release: "@anthropic-ai/claude-code@2.1.358",
    setup: ({ url, home }) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        CLAUDE_CONFIG_DIR: join(home, ".claude"),
        DISABLE_TELEMETRY: "1",
        DISABLE_ERROR_REPORTING: "1",
        DISABLE_AUTOUPDATER: "1",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      },
      files: {},
    }),
    args: (prompt, resume) => [
      ...(resume ? ["--continue"] : []),
      ...[
        "-p",
        prompt,
        "--permission-mode",
        "acceptEdits",
        "--allowedTools",
        "Bash,EnterWorktree,mcp__freshmap,mcp__plugin_freshmap_freshmap",
      ],
    ],
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } }),
    write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    query: (input) => ({ name: "mcp__freshmap__query", input }),
  },
  codex: {
    release: "@openai/codex@0.177.3",
    setup: ({ url, home, root }) => ({
      env: { CODEX_HOME: join(home, ".codex"), MOCK_KEY: KEY },
      files: {
        ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics = { enabled = false }
model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses" }
projects.${JSON.stringify(root)} = { trust_level = "trusted" }
`,
      },
    }),
    // The flag is for automation, where nobody can approve a hook. These hooks are the test's own.
    args: (prompt, resume) => [
      "exec",
      "--dangerously-bypass-hook-trust",
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    read: (path) => ({ name: "exec_command", input: { cmd: `cat ${basename(path)}`, workdir: dirname(path) } }),
    edit: (path, before, after) => ({
      name: "apply_patch",
      input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${before}\n+${after}\n*** End Patch\n`,
    }),
    write: (path, text) => ({
      name: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n${text.replace(/^(?=.)/gm, "+")}*** End Patch\n`,
    }),
    shell: (cmd) => ({ name: "exec_command", input: { cmd } }),
    query: (input) => ({ name: "query", namespace: "mcp__freshmap", input }),
  },
  gemini: {
    release: "@google/gemini-cli@0.72.0",
    setup: ({ url, root }) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
      files: {
        ".gemini/trustedFolders.json": { [root]: "TRUST_FOLDER" },
        ".gemini/settings.json": {
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
          security: { auth: { selectedType: "gemini-api-key" } },
        },
      },
    }),
    args: (prompt, resume) => [
      ...(resume ? ["--resume", "latest"] : []),
      "-m",
      "gemini-2.5-pro",
      "--yolo",
      "-p",
      prompt,
    ],
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      input: { file_path, old_string, new_string, instruction: "Replace it." },
    }),
    write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    query: (input) => ({ name: "mcp_freshmap_query", input }),
  },
  copilot: {
    release: "@github/copilot@1.0.102",
    setup: ({ url }) => ({
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_TYPE: "anthropic",
        COPILOT_PROVIDER_BASE_URL: url,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: "claude-sonnet-4.5",
        COPILOT_ALLOW_ALL: "true",
      },
      files: {},
    }),
    args: (prompt, resume) => [...(resume ? ["--continue"] : []), "-p", prompt],
    read: (path) => ({ name: "view", input: { path } }),
    edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    query: (input) => ({ name: "freshmap-query", input }),
  },
  opencode1: {
    release: "opencode1@npm:opencode-ai@1.19.5",
    program: "opencode1/bin/opencode.exe",
    target: "opencode",
    setup: openCodeSetup,
    // `run` alone exits before a plugin can send the model back. Its terminal interface has a server like this one.
    server: {
      args: ["serve", "--hostname", "127.0.0.1", "--port", "4096"],
      url: "http://127.0.0.1:4096/global/health",
    },
    args: (prompt, resume) => ["run", "--attach", "http://127.0.0.1:4096", ...(resume ? ["--continue"] : []), prompt],
    read: (filePath) => ({ name: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({ name: "edit", input: { filePath, oldString, newString } }),
    write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
    shell: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    query: (input) => ({ name: "freshmap_query", input }),
  },
  opencode2: {
    release: "@opencode/cli@2.2.5",
    program: "@opencode/cli/bin/opencode.exe",
    target: "opencode",
    setup: openCodeSetup,
    args: (prompt, resume) => ["run", "--standalone", "--auto", ...(resume ? ["--continue"] : []), prompt],
    read: (path) => ({ name: "read", input: { path } }),
    edit: (path, oldString, newString) => ({ name: "edit", input: { path, oldString, newString } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    shell: (command) => ({ name: "shell", input: { command } }),
    query: (input) => ({
      name: "execute",
      input: { code: `return await tools.freshmap.query(${JSON.stringify(input)})` },
    }),
  },
};
