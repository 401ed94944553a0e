/* The logs of mail in and out. A blind game master has only their own in either. */
#include "games/registry.h"
#include "render/wording.h"
#include "table/core/editions.h"
#include "table/letters/queueing.h"
#include "table/play/commit.h"
#include "table/play/restoring.h"
#include "web/dashboard/common.h"
#include "web/pages/form_submit.h"

#define COPIES_PER_HOUR 3
#define LOG_TEMPLATE "web/dashboard/log.html"

static const struct state {
	const char *word, *tone, *label;
} states[] = {
	{"accepted", "done", "dashboard.state.accepted"},
	{"refused", "due", "dashboard.state.refused"},
	{"stale", "due", "dashboard.state.stale"},
	{"asked", "wait", "dashboard.state.asked"},
	{"unread", "due", "dashboard.state.unread"},
	{"draft", "wait", "dashboard.state.draft"},
	{"thanks", "calm", "dashboard.state.thanks"},
	{"repeat", "calm", "dashboard.state.repeat"},
	{"stranger", "calm", "dashboard.state.stranger"},
	{"automatic", "calm", "dashboard.state.automatic"},
	{"unsubscribed", "calm", "dashboard.state.unsubscribed"},
	{"bounce", "due", "dashboard.state.bounce"},
	{"oversized", "due", "dashboard.state.oversized"},
	{"broken", "due", "dashboard.state.broken"},
	{"forged", "due", "dashboard.state.forged"},
	{"failed", "due", "dashboard.state.failed"},
	{"waiting", "wait", "dashboard.state.waiting"},
	{"stuck", "due", "dashboard.state.stuck"},
	{"sent", "done", "dashboard.state.sent"},
	{"held", "wait", "dashboard.state.held"},
	{"merged", "calm", "dashboard.state.merged"},
	{"void", "calm", "dashboard.state.void"},
};

static json_t *put_row(const struct exchange *exchange, json_t *values, int64_t member_id,
		       instant_t at, const char *state)
{
	struct arena *arena = exchange->arena;
	const struct member *member = table_member(exchange->table, member_id);
	json_t *row = put_item(values, "rows");

	if (member && member->nick)
		put_text(row, "who", player_label(exchange->table, member, exchange->member));
	else
		put_words(arena, row, "who",
			  MESSAGE(arena, !member                       ? "dashboard.who.invited"
					 : member->role == ROLE_MASTER ? "dashboard.who.master"
								       : "dashboard.who.watcher"));
	put_flag(row, "has_gone", member && member->standing != STANDING_ACTIVE);
	dashboard_put_time(exchange, row, at);
	put_text(row, "state", state);
	for (size_t i = 0; i < COUNT_OF(states); i++) {
		if (text_equal(states[i].word, state)) {
			put_text(row, "tone", states[i].tone);
			put_words(arena, row, "state", MESSAGE(arena, states[i].label));
		}
	}
	return row;
}

struct response show_inbox(struct exchange *exchange)
{
	struct log_window window = dashboard_page(exchange);
	struct received_list list = log_of_inbox(exchange->transaction->db, window);
	json_t *values = dashboard_values(exchange, "inbox");

	dashboard_put_pager(values, window, &list.count);
	FOR_EACH (received, list) {
		json_t *row = put_row(exchange, values, received->member_id, received->at,
				      received->outcome);

		put_text(row, "address", dashboard_scrub(exchange, received->from));
		put_text(row, "typed",
			 text_trim(exchange->arena, dashboard_scrub(exchange, received->typed)));
		FOR_EACH (paragraph, received->answer)
			dashboard_put_lines(
				exchange, put_item(row, "replies"),
				dashboard_words(exchange->table, exchange->member, *paragraph));
	}
	return respond_page(exchange, MHD_HTTP_OK, LOG_TEMPLATE, values);
}

/* A letter holds its reader's secrets, so it goes again only to them, and only while they play. */
static const struct member *present_reader(const struct exchange *exchange,
					   const struct posted *posted)
{
	const struct member *member = table_member(exchange->table, posted->member_id);

	return member && member_reads_mail(member) ? member : NULL;
}

static bool is_on_its_way(const struct posted *posted)
{
	return text_equal(posted->state, "waiting") || text_equal(posted->state, "stuck") ||
	       text_equal(posted->state, "held");
}

static const char *subject_of(const struct exchange *exchange, const char *stored)
{
	struct arena *arena = exchange->arena;
	struct letter letter;

	if (!letter_recall(arena, exchange->transaction->db, stored, &letter))
		return NULL;
	letter.shows_position = false;
	return json_text_at(letter_wording(arena, letter_views(&letter), &letter), "title");
}

static json_t *outbox_values(const struct exchange *exchange)
{
	struct log_window window = dashboard_page(exchange);
	struct posted_list list = log_of_outbox(exchange->transaction->db, window, NULL);
	json_t *values = dashboard_values(exchange, "outbox");

	dashboard_put_pager(values, window, &list.count);
	FOR_EACH (posted, list) {
		json_t *row =
			put_row(exchange, values, posted->member_id, posted->at, posted->state);

		put_text(row, "address", dashboard_scrub(exchange, posted->address));
		put_text(row, "subject",
			 dashboard_scrub(exchange, subject_of(exchange, posted->letter)));
		put_text(row, "trouble", dashboard_scrub(exchange, posted->trouble));
		put_text(row, "handle", present_reader(exchange, posted) ? posted->handle : NULL);
		put_flag(row, "is_on_its_way", is_on_its_way(posted));
	}
	return values;
}

struct response show_outbox(struct exchange *exchange)
{
	return respond_page(exchange, MHD_HTTP_OK, LOG_TEMPLATE, outbox_values(exchange));
}

/* Returns NULL, or why not. */
static const struct message *resend(struct exchange *exchange, const struct posted *posted)
{
	struct arena *arena = exchange->arena;
	struct transaction *transaction = exchange->transaction;
	const struct member *reader = present_reader(exchange, posted);
	const struct person *person =
		reader ? person_load(transaction->db, reader->person_id) : NULL;
	struct letter letter;

	if (exchange->table->row.awaits_review)
		return restore_notice(transaction, true);
	if (!person || !letter_read(arena, posted->letter, &letter))
		return MESSAGE(arena, "dashboard.resend.gone");
	if (form_is_repeat(exchange, "resend", posted->handle))
		return NULL;
	transaction->caused_by = exchange->person->id;
	if (is_on_its_way(posted))
		posted_hurry(transaction->db, posted);
	else if (posted_count_copies(transaction->db, posted) >= COPIES_PER_HOUR ||
		 !letter_send_limited(transaction, person, reader->id, &letter, NEED_EXTRA))
		return MESSAGE(arena, "dashboard.resend.limit");
	return NULL;
}

struct response resend_mail(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct posted_list found = log_of_outbox(exchange->transaction->db,
						 dashboard_mail(exchange->table, exchange->member),
						 exchange_field(exchange, "letter"));

	if (!found.count)
		return respond_not_found(exchange);

	const struct message *wrong = resend(exchange, found.items);
	json_t *values = outbox_values(exchange);

	put_flag(values, "is_refused", wrong != NULL);
	put_words(arena, values, "outcome",
		  wrong ? wrong
			: MESSAGE(arena, "dashboard.resend.done",
				  ARG_TEXT("address",
					   dashboard_scrub(exchange, found.items->address))));
	if (!wrong && !transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, wrong ? MHD_HTTP_UNPROCESSABLE_CONTENT : MHD_HTTP_OK,
			    LOG_TEMPLATE, values);
}
