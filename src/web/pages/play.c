/* Showing a member their game, and taking what they send from its page. */
#include <inttypes.h>

#include "table/core/pools.h"
#include "table/core/record.h"
#include "table/files/game_files.h"
#include "table/letters/letters.h"
#include "table/letters/proof_footer.h"
#include "table/play/commit.h"
#include "web/chat/post_log.h"
#include "web/documents/turn_cards.h"
#include "web/game_page/game_page.h"
#include "web/game_page/order_form.h"
#include "web/http/download.h"
#include "web/pages/form_submit.h"
#include "web/pages/handlers.h"
#include "web/pages/membership.h"
#include "web/pages/ranking_form.h"
#include "web/pages/talk.h"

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

/* Text stays with the phase and the readers that it was typed for, and cannot slip to others. */
static const struct box {
	const char *name, *written_for;
} boxes[] = {{"typed", "typed_phase"}, {"talk", "talk_phase"}, {"talk", "talk_readers"}};

static void add_game(const struct exchange *exchange, struct game_page *page)
{
	const struct table *table = exchange->table;
	const struct member *member = exchange->member;
	struct letter *letter = letter_for(table, member, LETTER_TURN);
	struct report report = {letter};

	letter->teaches = true;
	letter->shows_whole_past = text_equal(exchange_query(exchange, "show"), "all");
	letter_add_position(letter, table);
	page->documents = turn_cards_open(exchange);
	if (!page->documents)
		letter_add_sheet(letter, table);
	letter_add_signing_hint(letter, table, member);
	PUSH(table->arena, letter->paragraphs, table_roll_call(table));
	letter_add_notices(letter, table, member);
	report_add_news(&report, table, member, false);
	if (!letter->shows_whole_past)
		report_shorten(&report, table, member);
	page->letter = letter;
	page->frame = exchange->frame;
	page->part = part_word(member->role);
	page->private_news = report.is_private.items;
	page->news_is_cut = report.is_cut;
	page->reveals_all = table->state && table_reveals_all(table);
	page->seat = (struct own_seat){audience_has(table_awaited(table), member->seat) != 0,
				       member->ready,
				       member->holding,
				       member_is_absent(member),
				       clock_pool_notice(table, member),
				       audience_has(table->phase_info.waiting, member->seat),
				       audience_has(table->phase_info.out, member->seat),
				       table_has_part_of_sheet(table, member)};
}

static struct game_page page_of(const struct exchange *exchange)
{
	struct game_page page = {0};

	add_game(exchange, &page);
	return page;
}

/* The parts that the page's stamp has no need to load. */
static void add_texts(const struct exchange *exchange, struct game_page *page,
		      enum box_outcome sheet)
{
	struct chat *chat = chat_open(exchange, TABLE_CONVERSATION);

	post_log_put(chat, (struct log_choice){0});
	chat_put_box(chat, page->draft);
	page->chat = chat->values;
	page->ranking = ranking_form_values(
		exchange, page->draft && json_object_get(page->draft, FIRST_RANKING_FIELD));
	turn_cards_put(exchange, page->documents, sheet);
}

struct response show_game(struct exchange *exchange)
{
	struct game_page page = page_of(exchange);

	add_texts(exchange, &page, BOX_NOT_SENT);
	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

struct response show_game_stamp(struct exchange *exchange)
{
	struct game_page page = page_of(exchange);

	page.chat = chat_open(exchange, TABLE_CONVERSATION)->values;
	return respond_text(game_page_stamp(exchange->arena, &page));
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
	page.news_is_cut = report.is_cut;
	return respond_html(MHD_HTTP_OK, game_page_html(exchange->arena, &page));
}

struct response download_record(struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const char *lines;

	if (!table_reveals_all(table) || table_export(table, &lines))
		return respond_not_found(exchange);
	facts_set(
		exchange->arena, &exchange->headers, "Content-Disposition",
		text_format(exchange->arena, "attachment; filename=\"%s.jsonl\"", table->row.name));
	return respond_text(text_copy(exchange->arena, lines));
}

/* A link does not say for which of its reader's parts in the game the file is. */
struct response download_file(struct exchange *exchange)
{
	const char *id = exchange_query(exchange, "id");

	for (enum role role = ROLE_PLAYER; role <= ROLE_WATCHER; role++) {
		const struct member *part =
			table_part_of(exchange->table, exchange->person->id, role);
		const struct file_row *file =
			part ? table_file_for(exchange->table, part, id) : NULL;

		if (file)
			return respond_stored_file(exchange, file->ref);
	}
	return respond_not_found(exchange);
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

