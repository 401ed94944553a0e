#include "mail/in/process.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "files/charset.h"
#include "mail/in/attachments.h"
#include "mail/in/authenticate.h"
#include "model/facts.h"
#include "model/mail_markers.h"
#include "store/games/scripts.h"
#include "store/mail/outbox.h"
#include "table/entry/unsubscribing.h"
#include "table/letters/undelivered.h"
#include "table/play/commit.h"

/*
 * A message that keeps failing would hold up all others, and every deadline. After this many
 * attempts it is refused, and after twice as many set aside unanswered.
 */
#define MAX_ATTEMPTS 10

#define CHARACTERS_LOGGED 4000

#define UNDECODED_CHARACTERS_SHOWN 100

static const char *undecoded_line(struct arena *arena, const char *text)
{
	const char *start = strstr(text, UNDECODED);

	if (!start)
		return NULL;
	while (start > text && start[-1] != '\n')
		start--;
	return text_shorten(arena,
			    marks_scrub(arena, text_slice(arena, start, strcspn(start, "\n"))),
			    UNDECODED_CHARACTERS_SHOWN);
}

/*
 * Mail is not acted on if some of what it asks could not be decoded. Returns the refusal that shows
 * the first such line, or NULL.
 */
static const struct message *undecoded_refusal(struct arena *arena, const struct enclosed *enclosed)
{
	const char *line = undecoded_line(arena, enclosed->typed);

	if (line)
		return MESSAGE(arena, "refusal.undecoded", ARG_TEXT("line", line));
	FOR_EACH (document, enclosed->documents)
		if ((line = undecoded_line(arena, *document)))
			return MESSAGE(arena, "refusal.undecoded-file", ARG_TEXT("line", line));
	return NULL;
}

static bool is_given_up(const struct inbox_row *row)
{
	return row->attempts > 2 * MAX_ATTEMPTS;
}

static const struct message *fault_of(struct transaction *transaction, const struct inbox_row *row,
				      const struct incoming *incoming)
{
	if (row->attempts > MAX_ATTEMPTS)
		return MESSAGE(transaction->arena, "refusal.failed");
	if (row->oversized)
		return MESSAGE(transaction->arena, "limit.message",
			       ARG_NUMBER("n", transaction->service->limits.message_bytes));
	return incoming->broken ? MESSAGE(transaction->arena, "refusal.broken") : NULL;
}

/* Someone who writes to us for the first time may put their one command in the subject. */
static const char *text_or_subject(struct arena *arena, const struct incoming *incoming)
{
	if (incoming->key || !incoming->subject || *text_trim(arena, incoming->typed))
		return incoming->typed;
	return incoming->subject;
}

/*
 * A phone's clock may be wrong, but a reply is written after the receipt that it answers. Replies
 * to one turn mail keep their Dates, which alone can put them in order.
 */
static instant_t time_of_writing(struct transaction *transaction, const struct inbox_row *row,
				 const struct incoming *incoming)
{
	instant_t date = (instant_t)incoming->date;
	const char *token = message_id_token(transaction->arena, incoming->in_reply_to);

	if (date <= 0 || date > row->arrived_at)
		date = row->arrived_at;
	return token && incoming->date ? fmax(date, outbox_queued_at(transaction->db, token))
				       : date;
}

static struct messages left_out_of(struct transaction *transaction, const struct incoming *incoming)
{
	struct arena *arena = transaction->arena;
	const struct secret *secret = &transaction->service->secret;
	struct messages notes = {0};

	attachments_tell_withheld(arena, incoming, &notes);
	if (incoming->had_struck_text)
		PUSH_MESSAGE(arena, notes, "left-out.struck");
	if (incoming->doubtful)
		PUSH_MESSAGE(arena, notes, "left-out.doubtful",
			     ARG_TEXT("text", keys_scrub(arena, secret, incoming->doubtful)));
	if (incoming->after_end)
		PUSH_MESSAGE(arena, notes, "left-out.after-end",
			     ARG_TEXT("text", keys_scrub(arena, secret, incoming->after_end)));
	return notes;
}

static struct post as_written(struct transaction *transaction, struct post post,
			      const struct incoming *incoming)
{
	struct arena *arena = transaction->arena;
	const struct secret *secret = &transaction->service->secret;
	const struct verbatim_text *verbatim = &incoming->verbatim;

	post.typed = verbatim->text ? verbatim->text : incoming->typed;
	post.attachments = incoming->files;
	post.undecoded = undecoded_refusal(arena, &(struct enclosed){post.typed});
	post.left_out = (struct messages){0};
	attachments_tell_withheld(arena, incoming, &post.left_out);
	if (incoming->had_struck_text)
		PUSH_MESSAGE(arena, post.left_out, "left-out.struck");
	if (verbatim->signature)
		PUSH_MESSAGE(arena, post.left_out, "document.signature-left-out",
			     ARG_TEXT("text", keys_scrub(arena, secret, verbatim->signature)));
	if (verbatim->quote)
		PUSH_MESSAGE(arena, post.left_out, "document.quote-left-out",
			     ARG_TEXT("text", keys_scrub(arena, secret, verbatim->quote)));
	return post;
}

