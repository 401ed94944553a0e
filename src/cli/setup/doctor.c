#include "cli/setup/doctor.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/setup/doctor_probe.h"
#include "cli/subcommands.h"
#include "daemon/installed_games.h"
#include "daemon/machine_checks.h"
#include "daemon/transports.h"
#include "engine/trial.h"
#include "games/registry.h"
#include "i18n/format.h"
#include "i18n/typed_time.h"
#include "mail/lmtp/socket.h"
#include "mail/out/maildir.h"
#include "store/engines/engine_runs.h"
#include "store/mail/outbox.h"
#include "store/service/health.h"
#include "table/core/reading.h"
#include "table/core/transaction.h"
#include "table/letters/failures.h"

#define USUAL_WAIT "60s"

enum finding {
	SOUND,
	NOTED,
	FAILED
};

struct examination {
	struct arena *arena;
	struct service_dir *service_dir;
	bool has_failed;
	bool can_receive; /* as far as we know */
	struct round_trip trip;
};

static void report(struct examination *exam, enum finding finding, const char *part,
		   const char *text)
{
	static const char *const labels[] = {"ok", "note", "FAILED"};

	printf("%-7s %s: %s\n", labels[finding], part, text);
	fflush(stdout);
	exam->has_failed |= finding == FAILED;
}

static void check_queues(struct examination *exam, struct db *db)
{
	static const char *const advice[MAIL_TROUBLE_COUNT] = {
		[MAIL_NOT_SENT] = "once that is mended, restart \"turnpost serve\" to try at once",
		[MAIL_NOT_READ] = "see the log of \"turnpost serve\"",
		[MAIL_TURNS_STUCK] = "check that \"turnpost serve\" runs, with [smtp] paused off",
		[MAIL_PROVIDER_LIMIT] = "it will be sent again; lower [smtp] daily_quota",
		[MAIL_QUOTA_SPENT] = "raise [smtp] daily_quota if the provider allows more",
		[MAIL_QUOTA_SHORT] = "raise [smtp] daily_quota if the provider allows more",
	};
	struct arena *arena = exam->arena;
	struct mail_health mail = health_of_mail(db);
	double set_aside = health_load(db).outbox_set_aside;
	const char *latest;
	int64_t waiting = outbox_count_troubled(db, &latest);

	for (int trouble = 0; trouble < MAIL_TROUBLE_COUNT; trouble++)
		if (mail.has[trouble])
			report(exam, trouble == MAIL_QUOTA_SHORT ? NOTED : FAILED, "mail",
			       text_format(arena, "%s; %s", mail_trouble_names[trouble].sentence,
					   advice[trouble]));
	if (waiting)
		report(exam, NOTED, "outbox",
		       text_format(arena, "%" PRId64 " to be tried again; the latest because %s",
				   waiting, latest));
	if (set_aside > 0)
		report(exam, NOTED, "outbox",
		       text_format(arena, "%.0f set aside in the last day; the log says why",
				   set_aside));
	if (mail.quota)
		report(exam,
		       mail.has[MAIL_QUOTA_SPENT] || mail.has[MAIL_QUOTA_SHORT] ? NOTED : SOUND,
		       "quota",
		       text_format(arena,
				   "%" PRId64 " of %" PRId64 " mails sent in the last 24 hours",
				   mail.sent, mail.quota));
}

static void check_machine(struct examination *exam, struct db *db)
{
	const char *autoremove = machine_autoremove_trouble(exam->service_dir);
	struct strings missing = machine_zone_troubles(exam->arena, db, ZONE_MISSING);
	struct strings borrowed = machine_zone_troubles(exam->arena, db, ZONE_FROM_ICU);

	if (autoremove)
		report(exam, NOTED, "PostgreSQL", autoremove);
	FOR_EACH (trouble, missing)
		report(exam, FAILED, "time zone", *trouble);
	FOR_EACH (trouble, borrowed)
		report(exam, NOTED, "time zone", *trouble);
}

/* A cause could quote a secret, and this output is often passed on. */
static void check_script(struct examination *exam, struct db *db, const struct game_row *row)
{
	struct arena *arena = exam->arena;
	struct game_failures failures = failures_in_phase(arena, db, row);
	struct strings places = {0};

	FOR_EACH (failure, failures)
		PUSH(arena, places, message_words(arena, failure->place, NULL));
	if (places.count)
		report(exam, row->clock.is_halted ? FAILED : NOTED,
		       text_format(arena, "game %s", row->name),
		       text_format(arena,
				   "%sits script failed at %s; see \"turnpost gm %s status\"",
				   row->clock.is_halted ? "it waits, because " : "",
				   strings_join(arena, places, " and "), row->name));
}