	return views->follow_clicks && table->row.stage == STAGE_RUNNING &&
	       exchange->member->seat && is_of_this_phase(exchange) && clicks.count <= MAX_CLICKS &&
	       views->follow_clicks(exchange->arena, table_view(table, exchange->member->seat),
				    clicks, &draft);
}

static struct strings clicks_so_far(const struct exchange *exchange)
{
	return text_words(exchange->arena, exchange_field(exchange, "clicks"));
}

static const char *part_sent(const struct exchange *exchange)
{
	return form_is_post(exchange) ? "talk" : exchange_field(exchange, "send");
}

/* All that was typed or chosen, but for another phase's choices. */
static json_t *fields_to_keep(const struct exchange *exchange)
{
	json_t *kept = json_in(exchange->arena, json_object());

	if (is_of_this_phase(exchange))
		json_object_update(kept, exchange->form);
	put_text(kept, "public_key", exchange_field(exchange, "public_key"));
	for (const struct box *box = boxes; box < boxes + COUNT_OF(boxes); box++) {
		put_text(kept, box->name, exchange_field(exchange, box->name));
		/* The answer to a box shows its writer where the text would now go. */
		if (*exchange_field(exchange, box->name) &&
		    !text_equal(part_sent(exchange), box->name))
			put_text(kept, box->written_for,
				 exchange_field(exchange, box->written_for));
		else
			json_object_del(kept, box->written_for);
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
	add_texts(exchange, &page, BOX_NOT_SENT);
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
	if (text_equal(part, "yes") || text_equal(part, "no"))
		return *exchange_field(exchange, "guess") ? part : NULL;
	if (text_equal(part, RANKING_BUTTON))
		return ranking_form_read(exchange);
	if (text_equal(part, "menus"))
		return order_form_read(exchange->arena, exchange->form,
				       exchange->table->game->views->amends_sheet);
	if (text_equal(part, "draft") || text_equal(part, "typed"))
		return exchange_field(exchange, part);
	return NULL;
}

/* Fails for a form that lacks what our page puts in it. */
static bool send_part(struct exchange *exchange, const char *part, struct game_page *page,
		      enum verdict *verdict)
{
	const char *phase =
		exchange_field(exchange, text_equal(part, "typed") ? "typed_phase" : "phase");
	const struct control *control = control_named(part);
	struct request request = request_of_member(exchange);

	/* A refused text would come back in this page's box, which is the table's. */
	if (form_is_post(exchange))
		return text_equal(exchange_field(exchange, "to"), TABLE_CONVERSATION) &&
		       send_post(exchange, page, verdict);
	request.text = text_of_part(exchange, part);
	if (*exchange_field(exchange, "guess"))
		request.guess = exchange_field(exchange, "guess");
	if (!*exchange_field(exchange, "request_id") ||
	    !(request.text || control ? text_number(phase, 0, INT64_MAX, &request.phase_id)
				      : turn_cards_read(exchange, part, &request)))
		return false;

	struct submission submission = control ? send_control(exchange, control, &request)
					       : send_form(exchange, &request, NULL);

	*verdict = submission.answer.verdict;
	page->answers_button = !text_equal(part, "typed");
	page_take_answer(page, &submission);
	return true;
}

struct response take_game_form(struct exchange *exchange)
{
	const char *part = part_sent(exchange);
	struct game_page page = {0};
	enum verdict verdict;

	if (!send_part(exchange, part, &page, &verdict))
		return respond_incomplete(exchange);

	bool is_taken = verdict == VERDICT_ACCEPTED || verdict == VERDICT_ASKED;
	json_t *kept = fields_to_keep(exchange);

	if (is_taken)
		json_object_del(kept, part);
	if (is_taken && !page.answers_post)
		json_object_del(kept, FIRST_RANKING_FIELD);
	if (is_taken && text_equal(part, "menus"))
		order_form_clear(exchange->arena, kept);
	if (is_taken && !page.is_repeat && !page.answers_post)
		put_text(kept, "last_request_id", exchange_field(exchange, "request_id"));
	if (!(is_taken && text_equal(part, "draft")) &&
	    leads_somewhere(exchange, clicks_so_far(exchange)))
		page.clicks = clicks_so_far(exchange);
	page.draft = kept;
	add_game(exchange, &page);
	add_texts(exchange, &page,
		  !text_equal(part, SHEET_BUTTON) ? BOX_NOT_SENT
		  : is_taken                      ? BOX_TAKEN
						  : BOX_REFUSED);
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_html(verdict_status(verdict), game_page_html(exchange->arena, &page));
}
