/* Showing a member their game, and taking what they send from its page. */
#include <inttypes.h>

#include "table/clocks.h"
#include "table/letters.h"
#include "table/signing.h"
#include "web/game_page.h"
#include "web/handlers.h"
#include "web/order_form.h"
#include "web/parts.h"
#include "web/sending.h"

/* Far more than any turn takes, and bounds the work on a form that is not ours. */
#define MAX_CLICKS 500

/* A button that sends a command, with the field that completes it. */
static const struct control {
	const char *command, *field;
	bool is_for_phase;
} controls[] = {
	{"wait", NULL, true},
	{"ready", NULL, true},
	{"away", "days"},
	{"back"},
	{"pin", "public_key"},
	{"rekey"},
	{"resign"},
};

/* Text stays with the phase that it was typed in, so that it cannot slip into the next unread. */
static const struct box {
	const char *name, *phase_field;
} boxes[] = {{"typed", "typed_phase"}, {"talk", "talk_phase"}};

static struct game_page page_of(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const struct member *member = exchange->member;
	struct letter *letter = letter_for(table, member, LETTER_TURN);
	struct report report = {letter};

	letter->teaches = true;
	letter->shows_whole_past = text_equal(exchange_query(exchange, "show"), "all");
	letter_add_position(letter, table);
	letter_add_sheet(letter, table);
	letter_add_signing_hint(letter, table, member);
	PUSH(table->arena, letter->paragraphs, table_roll_call(table));
	report_add_news(&report, table, member);
	return (struct game_page){
		letter,
		exchange->frame,
		part_word(member->role),
		.private_news = report.is_private.items,
		.seat = {(table_awaited(table) & AUDIENCE_OF(member->seat)) != 0, member->ready,
			 member->holding, member_is_absent(member),
			 clock_pool_notice(table, member)},
	};
}

struct response show_game(struct exchange *exchange)
{
	struct game_page page = page_of(exchange);

	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

struct response show_game_stamp(struct exchange *exchange)
{
	return respond_text(game_page_stamp(exchange->arena, page_of(exchange).letter));
}

struct response show_past(struct exchange *exchange)
{
	const char *number = exchange_query(exchange, "step");
	struct game_page page = {.frame = exchange->frame,
				 .part = part_word(exchange->member->role),
				 .only_looks = true};
	struct report report;

	if (!text_number(number ? number : "1", 1, INT64_MAX, &page.step.number) ||
	    !report_past_step(exchange->table, exchange->member, &page.step, &report))
		return respond_not_found(exchange);
	page.letter = report.letter;
	page.private_news = report.is_private.items;
	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

static bool is_of_this_phase(const struct exchange *exchange)
{
	return text_equal(exchange_field(exchange, "phase"),
			  text_format(exchange->arena, "%" PRId64, exchange->table->row.phase_id));
}

static bool leads_somewhere(const struct exchange *exchange, struct strings clicks)
{
	const struct table *table = exchange->table;
	const struct game_views *views = table->game->views;
	struct draft draft = {0};

	return views->compose && table->row.stage == STAGE_RUNNING && exchange->member->seat &&
	       is_of_this_phase(exchange) && clicks.count <= MAX_CLICKS &&
	       views->compose(exchange->arena, table_view(table, exchange->member->seat), clicks,
			      &draft);
}

static struct strings clicks_so_far(const struct exchange *exchange)
{
	return text_words(exchange->arena, exchange_field(exchange, "clicks"));
}

/* All that was typed or chosen, but for another phase's choices. */
static json_t *fields_to_keep(const struct exchange *exchange)
{
	json_t *kept = json_in(exchange->arena, json_object());

	if (is_of_this_phase(exchange))
		json_object_update(kept, exchange->form);
	put_text(kept, "to", exchange_field(exchange, "to"));
	put_text(kept, "public_key", exchange_field(exchange, "public_key"));
	for (const struct box *box = boxes; box < boxes + COUNT_OF(boxes); box++) {
		put_text(kept, box->name, exchange_field(exchange, box->name));
		/* The answer to a box shows its writer the phase that the text would now go to. */
		if (*exchange_field(exchange, box->name) &&
		    !text_equal(exchange_field(exchange, "send"), box->name))
			put_text(kept, box->phase_field,
				 exchange_field(exchange, box->phase_field));
		else
			json_object_del(kept, box->phase_field);
	}
	return kept;
}

struct response follow_click(struct exchange *exchange)
{
	struct game_page page = page_of(exchange);
	struct strings before = clicks_so_far(exchange), after = clicks_so_far(exchange);
	const char *click = exchange_field(exchange, "click");
	const char *undo = exchange_field(exchange, "undo");