static void check_games(struct examination *exam, struct db *db)
{
	struct arena *arena = exam->arena;
	struct ids ids = games_all(db);

	FOR_EACH (id, ids) {
		const struct stored_game *game =
			games_load(db, (struct ids){id, 1}, LOCK_NONE).items;
		const char *fault = game ? stored_game_fault(arena, db, game) : NULL;

		if (fault)
			report(exam, FAILED, text_format(arena, "game %s", game->row.name),
			       text_format(
				       arena,
				       "%s; install a release that can read it, restore a backup, "
				       "or erase it with \"turnpost gm %s delete\"",
				       fault, game->row.name));
		else if (game && run_row_load(db, *id).stage == RUN_FAILED)
			report(exam, NOTED, text_format(arena, "game %s", game->row.name),
			       text_format(arena,
					   "its engine failed; see \"turnpost gm %s status\"",
					   game->row.name));
		else if (game)
			check_script(exam, db, &game->row);
	}
}

static void check_database(struct examination *exam, bool has_database)
{
	if (!has_database) {
		report(exam, FAILED, "database", "see the error above, and check [database] url");
		exam->can_receive = false;
		return;
	}

	struct transaction *transaction = transaction_begin_reading(&exam->service_dir->service);

	exam->trip.begun_at = transaction->now;
	if (db_failed(transaction->db))
		report(exam, FAILED, "database", "see the error above");
	else
		report(exam, SOUND, "database", "it answers, and its schema is up to date");
	check_machine(exam, transaction->db);
	check_queues(exam, transaction->db);
	check_games(exam, transaction->db);
	transaction_end(transaction);
}

static void check_engines(struct examination *exam)
{
	const struct engines *engines = &exam->service_dir->service.engines;

	FOR_EACH (engine, engines->programs) {
		struct arena *arena = arena_new();
		const char *trouble = engine_try(arena, engines, engine->key);

		report(exam, trouble ? FAILED : SOUND, text_format(arena, "engine %s", engine->key),
		       trouble ? trouble
			       : "confined, it started a game, checked a sheet and ran a turn");
		arena_free(arena);
	}
}

static void check_installed_games(struct examination *exam)
{
	struct arena *arena = exam->arena;
	struct installed_games all = installed_games_read(arena);

	FOR_EACH (each, all)
		report(exam, each->game ? SOUND : FAILED, each->path,
		       each->game ? text_format(arena, "it is the game %s, edition %.*s", each->id,
						EDITION_DIGITS, game_edition(each->game))
				  : message_words(arena, each->wrong, NULL));
}

static void check_imap(struct examination *exam)
{
	struct round_trip *trip = &exam->trip;
	const char *trouble = transports_account(exam->service_dir, "imap", &trip->imap_account);
	struct imap_folder folder;

	if (trip->imap_account) {
		trip->imap = imap_new(trip->imap_account, -1);
		exam->can_receive =
			imap_folder_open(trip->imap, exam->arena, trip->imap_account, &folder);
		if (exam->can_receive) {
			trip->last_uid = folder.last_uid;
			report(exam, SOUND, "IMAP",
			       text_format(exam->arena, "%s opens %s", trip->imap_account->server,
					   folder.name));
			return;
		}
		trouble = text_format(exam->arena, "%s: %s", trip->imap_account->server,
				      imap_trouble(trip->imap));
	}
	if (trouble) {
		report(exam, FAILED, "IMAP", trouble);
		exam->can_receive = false;
	}
}

static void check_lmtp(struct examination *exam)
{
	const char *listen = config_text(&exam->service_dir->config, "lmtp listen");
	struct lmtp_place place;

	if (!listen)
		return;

	const char *fault = lmtp_place_read(exam->arena, listen, exam->service_dir->folder, &place);

	if (!fault && lmtp_place_is_taken(&place)) {
		report(exam, SOUND, "LMTP", text_format(exam->arena, "%s answers", listen));
		return;
	}
	report(exam, FAILED, "LMTP",
	       fault ? text_format(exam->arena, "[lmtp] listen %s", fault)
		     : text_format(exam->arena, "nothing answers on %s; start \"turnpost serve\"",
				   listen));
	exam->can_receive &= exam->trip.imap_account != NULL;
}

static void check_maildir(struct examination *exam)
{
	const char *folder = text_format(exam->arena, "%s/mail", exam->service_dir->folder);

	if (maildir_create(exam->arena, folder))
		report(exam, NOTED, "SMTP",
		       text_format(exam->arena,
				   "there is no [smtp] url, so mail goes to %s and reaches nobody",
				   folder));
	else
		report(exam, FAILED, "Maildir",
		       text_format(exam->arena, "cannot make %s: %s", folder, g_strerror(errno)));
}

