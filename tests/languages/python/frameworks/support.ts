// Spells the code behind routes and entry points for comparison.

/** `{"GET /url": "guard > handler"}`, and `{"kind name": …}` for entry points. */
export function chains({ routes, entry_points }) {
  const chain = ({ guarded_by = [], handled_by }) => [...guarded_by, handled_by].map((code) => code?.name).join(" > ");
  return Object.fromEntries(
    [...routes, ...entry_points].map((row) => [`${row.method ?? row.kind} ${row.url ?? row.name}`, chain(row)]),
  );
}
