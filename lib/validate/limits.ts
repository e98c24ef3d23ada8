// The bounds of the content cache.

const MIB = 1024 * 1024;

/** A larger file is tracked by its hash alone. */
export const MAX_FILE_BYTES = 16 * MIB;

/** The most content that one session keeps. Past it, files are tracked by hash and served from their source. */
export const MAX_SESSION_BYTES = 512 * MIB;

/** The most content and diff text that one call returns. */
export const MAX_ANSWER_BYTES = 64 * MIB;

/** The size at which the audit log starts a new file. One older file is kept. */
export const MAX_LOG_BYTES = 4 * MIB;

/** How long an unused session is kept. */
export const SESSION_DAYS = 14;

/** How often a file that changes while it is read is tried. */
export const READ_ATTEMPTS = 5;
