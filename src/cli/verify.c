#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/catalogue.h"
#include "base/log.h"
#include "cli/files.h"
#include "cli/subcommands.h"
#include "mail/in/incoming.h"
#include "referee/audit.h"

/* The file is a stranger's, and must not drive the terminal. */
static const char *safe_words(struct arena *arena, const struct message *message)
{
	const char *words = message_words(arena, message, NULL);

	return text_clean(arena, words, strlen(words));
}

static void report_failure(struct arena *arena, const char *path, const struct message *reason)
{
	log_error("%s: %s", path, safe_words(arena, reason));
}

static void describe(struct arena *arena, const struct audit *audit)
{
	const struct replay *replay = &audit->replay;

	puts(safe_words(arena, MESSAGE(arena, "verify.sound", ARG_TEXT("name", replay->name),
				       ARG_TEXT("uid", replay->uid),
				       ARG_NUMBER("entries", (int64_t)audit->entries.count),
				       ARG_NUMBER("signatures", replay->signatures),
				       ARG_TEXT("key", replay->server_key))));
	if (replay->seed_chosen)
		puts(safe_words(arena, MESSAGE(arena, "verify.seed-chosen")));
	puts(safe_words(arena, MESSAGE(arena, audit->remarks.count ? "verify.remarks"
								   : "verify.no-remarks")));
	FOR_EACH (remark, audit->remarks)
		printf("  %s\n", safe_words(arena, *remark));
}

enum finding {
	MAIL_FAILS,
	MAIL_AGREES,
	MAIL_HOLDS_NO_PROOF,
	FINDINGS,
};

static enum finding check_mail(struct arena *arena, const struct audit *audit, const char *path)
{
	struct buffer contents = {arena};
	struct incoming mail;
	size_t proofs;

	if (!load_file(path, &contents) ||
	    !incoming_read(arena, &(struct raw_mail){buffer_text(&contents), contents.length},
			   &(struct incoming_settings){.wants_whole_text = true}, &mail))
		return MAIL_FAILS;

	/* A mail that was saved as plain text, or copied from a page, has no sender. */
	const char *text = mail.from && mail.whole_text
				   ? mail.whole_text
				   : text_clean(arena, buffer_text(&contents), contents.length);
	const struct message *wrong = audit_mail(arena, audit, text, &proofs);

	if (wrong) {
		report_failure(arena, path, wrong);
		return MAIL_FAILS;
	}
	if (!proofs)
		return MAIL_HOLDS_NO_PROOF;
	puts(safe_words(arena, MESSAGE(arena, "verify.mail.agrees", ARG_TEXT("path", path))));
	return MAIL_AGREES;
}

/* A whole mailbox may be named. Were no proof needed, a record under a new id would pass. */
static bool check_mails(struct arena *arena, const struct audit *audit, struct strings paths)
{
	int64_t found[FINDINGS] = {0};

	FOR_EACH (path, paths) {
		struct arena *scratch = arena_new();

		found[check_mail(scratch, audit, *path)]++;
		arena_free(scratch);
	}
	if (found[MAIL_HOLDS_NO_PROOF])
		puts(safe_words(arena, MESSAGE(arena, "verify.mail.passed-over",
					       ARG_NUMBER("n", found[MAIL_HOLDS_NO_PROOF]))));
	if (!found[MAIL_AGREES] && !found[MAIL_FAILS])
		log_error("%s", safe_words(arena, MESSAGE(arena, "verify.mail.none")));
	return found[MAIL_AGREES] && !found[MAIL_FAILS];
}

static int verify(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	const char *path = arguments->words.items[0];
	struct strings mails = strings_from(arguments->words, 1);
	struct buffer export = {arena};
	struct audit audit;

	if (!load_file(path, &export))
		return EXIT_FAILURE;

	const struct message *wrong =
		audit_record(arena, text_clean(arena, buffer_text(&export), export.length), &audit);

	if (wrong) {
		report_failure(arena, path, wrong);
		return EXIT_FAILURE;
	}
	describe(arena, &audit);

	bool passed = !mails.count || check_mails(arena, &audit, mails);

	puts(safe_words(arena, MESSAGE(arena, !passed       ? "verify.failed"
					      : mails.count ? "verify.passed"
							    : "verify.passed-alone")));
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand verify_subcommand = {
	.name = "verify",
	.usage = "FILE [MAIL]...",
	.summary = "replay an exported game, and check it against saved mail; needs no database",
	.min_words = 1,
	.max_words = SIZE_MAX,
	.run = verify,
};