static struct post_outcome judge_reply(struct transaction *transaction, const struct inbox_row *row,
				       const struct incoming *incoming)
{
	struct arena *arena = transaction->arena;
	struct enclosed enclosed =
		attachments_enclose(transaction, text_or_subject(arena, incoming), incoming->files);
	struct post post = {
		.from = incoming->from,
		.key = incoming->key,
		.key_is_in_doubt = incoming->key_is_in_doubt,
		.typed = enclosed.typed,
		.attachments = enclosed.rest,
		.answered = incoming->answered,
		.written_at = time_of_writing(transaction, row, incoming),
		.fault = fault_of(transaction, row, incoming),
		.subject = incoming->subject,
		.from_is_forged = incoming->dmarc_failed,
		.is_cut_at_end = incoming->after_end,
	};

	if (!post.fault)
		post.undecoded = undecoded_refusal(arena, &enclosed);
	if (!post.fault)
		post.left_out = left_out_of(transaction, incoming);
	PUSH(arena, post.identity,
	     incoming->message_id ? incoming->message_id
				  : attachments_digest(arena, incoming->files));
	PUSH(arena, post.identity, text_format(arena, "%" PRId64, incoming->date));
	PUSH(arena, post.identity, incoming->body_hash);
	/* A copy that was refused unread must not stand in the way of a sound one. */
	PUSH(arena, post.identity, post.fault ? post.fault->id : "");

	struct post other = post.fault ? post : as_written(transaction, post, incoming);

	post.as_written = &other;

	struct post_outcome outcome = post_judge(transaction, &post);

	if (row->attempts > MAX_ATTEMPTS)
		outcome.what = "failed";
	else if (post.fault)
		outcome.what = row->oversized ? "oversized" : "broken";
	else if (post.from_is_forged && text_equal(outcome.what, "asked"))
		outcome.what = "forged";
	return outcome;
}

/* Only a letter's token can bring it back, since anyone may know its reader's address. */
static void judge_bounce(struct transaction *transaction, const struct inbox_row *row,
			 const struct incoming *incoming)
{
	const char *token = message_id_token(transaction->arena, incoming->bounced_id);

	if (!incoming->bounce_is_for_limit || !token)
		undelivered_note_bounce(transaction, outbox_find_reader(transaction->db, token,
									incoming->bounced_address));
	else if (!incoming->dmarc_failed)
		undelivered_take_back(transaction, token, row->arrived_at);
}

/* Apple Mail and Gmail write a text of their own, and mark it as a machine's. */
static bool unsubscribes(struct transaction *transaction, const struct incoming *incoming)
{
	struct key_claim claim;

	return incoming->kind != INCOMING_BOUNCE &&
	       key_read(&transaction->service->secret, incoming->key, &claim) &&
	       (key_only_unsubscribes(claim) ||
		(incoming->subject &&
		 !g_ascii_strcasecmp(incoming->subject, UNSUBSCRIBE_SUBJECT))) &&
	       unsubscribe(transaction, claim);
}

static struct post_outcome judge(struct transaction *transaction, const struct inbox_row *row,
				 const struct incoming *incoming)
{
	if (unsubscribes(transaction, incoming))
		return (struct post_outcome){"unsubscribed"};
	if (incoming->kind == INCOMING_REPLY)
		return judge_reply(transaction, row, incoming);
	if (incoming->kind != INCOMING_BOUNCE)
		return (struct post_outcome){"automatic"};
	if (incoming->bounce_is_final)
		judge_bounce(transaction, row, incoming);
	return (struct post_outcome){"bounce"};
}

/* A void key, or a letter that a machine sent back, still says whose mail this answers. */
static int64_t member_answered(struct transaction *transaction, const struct incoming *incoming)
{
	const char *token = message_id_token(transaction->arena, incoming->bounced_id);
	struct key_claim claim;

	/* A key from before a restore can name a member that there is no row for. */
	if (key_read(&transaction->service->secret, incoming->key, &claim) &&
	    key_is_members(claim) && game_of_member(transaction->db, claim.id))
		return claim.id;
	return token ? outbox_find_member(transaction->db, token) : 0;
}

static void file_away(struct transaction *transaction, const struct inbox_row *row,
		      const struct incoming *incoming, struct post_outcome outcome)
{
	struct arena *arena = transaction->arena;
	struct received received = {outcome.member_id, .from = incoming->from,
				    .outcome = outcome.what, .answer = outcome.refusal};

	/* A machine's text is mostly our own letter, quoted. */
	if (incoming->kind == INCOMING_REPLY && incoming->typed)
		received.typed =
			text_shorten(arena, marks_scrub(arena, incoming->typed), CHARACTERS_LOGGED);
	if (!received.member_id)
		received.member_id = member_answered(transaction, incoming);
	inbox_settle(transaction->db, row->id, &received);
}

bool judge_read(struct transaction *transaction, const struct inbox_row *row,
		struct incoming *incoming)
{
	struct raw_mail raw = {row->raw, row->size, row->recipient, row->sender};
	struct incoming_settings settings = {transaction->service->address,
					     transaction->service->trusted_host,
					     .order_words = scripts_order_words(transaction->db)};

	*incoming = (struct incoming){0};
	if (is_given_up(row))
		return true;
	if (!incoming_read(transaction->arena, &raw, &settings, incoming))
		return false;
	incoming->typed =
		keys_blank(transaction->arena, &transaction->service->secret, incoming->typed);
	if (incoming->verbatim.text)
		incoming->verbatim.text = keys_blank(
			transaction->arena, &transaction->service->secret, incoming->verbatim.text);
	return true;
}

const char *judge_settle(struct transaction *transaction, const struct inbox_row *row,
			 const struct incoming *incoming)
{
	struct post_outcome outcome = is_given_up(row) ? (struct post_outcome){"set aside"}
						       : judge(transaction, row, incoming);

	file_away(transaction, row, incoming, outcome);
	return outcome.what;
}
