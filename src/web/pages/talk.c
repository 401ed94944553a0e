/* A conversation's own page. */
#include "web/pages/talk.h"

#include "table/play/commit.h"
#include "web/chat/post_log.h"
#include "web/chat/talk_forms.h"
#include "web/pages/form_submit.h"
#include "web/pages/handlers.h"

/* The button that posts what looks like a secret order. */
#define AS_TEXT "talk-as-text"

bool form_is_post(const struct exchange *exchange)
{
	const char *button = exchange_field(exchange, "send");

	return text_equal(button, "talk") || text_equal(button, AS_TEXT);
}

static void drop_echo(struct arena *arena, struct letter *answer)
{
	struct messages kept = {0};

	FOR_EACH (paragraph, answer->paragraphs)
		if (!text_equal((*paragraph)->id, "answer.posted"))
			PUSH(arena, kept, *paragraph);
	answer->paragraphs = kept;
}

bool send_post(struct exchange *exchange, struct game_page *page, enum verdict *verdict)
{
	struct request request = request_of_member(exchange);
	struct readers expected;

	request.text = exchange_field(exchange, "talk");
	request.conversation = exchange_field(exchange, "to");
	request.attachments = upload_files(exchange->upload, "talk_files");
	request.expected = &expected;
	request.is_plain = request.shows_question = true;
	request.is_confirmed = text_equal(exchange_field(exchange, "send"), AS_TEXT);
	if (!*exchange_field(exchange, "request_id") || !*request.conversation ||
	    !readers_read(exchange->arena, exchange_field(exchange, "talk_readers"), &expected) ||
	    !text_number(exchange_field(exchange, "talk_phase"), 0, INT64_MAX, &request.phase_id))
		return false;

	struct submission submission = send_form(exchange, &request, NULL);

	*verdict = submission.answer.verdict;
	page->answers_post = true;
	page->offers_as_text = submission.answer.needs_confirming;

	/* A note from the lobby has no seat to be filed under, so only the answer shows it. */
	bool is_in_log =
		audience_meets(expected.audience, table_hearing(exchange->table, exchange->member));

	if (is_in_log)
		drop_echo(exchange->arena, submission.answer.letter);
	if (!is_in_log || !submission.answer.is_silent)
		page_take_answer(page, &submission);
	return true;
}

/* Those whom the form for a new exchange has ticked, with the member; or NULL. */
static const char *new_private_name(const struct exchange *exchange)
{
	audience_t seats = {0};

	FOR_EACH_SEAT (seat, exchange->table->row.seats)
		if (exchange_query(exchange, text_format(exchange->arena, "with%d", seat)))
			audience_add(&seats, seat);
	if (!audience_is_empty(seats) && exchange_query(exchange, "unsigned"))
		return conversation_unsigned_name(exchange->arena, seats, true);
	return !audience_is_empty(seats)
		       ? conversation_private_name(exchange->arena,
						   audience_with(seats, exchange->member->seat))
		       : NULL;
}

static struct chat *chat_asked_for(const struct exchange *exchange)
{
	const char *name = exchange_query(exchange, "in");

	if (!name)
		name = new_private_name(exchange);
	return chat_open(exchange,
			 name ? name : conversation_open_name(exchange->table, exchange->member));
}

static void put_partners(const struct exchange *exchange, json_t *values)
{
	const struct table *table = exchange->table;
	audience_t partners =
		audience_minus(audience_up_to(table->row.seats),
			       audience_with(seats_left(table), exchange->member->seat));

	put_flag(values, "may_begin",
		 exchange->member->role != ROLE_WATCHER && !audience_is_empty(partners) &&
			 (exchange->member->role == ROLE_MASTER ||
			  table_press(table) >= PRESS_PRIVATE));
	put_flag(values, "may_be_unsigned",
		 exchange->member->seat && table_press(table) == PRESS_UNSIGNED);
	FOR_EACH_SEAT_IN (seat, partners) {
		json_t *partner = put_item(values, "partners");

		put_count(partner, "seat", seat);
		put_text(partner, "notes", conversation_notes_name(exchange->arena, seat));
		put_text(partner, "nick",
			 player_label(table, table_seat(table, seat), exchange->member));
	}
}