	if (*click)
		PUSH(exchange->arena, after, click);
	else if (*undo && after.count)
		after.count = text_equal(undo, "all") ? 0 : after.count - 1;
	page.has_lost_clicks = after.count && !leads_somewhere(exchange, after);
	if (!page.has_lost_clicks)
		page.clicks = after;
	else if (leads_somewhere(exchange, before))
		page.clicks = before;
	page.draft = fields_to_keep(exchange);
	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

static const struct control *control_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(controls); i++)
		if (text_equal(name, controls[i].command))
			return &controls[i];
	return NULL;
}

static struct submission send_control(struct exchange *exchange, const struct control *control,
				      struct request *request)
{
	struct arena *arena = exchange->arena;

	request->text = control->command;
	if (control->field) {
		const char *word = text_trim(arena, exchange_field(exchange, control->field));

		request->text = text_format(arena, "%s %s", control->command, word);
		return send_form(exchange, request, unless_one_word(arena, word));
	}
	if (!control->is_for_phase || is_of_this_phase(exchange))
		return send_form(exchange, request, NULL);

	/* A stale `ready` would let a phase end that the player has not seen. */
	struct submission stale = send_form(exchange, request, MESSAGE(arena, "web.stale-control"));

	stale.answer.verdict = VERDICT_STALE;
	return stale;
}

/* The page is one form, so that sending one part keeps the others. The button names the part. */
static const char *text_of_part(const struct exchange *exchange, const char *part)
{
	struct arena *arena = exchange->arena;
	const char *talk = text_trim(arena, exchange_field(exchange, "talk"));

	if (text_equal(part, "menus"))
		return order_form_read(arena, exchange->form);
	if (text_equal(part, "draft") || text_equal(part, "typed"))
		return exchange_field(exchange, part);
	if (text_equal(part, "talk"))
		return *talk ? text_format(arena, "%s %s", exchange_field(exchange, "to"), talk)
			     : "";
	return NULL;
}

static const char *phase_of_part(const struct exchange *exchange, const char *part)
{
	for (size_t i = 0; i < COUNT_OF(boxes); i++)
		if (text_equal(part, boxes[i].name))
			return exchange_field(exchange, boxes[i].phase_field);
	return exchange_field(exchange, "phase");
}

struct response take_game_form(struct exchange *exchange)
{
	const char *part = exchange_field(exchange, "send");
	const char *phase = phase_of_part(exchange, part);
	const struct control *control = control_named(part);
	struct request request = request_of_member(exchange);

	request.text = text_of_part(exchange, part);
	if ((!request.text && !control) || !*exchange_field(exchange, "request_id") ||
	    !text_number(phase, 0, INT64_MAX, &request.phase_id))
		return respond_incomplete(exchange);

	struct submission submission = control ? send_control(exchange, control, &request)
					       : send_form(exchange, &request, NULL);
	enum verdict verdict = submission.answer.verdict;
	bool is_taken = verdict == VERDICT_ACCEPTED || verdict == VERDICT_ASKED;
	struct game_page page = page_of(exchange);
	json_t *kept = fields_to_keep(exchange);

	if (is_taken)
		json_object_del(kept, part);
	if (!(is_taken && text_equal(part, "draft")) &&
	    leads_somewhere(exchange, clicks_so_far(exchange)))
		page.clicks = clicks_so_far(exchange);
	page.answer = submission.answer.letter;
	page.verdict = verdict_name(verdict);
	page.is_repeat = submission.is_repeat;
	page.draft = kept;
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_html(verdict_status(verdict), game_page_html(exchange->arena, &page));
}
