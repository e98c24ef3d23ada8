// Shows the code behind a row of the map.

/** A row's guards and then its handler, as `signedIn > Pots`. A missing handler is `-`. */
export function codeLine({ guarded_by = [], handled_by }) {
  return [...guarded_by, handled_by].map((code) => code?.name ?? "-").join(" > ");
}
