/* Sheets that wait for an engine's checker, and its latest verdicts. */
#ifndef TURNPOST_STORE_ENGINES_SHEET_CHECKS_H
#define TURNPOST_STORE_ENGINES_SHEET_CHECKS_H

#include "files/attachment.h"
#include "store/db/db.h"

enum check_verdict {
	CHECK_PASSED,
	CHECK_REFUSED,
	CHECK_FAILED, /* the checker's fault, so the sheet stands unchecked */
};

struct check_row {
	int64_t id, game_id, member_id, phase_id;
	const char *digest; /* of the files */
	instant_t expires_at;
	enum check_verdict verdict;
	const char *output;
};

/* Fills in the verdict and the output for its member, phase and digest, if they have come. */
MUST_CHECK bool check_row_recall(struct db *db, struct check_row *check);

/* Each file is named by its path in the folder. Adds nothing while the member has another waiting.
 */
void check_row_add(struct db *db, const struct check_row *check, struct attachments files);

/* Returns the oldest that waits, or one with no id. The claim is as that of run_claim. */
struct check_row check_claim(struct db *db, struct ids except_games);
void check_let_go(struct db *db, int64_t id);
struct attachments check_files(struct db *db, int64_t id);

/* Saves the verdict and the output, and has any mail that waits for them tried again at once. */
void check_row_settle(struct db *db, const struct check_row *check);

bool checks_have_failed(struct db *db, int64_t game_id, int64_t phase_id);
/* Until when the phase's deadline waits for sheets, or 0. */
instant_t checks_expire_at(struct db *db, int64_t game_id, int64_t phase_id);
void checks_remove(struct db *db, int64_t game_id);

#endif