/* Returns the account if it took a mail. */
static const struct account *check_smtp(struct examination *exam)
{
	const struct account *smtp;
	const char *trouble = transports_account(exam->service_dir, "smtp", &smtp);

	if (trouble)
		report(exam, FAILED, "SMTP", trouble);
	else if (!smtp)
		check_maildir(exam);
	if (!smtp)
		return NULL;
	trouble = probe_send(&exam->trip, smtp, PLAIN_PROBE);
	report(exam, trouble ? FAILED : SOUND, "SMTP",
	       text_format(exam->arena, "%s: %s", smtp->server,
			   trouble ? trouble : "it took a mail"));
	return trouble ? NULL : smtp;
}

static void check_round_trip(struct examination *exam, const struct account *smtp, int64_t seconds)
{
	struct round_trip *trip = &exam->trip;
	const struct service *service = trip->service;
	const char *plus_trouble =
		service->plus_addresses ? probe_send(trip, smtp, PLUS_PROBE) : NULL;

	probes_await(trip, (double)seconds);
	if (!trip->probes[PLAIN_PROBE].is_back) {
		report(exam, FAILED, "round trip",
		       text_format(exam->arena, "a mail to %s did not come back within %s; %s",
				   service->address, duration_write(exam->arena, seconds),
				   trip->imap_account
					   ? "look in the spam folder, and check that [imap] names "
					     "the mailbox of [mail] address"
					   : "set [imap] url, or have the mail server hand that "
					     "address to [lmtp] listen or to \"turnpost ingest\""));
		return;
	}
	report(exam, SOUND, "round trip",
	       text_format(exam->arena, "a mail to %s came back", service->address));
	if (trip->marking_trouble)
		report(exam, FAILED, "IMAP",
		       text_format(exam->arena, "mail cannot be marked as read: %s",
				   trip->marking_trouble));
	if (trip->probes[PLUS_PROBE].is_back)
		report(exam, SOUND, "plus addresses", "a mail to NAME+TAG@ came back");
	else if (plus_trouble)
		report(exam, FAILED, "plus addresses",
		       text_format(exam->arena,
				   "a mail to NAME+TAG@ was not taken (%s); "
				   "if that lasts, set [mail] plus_addresses = off",
				   plus_trouble));
	else if (service->plus_addresses)
		report(exam, FAILED, "plus addresses",
		       "a mail to NAME+TAG@ did not come back, and neither would players' replies; "
		       "set [mail] plus_addresses = off");
}

int doctor_examine(const struct arguments *arguments, struct service_dir *service_dir,
		   bool has_database)
{
	struct examination exam = {service_dir->arena, service_dir, .can_receive = true,
				   .trip = {service_dir->arena, &service_dir->service}};
	const char *wait = arguments_flag(arguments, "wait");
	int64_t seconds;

	if (!duration_read(wait ? wait : USUAL_WAIT, &seconds)) {
		log_error("--wait takes a duration such as 30s or 5m");
		return EXIT_USAGE;
	}
	check_database(&exam, has_database);
	check_engines(&exam);
	check_installed_games(&exam);
	check_imap(&exam);
	check_lmtp(&exam);

	const struct account *smtp = check_smtp(&exam);

	if (smtp && exam.can_receive)
		check_round_trip(&exam, smtp, seconds);
	else
		report(&exam, NOTED, "round trip",
		       "not tried, since it needs a way out and a way in");
	if (exam.trip.imap)
		imap_free(exam.trip.imap);
	if (!service_dir->service.trusted_host)
		report(&exam, NOTED, "DMARC",
		       "a forged From is noticed only if a mail server marks it so");
	return exam.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int doctor(const struct arguments *arguments)
{
	struct service_dir *service_dir = NEW(arguments->arena, struct service_dir);

	if (!service_dir_read(arguments->arena, arguments_service_dir(arguments), service_dir))
		return EXIT_FAILURE;

	int status = doctor_examine(arguments, service_dir, service_dir_connect(service_dir));

	if (service_dir->service.poll_interval)
		puts("\n" MAILBOX_WARNING);
	if (status == EXIT_FAILURE)
		log_error("something above needs fixing; the settings are in %s",
			  service_dir->config.path);
	return status;
}

static const struct flag flags[] = {
	{"wait", "DURATION", "how long the test mail may take to come back (" USUAL_WAIT ")"},
	{0},
};

const struct subcommand doctor_subcommand = {
	.name = "doctor",
	.usage = "[--wait DURATION]",
	.summary = "check the database, games, engines and mail both ways, and say what to fix",
	.flags = flags,
	.run = doctor,
};
