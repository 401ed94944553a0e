/* Checks the sheets and reports that someone has kept against the hashes in a game's record. */
#ifndef TURNPOST_CLI_PROOF_KEPT_DOCUMENTS_H
#define TURNPOST_CLI_PROOF_KEPT_DOCUMENTS_H

#include "cli/proof/saved_mail.h"
#include "files/attachment.h"

struct recorded_hashes;

/* With the salts that these mails and folders hold. It lives in the audit's arena. */
NEVER_NULL struct recorded_hashes *recorded_hashes_of(const struct audit *audit,
						      struct strings paths);

/* These return NULL, or the first thing that the record does not have. They add to `agreeing`. */

/* A folder or a zip, as `collect`, `sheets` and `reports` give them, or a single file. */
MUST_CHECK const struct message *check_kept_folder(struct arena *arena,
						   const struct recorded_hashes *hashes,
						   const char *path, int64_t *agreeing);
MUST_CHECK const struct message *check_kept_file(struct arena *arena,
						 const struct recorded_hashes *hashes,
						 const struct attachment *file, int64_t *agreeing);
/* The reader's own sheet or report, in the text of a mail of this game. */
MUST_CHECK const struct message *check_mailed_texts(struct arena *arena,
						    const struct recorded_hashes *hashes,
						    const char *text, int64_t *agreeing);

#endif
