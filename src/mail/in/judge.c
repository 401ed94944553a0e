#include "mail/in/judge.h"

#include <inttypes.h>

#include "base/marks.h"
#include "mail/out/compose.h"
#include "table/attachments.h"
#include "table/post.h"

/*
 * A message that keeps failing would hold up all others, and every deadline. After this many
 * attempts it is refused, and after twice as many set aside unanswered.
 */
#define MAX_ATTEMPTS 10

#define CHARACTERS_LOGGED 4000

static bool is_given_up(const struct inbox_row *row)
{
	return row->attempts > 2 * MAX_ATTEMPTS;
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

/* A void key, or a letter that a machine sent back, still says whose mail this answers. */
static int64_t member_answered(struct visit *visit, const struct incoming *incoming)
{
	const char *token = message_id_token(visit->arena, incoming->bounced_id);
	struct key_claim claim;

	/* A key from before a restore can name a member that there is no row for. */
	if (key_read(&visit->service->secret, incoming->key, &claim) && claim.kind == KEY_MEMBER &&
	    game_of_member(visit->db, claim.id))
		return claim.id;
	return token ? outbox_find_member(visit->db, token) : 0;
}

static void file_away(struct visit *visit, const struct inbox_row *row,
		      const struct incoming *incoming, struct post_outcome outcome)
{
	struct arena *arena = visit->arena;
	struct received received = {outcome.member_id, .from = incoming->from,
				    .outcome = outcome.what, .answer = outcome.refusal};

	/* A machine's text is mostly our own letter, quoted. */
	if (incoming->kind == INCOMING_REPLY && incoming->typed)
		received.typed =
			text_shorten(arena, marks_scrub(arena, incoming->typed), CHARACTERS_LOGGED);
	if (!received.member_id)
		received.member_id = member_answered(visit, incoming);
	inbox_settle(visit->db, row->id, &received);
}

bool judge_read(struct visit *visit, const struct inbox_row *row, struct incoming *incoming)
{
	struct raw_mail raw = {row->raw, row->size, row->recipient, row->sender};
	struct incoming_settings settings = {visit->service->address, visit->service->trusted_host};

	*incoming = (struct incoming){0};
	return is_given_up(row) || incoming_read(visit->arena, &raw, &settings, incoming);
}

const char *judge_settle(struct visit *visit, const struct inbox_row *row,
			 const struct incoming *incoming)
{
	struct post_outcome outcome =
		is_given_up(row) ? (struct post_outcome){"set aside"} : judge(visit, row, incoming);

	file_away(visit, row, incoming, outcome);
	visit_put_away(visit);
	return outcome.what;
}
