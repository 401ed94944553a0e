/* Showing a member their game, and taking what they send from its page. */
#include <inttypes.h>

#include "store/history.h"
#include "table/door.h"
#include "table/letters.h"
#include "table/signing.h"
#include "web/game_page.h"
#include "web/handlers.h"
#include "web/order_form.h"
#include "web/parts.h"

static const unsigned statuses[] = {
	[VERDICT_ACCEPTED] = MHD_HTTP_OK,
	[VERDICT_REFUSED] = MHD_HTTP_UNPROCESSABLE_CONTENT,
	[VERDICT_STALE] = MHD_HTTP_CONFLICT,
	[VERDICT_ASKED] = MHD_HTTP_ACCEPTED,
	[VERDICT_UNREAD] = MHD_HTTP_UNPROCESSABLE_CONTENT,
};

static struct game_page page_for(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	struct letter *letter = letter_for(table, exchange->member, LETTER_TURN);

	letter->teaches = true;
	letter->shows_whole_past = text_equal(exchange_query(exchange, "show"), "all");
	letter_add_position(letter, table);
	letter_add_sheet(letter, table);
	letter_add_signing_hint(letter, table, exchange->member);
	PUSH(table->arena, letter->paragraphs, table_roll_call(table));
	/* The outcome of a phase is filed under that phase, so the news starts one back. */
	letter->news = events_since_phase(exchange->visit->db, table->row.id,
					  letter->shows_whole_past ? 0 : table->row.phase_id - 1,
					  table_hearing(table, exchange->member));
	return (struct game_page){letter, exchange->frame, part_word(exchange->member->role)};
}

struct response show_game(struct exchange *exchange)
{
	struct game_page page = page_for(exchange);

	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

struct response show_game_stamp(struct exchange *exchange)
{
	return respond_text(game_page_stamp(exchange->arena, page_for(exchange).letter));
}

/* The page is one form, so that sending one part keeps the others. The button names the part. */
static bool read_request(struct exchange *exchange, struct request *request)
{
	const char *part = exchange_field(exchange, "send"), *phase = "phase";

	*request = (struct request){NULL, PROOF_KEY, exchange->person->id, exchange->member->id,
				    exchange->member->key_generation};
	if (text_equal(part, "menus")) {
		request->text = order_form_read(exchange->arena, exchange->form);
	} else if (text_equal(part, "typed")) {
		request->text = exchange_field(exchange, "typed");
		phase = "typed_phase";
	} else if (text_equal(part, "talk")) {
		const char *talk = text_trim(exchange->arena, exchange_field(exchange, "talk"));

		request->text = *talk ? text_format(exchange->arena, "%s %s",
						    exchange_field(exchange, "to"), talk)
				      : "";
	}
	return request->text && *exchange_field(exchange, "request_id") &&
	       text_number(exchange_field(exchange, phase), 0, INT64_MAX, &request->phase_id);
}

/* The text counts too: someone who goes back and changes a form means it as a new one. */
static struct strings identity_of(const struct exchange *exchange, const struct request *request)
{
	struct strings parts = {0};

	PUSH(exchange->arena, parts,
	     text_format(exchange->arena, "form %" PRId64 " %" PRId64, request->member_id,
			 request->phase_id));
	PUSH(exchange->arena, parts, exchange_field(exchange, "request_id"));
	PUSH(exchange->arena, parts, request->text);
	return parts;
}

static bool reopen_table(struct exchange *exchange, int64_t member_id)
{
	exchange->table = table_open(exchange->visit, exchange->table->row.id);
	exchange->member = exchange->table ? table_member(exchange->table, member_id) : NULL;
	return exchange->member != NULL;
}

static struct answer submit(struct exchange *exchange, const struct request *request)
{
	if (!*text_trim(exchange->arena, request->text))
		return door_refuse(exchange->visit, request, MESSAGE(exchange->arena, "web.empty"));
	return door_submit(exchange->visit, request);
}

/* Only mail can say yes to a question, and only mail can carry the key that `rekey` made. */
static void mail_if_needed(struct exchange *exchange, const struct request *request,
			   struct answer *answer)
{
	bool asks = answer->verdict == VERDICT_ASKED;

	if (!asks && exchange->member->key_generation == request->key_generation)
		return;
	if (!letter_send_limited(exchange->visit, exchange->person, answer->member_id,
				 answer->letter) &&
	    asks)
		*answer = door_refuse(exchange->visit, request,
				      MESSAGE(exchange->arena, "web.question-unsent"));
}

/* All that was typed or chosen, but for the box that was accepted and another phase's choices. */
static const json_t *draft_after(const struct exchange *exchange, enum verdict verdict)
{
	static const char *const boxes[] = {"typed", "talk", "to"};
	const char *phase = text_format(exchange->arena, "%" PRId64, exchange->table->row.phase_id);
	json_t *draft = json_in(exchange->arena, json_object());

	if (text_equal(exchange_field(exchange, "phase"), phase))
		json_object_update(draft, exchange->form);
	for (size_t i = 0; i < COUNT_OF(boxes); i++)
		put_text(draft, boxes[i], exchange_field(exchange, boxes[i]));
	if (verdict == VERDICT_ACCEPTED || verdict == VERDICT_ASKED)
		json_object_del(draft, exchange_field(exchange, "send"));
	return draft;
}

struct response take_game_form(struct exchange *exchange)
{
	struct request request;
	struct answer answer;

	if (!read_request(exchange, &request))
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST,
				       MESSAGE(exchange->arena, "web.problem.incomplete"));

	struct strings identity = identity_of(exchange, &request);
	bool is_repeat = door_is_repeat(exchange->visit, identity, &answer);

	if (!is_repeat) {
		answer = submit(exchange, &request);
		if (!reopen_table(exchange, request.member_id))
			return respond_unavailable(exchange);
		mail_if_needed(exchange, &request, &answer);
		door_keep_answer(exchange->visit, identity, &answer);
	}

	struct game_page page = page_for(exchange);

	page.answer = answer.letter;
	page.verdict = verdict_name(answer.verdict);
	page.is_repeat = is_repeat;
	page.draft = draft_after(exchange, answer.verdict);
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_html(statuses[answer.verdict], game_page_html(exchange->arena, &page));
}
