#include "mail/in/inbox.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "base/marks.h"
#include "mail/in/parse/child.h"
#include "mail/out/compose.h"
#include "store/inbox.h"
#include "table/attachments.h"
#include "table/post.h"
#include "table/scheduler.h"

/* Enough of an oversized message to know whom to tell. */
#define KEPT_OF_OVERSIZED (64 * 1024)

/*
 * A message that keeps failing would hold up all others, and every deadline. After this many
 * attempts it is refused, and after twice as many set aside unanswered.
 */
#define MAX_ATTEMPTS 10

#define CHARACTERS_LOGGED 4000

static const char *clean_address(struct arena *arena, const char *address)
{
	return address ? text_clean(arena, address, strlen(address)) : NULL;
}

int64_t inbox_receive(const struct service *service, const struct arrival *arrival)
{
	const struct raw_mail *mail = &arrival->mail;
	bool oversized = arrival->oversized || mail->size > (size_t)service->limits.message_bytes;
	struct visit *visit = visit_open(service, false);
	struct inbox_row row = {
		.arrived_at = arrival->arrived_at,
		.recipient = clean_address(visit->arena, mail->recipient),
		.sender = clean_address(visit->arena, mail->sender),
		.raw = mail->bytes,
		.size = oversized && mail->size > KEPT_OF_OVERSIZED ? KEPT_OF_OVERSIZED
								    : mail->size,
		.oversized = oversized,
	};
	int64_t id = inbox_add(visit->db, &row);
	bool stored = visit_commit(visit);

	visit_end(visit);
	return stored ? id : 0;
}

static const struct message *fault_of(struct visit *visit, const struct inbox_row *row,
				      const struct incoming *incoming)
{
	if (row->attempts > MAX_ATTEMPTS)
		return MESSAGE(visit->arena, "refusal.failed");
	if (row->oversized)
		return MESSAGE(visit->arena, "limit.message",
			       ARG_NUMBER("n", visit->service->limits.message_bytes));
	if (incoming->broken)
		return MESSAGE(visit->arena, "refusal.broken");
	return incoming->dmarc_failed ? MESSAGE(visit->arena, "refusal.dmarc") : NULL;
}

/* Someone who writes to us for the first time may put their one command in the subject. */
static const char *typed_text(struct arena *arena, const struct incoming *incoming)
{
	if (incoming->key || !incoming->subject || *text_trim(arena, incoming->typed))
		return incoming->typed;
	return incoming->subject;
}

static struct post_outcome judge_reply(struct visit *visit, const struct inbox_row *row,
				       const struct incoming *incoming)
{
	struct arena *arena = visit->arena;
	instant_t date = (instant_t)incoming->date;
	struct post post = {
		.from = incoming->from,
		.key = incoming->key,
		.typed = attachments_enclose(visit, typed_text(arena, incoming),
					     incoming->attachments),
		.written_at = date > 0 && date < row->arrived_at ? date : row->arrived_at,
		.fault = fault_of(visit, row, incoming),
		.from_is_forged = incoming->dmarc_failed,
	};

	PUSH(arena, post.identity, incoming->message_id ? incoming->message_id : "");
	PUSH(arena, post.identity, text_format(arena, "%" PRId64, incoming->date));
	PUSH(arena, post.identity, incoming->body_hash);
	/* A copy that was refused unread must not stand in the way of a sound one. */
	PUSH(arena, post.identity, post.fault ? post.fault->id : "");

	struct post_outcome outcome = post_judge(visit, &post);

	if (row->attempts > MAX_ATTEMPTS)
		outcome.what = "failed";
	else if (post.fault)
		outcome.what = row->oversized     ? "oversized"
			       : incoming->broken ? "broken"
						  : "forged";
	return outcome;
}

static struct post_outcome judge(struct visit *visit, const struct inbox_row *row,
				 const struct incoming *incoming)
{
	if (incoming->kind == INCOMING_REPLY)
		return judge_reply(visit, row, incoming);
	if (incoming->kind == INCOMING_AUTO)
		return (struct post_outcome){"automatic"};
	if (incoming->bounce_is_final)
		post_note_bounce(visit, outbox_find_reader(visit->db,
							   message_id_token(visit->arena,
									    incoming->bounced_id),
							   incoming->bounced_address));
	return (struct post_outcome){"bounce"};
}

static void file_away(struct visit *visit, const struct inbox_row *row,
		      const struct incoming *incoming, struct post_outcome outcome)
{
	struct arena *arena = visit->arena;
	struct received received = {outcome.member_id, .from = incoming->from,
				    .outcome = outcome.what, .answer = outcome.refusal};
	struct key_claim claim;

	/* A machine's text is mostly our own letter, quoted. */
	if (incoming->kind == INCOMING_REPLY && incoming->typed)
		received.typed =
			text_shorten(arena, marks_scrub(arena, incoming->typed), CHARACTERS_LOGGED);
	/* A void key, or one that a machine sent back, still says whose mail this answers. */
	if (!received.member_id && key_read(&visit->service->secret, incoming->key, &claim) &&
	    claim.kind == KEY_MEMBER)
		received.member_id = claim.id;
	inbox_settle(visit->db, row->id, &received, message_id_token(arena, incoming->bounced_id));
}

static bool settle(struct visit *visit, const struct inbox_row *row)
{
	const struct service *service = visit->service;
	struct raw_mail raw = {row->raw, row->size, row->recipient, row->sender};
	struct incoming_settings settings = {service->address, service->trusted_host};
	struct post_outcome outcome = {"set aside"};
	bool gives_up = row->attempts > 2 * MAX_ATTEMPTS;
	struct incoming incoming = {0};

	if (!gives_up && !incoming_read(visit->arena, &raw, &settings, &incoming)) {
		inbox_excuse(visit->db, row->id);
		return false;
	}
	visit->now = db_begin(visit->db);
	if (!gives_up)
		outcome = judge(visit, row, &incoming);
	file_away(visit, row, &incoming, outcome);
	if (!visit_commit(visit))
		return false;
	log_info("message %" PRId64 ": %s", row->id, outcome.what);
	return true;
}

double inbox_step(const struct service *service)
{
	struct visit *visit = visit_prepare(service);
	struct inbox_row row = {0};
	double seconds = IDLE_SECONDS;

	if (inbox_take_earliest(visit->db, &row))
		seconds = settle(visit, &row) ? 0 : RETRY_SECONDS;
	else
		child_rest(IDLE_SECONDS / 2);
	inbox_step_down(visit->db);

	bool excused = row.id && db_fault_is_passing(visit->db);

	if (db_failed(visit->db))
		seconds = RETRY_SECONDS;
	visit_end(visit);
	if (excused) {
		visit = visit_prepare(service);
		inbox_excuse(visit->db, row.id);
		visit_end(visit);
	}
	return seconds;
}

static bool is_settled(const struct service *service, int64_t id)
{
	struct visit *visit = visit_prepare(service);
	bool settled = inbox_is_settled(visit->db, id);

	visit_end(visit);
	return settled;
}

bool inbox_judge_through(const struct service *service, int64_t id)
{
	while (!is_settled(service, id))
		if (inbox_step(service) != 0)
			return is_settled(service, id);
	return true;
}
