#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_logged.h"
#include "base/gzip.h"
#include "base/log.h"
#include "cli/proof/kept_documents.h"
#include "cli/subcommands.h"
#include "games/api/adjudication.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "model/mail_markers.h"
#include "referee/verify/audit.h"

/* About a million entries. A small packed file could otherwise fill the memory. */
#define MAX_UNPACKED_MEGABYTES 256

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

static bool is_adjudicated(const struct audit *audit)
{
	return audit->replay.match.match_setup.game->views->is_adjudicated;
}

static void describe_adjudication(struct arena *arena, const struct replay *replay)
{
	const char *engine = facts_get(&replay->match.match_setup.setup.options, ENGINE_OPTION);
	const struct message *judge =
		MESSAGE(arena, engine ? "verify.judge.engine" : "verify.judge.master",
			ARG_TEXT("name", engine));

	puts(safe_words(arena,
			MESSAGE(arena, "verify.adjudicated", ARG_NUMBER("sheets", replay->sheets),
				ARG_NUMBER("reports", replay->reports),
				ARG_MESSAGE("judge", judge))));
}

static void describe_script(struct arena *arena, const struct game *game)
{
	const struct game *shipped = game_built_in(game->id);
	const char *origin = shipped == game ? "verify.script.shipped"
			     : shipped       ? "verify.script.not-shipped"
					     : "verify.script.own";

	puts(safe_words(arena,
			MESSAGE(arena, "verify.script", ARG_TEXT("game", game->id),
				ARG_TEXT("hash", game_edition(game)),
				ARG_MESSAGE("origin",
					    MESSAGE(arena, origin, ARG_TEXT("game", game->id))))));
}

