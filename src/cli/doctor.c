#include "cli/doctor.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "cli/doctor_probe.h"
#include "cli/subcommands.h"
#include "cli/transports.h"
#include "mail/in/lmtp_socket.h"
#include "mail/out/maildir.h"
#include "store/mailbox.h"
#include "store/outbox.h"

#define USUAL_WAIT "60s"

enum finding {
	SOUND,
	NOTED,
	FAILED
};

struct examination {
	struct arena *arena;
	struct home *home;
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

static void check_database(struct examination *exam, bool has_database)
{
	if (!has_database) {
		report(exam, FAILED, "database", "see the error above, and check [database] url");
		exam->can_receive = false;
		return;
	}

	struct visit *visit = visit_begin_reading(&exam->home->service);
	const char *trouble;
	int64_t waiting = outbox_count_troubled(visit->db, &trouble);

	exam->trip.begun_at = visit->now;
	if (db_failed(visit->db))
		report(exam, FAILED, "database", "see the error above");
	else
		report(exam, SOUND, "database", "it answers, and its schema is up to date");
	if (waiting)
		report(exam, NOTED, "outbox",
		       text_format(exam->arena,
				   "%" PRId64 " to be tried again; the latest because %s", waiting,
				   trouble));
	visit_end(visit);
}

static void check_imap(struct examination *exam)
{
	struct round_trip *trip = &exam->trip;
	const char *trouble = transports_account(exam->home, "imap", &trip->imap_account);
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
	const char *listen = config_text(&exam->home->config, "lmtp listen");
	struct lmtp_place place;

	if (!listen)
		return;

	const char *fault = lmtp_place_read(exam->arena, listen, exam->home->folder, &place);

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
	const char *folder = text_format(exam->arena, "%s/mail", exam->home->folder);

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
	const char *trouble = transports_account(exam->home, "smtp", &smtp);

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

int doctor_examine(const struct arguments *arguments, struct home *home, bool has_database)
{
	struct examination exam = {home->arena, home, .can_receive = true,
				   .trip = {home->arena, &home->service}};
	const char *wait = arguments_flag(arguments, "wait");
	int64_t seconds;

	if (!duration_read(wait ? wait : USUAL_WAIT, &seconds)) {
		log_error("--wait takes a duration such as 30s or 5m");
		return EXIT_USAGE;
	}
	check_database(&exam, has_database);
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
	if (!home->service.trusted_host)
		report(&exam, NOTED, "DMARC",
		       "there is no [mail] trusted_host, so a forged From is not noticed");
	return exam.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int doctor(const struct arguments *arguments)
{
	struct home *home = NEW(arguments->arena, struct home);

	if (!home_read(arguments->arena, home_folder(arguments), home))
		return EXIT_FAILURE;

	int status = doctor_examine(arguments, home, home_connect(home));

	if (home->service.poll_interval)
		puts("\n" SENT_FOLDER_WARNING);
	if (status == EXIT_FAILURE)
		log_error("something above needs fixing; the settings are in %s",
			  home->config.path);
	return status;
}

static const struct flag flags[] = {
	{"wait", "DURATION", "how long the test mail may take to come back (" USUAL_WAIT ")"},
	{0},
};

const struct subcommand doctor_subcommand = {
	.name = "doctor",
	.usage = "[--wait DURATION]",
	.summary = "check the database and the mail both ways, and say what to fix",
	.flags = flags,
	.run = doctor,
};
