// The revisions of MCP, each with the client's options that allow no other.

export const REVISIONS = [
  ...["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"].map((revision) => [
    revision,
    { supportedProtocolVersions: [revision] },
  ]),
  ["2026-07-28", { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
];