/* Returns NULL if the query names a speaker whom the game does not have. */
static json_t *talk_values(const struct exchange *exchange, struct chat *chat, const json_t *draft)
{
	struct log_choice choice = {exchange_query(exchange, "from")};
	json_t *values = page_values(exchange->arena, NULL);

	if (!text_number(exchange_query(exchange, "through"), 1, INT32_MAX, &choice.through))
		choice.through = 0;
	if (choice.from && !post_log_has_speaker(chat, choice.from))
		return NULL;
	post_log_put(chat, choice);
	chat_put_box(chat, draft);
	put_partners(exchange, values);
	json_object_set(values, "chat", chat->values);
	/* A tab's title shows at a glance, and a channel's name is a secret. */
	put_words(exchange->arena, values, "page_title",
		  MESSAGE(exchange->arena, "web.chat.page-title",
			  ARG_TEXT("name", exchange->table->row.name)));
	put_flag(values, "is_dashboard", exchange->member->role == ROLE_MASTER);
	return values;
}

struct response show_talk(struct exchange *exchange)
{
	struct chat *chat = chat_asked_for(exchange);
	json_t *values = chat ? talk_values(exchange, chat, NULL) : NULL;

	return values ? respond_page(exchange, MHD_HTTP_OK, "web/chat/page.html", values)
		      : respond_not_found(exchange);
}

struct response show_talk_stamp(struct exchange *exchange)
{
	const struct chat *chat = chat_asked_for(exchange);

	return chat ? respond_text(json_text_at(chat->values, "stamp"))
		    : respond_not_found(exchange);
}

static bool mark_read(const struct exchange *exchange)
{
	const struct chat *chat = chat_open(exchange, exchange_field(exchange, "to"));
	int64_t place;

	if (!chat || !text_number(exchange_field(exchange, "read"), 1, INT32_MAX, &place))
		return false;
	chat_mark_read(chat, place);
	return true;
}

/* The Yes or No to a vote that a post seemed to hold. */
static bool answer_guess(struct exchange *exchange, struct game_page *page, enum verdict *verdict)
{
	struct request request = request_of_member(exchange);

	request.text = exchange_field(exchange, "send");
	request.guess = exchange_field(exchange, "guess");
	request.phase_id = CURRENT_PHASE;
	if (!*request.guess || !(text_equal(request.text, "yes") || text_equal(request.text, "no")))
		return false;

	struct submission submission = send_form(exchange, &request, NULL);

	*verdict = submission.answer.verdict;
	page->answers_post = true;
	page_take_answer(page, &submission);
	return true;
}

static struct response take_command_form(struct exchange *exchange, const struct talk_form *form)
{
	struct request request = request_of_member(exchange);
	struct game_page page = {.answers_post = true};

	request.text = form->command;
	request.phase_id = CURRENT_PHASE;
	if (!*exchange_field(exchange, "request_id"))
		return respond_incomplete(exchange);

	struct submission submission = send_form(exchange, &request, form->objection);
	enum verdict verdict = submission.answer.verdict;
	struct chat *chat =
		chat_open(exchange, verdict == VERDICT_ACCEPTED ? form->conversation
								: exchange_field(exchange, "to"));

	if (!chat)
		chat = chat_open(exchange, TABLE_CONVERSATION);

	json_t *values = talk_values(exchange, chat, NULL);

	if (!values)
		return respond_not_found(exchange);
	if (verdict != VERDICT_ACCEPTED)
		json_object_set(values, "refused", exchange->form);
	page_take_answer(&page, &submission);
	if (!game_page_put_answer(exchange->arena, values, &page))
		return respond_broken();
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, verdict_status(verdict), "web/chat/page.html", values);
}

struct response take_talk_form(struct exchange *exchange)
{
	struct talk_form form;

	if (talk_form_read(exchange, &form))
		return take_command_form(exchange, &form);

	struct game_page page = {0};
	enum verdict verdict = VERDICT_ACCEPTED;
	json_t *draft = json_in(exchange->arena, json_object());
	bool is_post = form_is_post(exchange);

	if (!(is_post                             ? send_post(exchange, &page, &verdict)
	      : *exchange_field(exchange, "read") ? mark_read(exchange)
						  : answer_guess(exchange, &page, &verdict)))
		return respond_incomplete(exchange);
	/* A refusal shows its writer who would now read the text, so it may then go to them. */
	if (!is_post && *exchange_field(exchange, "talk"))
		draft = exchange->form;
	else if (verdict != VERDICT_ACCEPTED && verdict != VERDICT_ASKED)
		put_text(draft, "talk", exchange_field(exchange, "talk"));

	struct chat *chat = chat_open(exchange, exchange_field(exchange, "to"));
	json_t *values = chat ? talk_values(exchange, chat, draft) : NULL;

	if (!values)
		return respond_not_found(exchange);
	if (page.answer && !game_page_put_answer(exchange->arena, values, &page))
		return respond_broken();
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, verdict_status(verdict), "web/chat/page.html", values);
}
