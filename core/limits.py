"""How much input is accepted. Each limit is checked before a model loads."""

MAX_PAIRS = 200_000
MAX_TEXTS = 200_000
MAX_TEXT_CHARS = 20_000
MAX_FILE_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_NESTING = 20