static void describe(struct arena *arena, const struct audit *audit)
{
	const struct replay *replay = &audit->replay;

	puts(safe_words(arena, MESSAGE(arena, "verify.sound", ARG_TEXT("name", replay->name),
				       ARG_TEXT("uid", replay->uid),
				       ARG_NUMBER("entries", (int64_t)audit->entries.count),
				       ARG_NUMBER("signatures", replay->signatures),
				       ARG_TEXT("key", replay->server_key))));
	FOR_EACH (edition, replay->editions)
		describe_script(arena, *edition);
	if (is_adjudicated(audit))
		describe_adjudication(arena, replay);
	if (replay->rolls)
		puts(safe_words(arena,
				MESSAGE(arena, "verify.rolls", ARG_NUMBER("n", replay->rolls))));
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

static enum finding tell_of_documents(struct arena *arena, const char *path,
				      const struct message *wrong, int64_t agreeing)
{
	if (wrong)
		report_failure(arena, path, wrong);
	else if (agreeing)
		puts(safe_words(arena,
				MESSAGE(arena, "verify.documents.agree", ARG_TEXT("path", path),
					ARG_NUMBER("count", agreeing))));
	return wrong ? MAIL_FAILS : agreeing ? MAIL_AGREES : MAIL_HOLDS_NO_PROOF;
}

/* A file that is no mail is taken for a sheet, a report, or a zip of them. */
static enum finding check_documents(struct arena *arena, const struct audit *audit,
				    const struct recorded_hashes *hashes,
				    const struct attachment *file, const struct saved_mail *mail)
{
	const struct message *wrong = NULL;
	int64_t agreeing = 0;

	if (text_equal(mail->content.game_uid, audit->replay.uid))
		wrong = check_mailed_texts(arena, hashes, mail->content.text, &agreeing);
	else if (!mail->has_sender && !mark_find_closing(mail->content.text))
		wrong = check_kept_file(arena, hashes, file, &agreeing);
	return tell_of_documents(arena, file->name, wrong, agreeing);
}

static enum finding check_folder(struct arena *arena, const struct recorded_hashes *hashes,
				 const char *path)
{
	int64_t agreeing = 0;
	const struct message *wrong = check_kept_folder(arena, hashes, path, &agreeing);

	return tell_of_documents(arena, path, wrong, agreeing);
}

/* `hashes` is NULL unless the game is adjudicated. The names of other games are kept in `others`,
 * which belongs to the audit's arena. */
static enum finding check_mail(struct arena *arena, const struct audit *audit,
			       const struct recorded_hashes *hashes, const char *path,
			       struct strings *others)
{
	struct arena *lasting = audit->replay.match.arena;
	struct buffer contents = {arena};
	struct saved_mail mail;
	struct mail_finding finding;

	if (hashes && g_file_test(path, G_FILE_TEST_IS_DIR))
		return check_folder(arena, hashes, path);
	if (!load_file(path, &contents) || !saved_mail_read(&contents, &mail))
		return MAIL_FAILS;

	const struct message *wrong = audit_mail(arena, audit, &mail.content, &finding);
	const char *name = mail.content.game_name;

	if (wrong) {
		report_failure(arena, path, wrong);
		return MAIL_FAILS;
	}
	if (finding.of_other_game && name && !strings_contain(*others, name))
		PUSH(lasting, *others, text_copy(lasting, name));

	struct attachment file = {path, buffer_text(&contents), contents.length};
	enum finding of_documents =
		hashes ? check_documents(arena, audit, hashes, &file, &mail) : MAIL_HOLDS_NO_PROOF;

	if (!finding.proofs || of_documents == MAIL_FAILS)
		return of_documents;
	puts(safe_words(arena, MESSAGE(arena, "verify.mail.agrees", ARG_TEXT("path", path))));
	return MAIL_AGREES;
}

/* A whole mailbox may be named. Were no proof needed, a record under a new name would pass. */
static bool check_mails(struct arena *arena, const struct audit *audit, struct strings named)
{
	const struct recorded_hashes *hashes =
		is_adjudicated(audit) ? recorded_hashes_of(audit, named) : NULL;
	struct strings paths = strings_from(named, 1); /* the first is the record */
	int64_t found[FINDINGS] = {0};
	struct strings others = {0};

	FOR_EACH (path, paths) {
		struct arena *scratch = arena_new();

		found[check_mail(scratch, audit, hashes, *path, &others)]++;
		arena_free(scratch);
	}
	if (found[MAIL_HOLDS_NO_PROOF])
		puts(safe_words(arena, MESSAGE(arena, "verify.mail.passed-over",
					       ARG_NUMBER("n", found[MAIL_HOLDS_NO_PROOF]))));
	if (others.count)
		puts(safe_words(arena, MESSAGE(arena, "verify.mail.other-games",
					       ARG_TEXT("names", strings_join(arena, others, ", ")),
					       ARG_TEXT("name", audit->replay.name))));
	if (!found[MAIL_AGREES] && !found[MAIL_FAILS])
		log_error("%s", safe_words(arena, MESSAGE(arena, "verify.mail.none")));
	return found[MAIL_AGREES] && !found[MAIL_FAILS];
}

/* The file is an export, a packed one, or a mail with that attached. Logs any failure. */
static bool load_record(struct arena *arena, const char *path, struct audit *audit)
{
	struct buffer file = {arena}, unpacked = {arena};
	struct saved_mail mail = {0};
	const struct message *wrong = NULL;

	if (!load_file(path, &file))
		return false;
	if (!gzip_is_packed(&file) && *buffer_text(&file) != '{' && !saved_mail_read(&file, &mail))
		return false;
	if (mail.record.length)
		file = mail.record;
	if (!gzip_is_packed(&file))
		unpacked = file;
	else if (!gzip_unpack(&file, (size_t)MAX_UNPACKED_MEGABYTES << 20, &unpacked))
		wrong = MESSAGE(arena, "verify.packed", ARG_NUMBER("n", MAX_UNPACKED_MEGABYTES));
	if (!wrong)
		wrong = audit_record(
			arena, text_clean(arena, buffer_text(&unpacked), unpacked.length), audit);
	/* The mail's own proofs must agree, but came with the record and so vouch for nothing. */
	if (!wrong && mail.record.length)
		wrong = audit_mail(arena, audit, &mail.content, &(struct mail_finding){0});
	if (wrong)
		report_failure(arena, path, wrong);
	return !wrong;
}

static int verify(const struct arguments *arguments)
{
	struct arena *arena = arguments->arena;
	struct strings mails = strings_from(arguments->words, 1);
	struct audit audit;

	if (!load_record(arena, arguments->words.items[0], &audit))
		return EXIT_FAILURE;
	describe(arena, &audit);

	bool passed = !mails.count || check_mails(arena, &audit, arguments->words);

	puts(safe_words(arena, MESSAGE(arena, !passed       ? "verify.failed"
					      : mails.count ? "verify.passed"
							    : "verify.passed-alone")));
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct subcommand verify_subcommand = {
	.name = "verify",
	.usage = "FILE [MAIL|FOLDER]...",
	.summary = "replay a game's record or last mail, and check it against saved mail",
	.min_words = 1,
	.max_words = SIZE_MAX,
	.run = verify,
};
