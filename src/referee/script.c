#include "referee/script.h"

#include <string.h>

#include "games/kit/orders.h"
#include "i18n/format.h"
#include "referee/showing.h"

#define QUOTED_LENGTH 60

/* One line being answered. What must outlive it goes into the match's arena. */
struct request {
	struct arena *arena;
	struct referee *referee;
	struct match *match;
	const char *text; /* what follows the first word */
	struct strings words;
	const char *form;
};

static const struct answer ok = {VERDICT_OK};

static struct answer verdict(const struct request *request, enum verdict kind,
			     const struct message *reason)
{
	return (struct answer){kind, message_words(request->arena, reason, NULL)};
}

#define REFUSED(request, ...)                                                                      \
	verdict(request, VERDICT_REFUSED, MESSAGE((request)->arena, __VA_ARGS__))
#define FAILED(request, ...)                                                                       \
	verdict(request, VERDICT_FAILED, MESSAGE((request)->arena, __VA_ARGS__))

static struct answer script_failed(const struct request *request, const struct message *failure)
{
	return FAILED(request, "referee.failure", ARG_MESSAGE("failure", failure));
}

static struct argument quoted(const struct request *request, const char *name, const char *text)
{
	return ARG_TEXT(name, text_shorten(request->arena, text, QUOTED_LENGTH));
}

static struct answer malformed(const struct request *request)
{
	return FAILED(request, "referee.form", ARG_TEXT("form", request->form));
}

static const struct game_rules *rules_of(const struct request *request)
{
	return request->match->match_setup.game->rules;
}

/* Splits "WORD: REST". Returns the word, or NULL and leaves the text if it has no such opening. */
static const char *take_label(struct arena *arena, const char **text)
{
	size_t length = strcspn(*text, ": \t=");
	const char *label = *text, *colon = label + length + strspn(label + length, " \t");

	if (!length || *colon != ':')
		return NULL;
	*text = text_trim(arena, colon + 1);
	return text_slice(arena, label, length);
}

static struct answer start_game(const struct request *request)
{
	struct match_setup match_setup;

	if (!request->words.count)
		return malformed(request);
	referee_close(request->referee);

	struct arena *arena = request->match->arena = arena_new();
	const struct message *wrong = match_setup_read(
		arena, request->referee->folder, text_words(arena, request->text), &match_setup);

	if (!wrong && !match_setup.setup.seats)
		wrong = MESSAGE(arena, "referee.no-players");
	if (wrong || (wrong = game_check_setup(arena, match_setup.game, &match_setup.setup)))
		return verdict(request, VERDICT_REFUSED, wrong);
	*request->match = match_start(arena, &match_setup, &request->referee->news);
	if (!(wrong = match_take_failure(arena)))
		return ok;
	request->match->state = NULL;
	return script_failed(request, wrong);
}

static struct facts *position_to_edit(const struct request *request)
{
	struct referee *referee = request->referee;

	if (!referee->editing)
		referee->edited =
			rules_of(request)->write(request->match->arena, request->match->state);
	referee->editing = true;
	return &referee->edited;
}

static struct answer set_fact(const struct request *request)
{
	struct fact fact;

	if (!fact_read(request->match->arena, request->text, &fact))
		return malformed(request);
	facts_set(request->match->arena, position_to_edit(request), fact.key, fact.value);
	return ok;
}

static struct answer unset_facts(const struct request *request)
{
	if (!request->words.count || strchr(request->text, '='))
		return malformed(request);
	facts_unset(position_to_edit(request), strings_join(request->arena, request->words, " "));
	return ok;
}

/* Makes the facts the position, unless the game finds fault with them. */
static struct answer take_position(const struct request *request, const struct facts *facts)
{
	struct match *match = request->match;
	const struct message *wrong = NULL;
	struct game_state *state =
		rules_of(request)->read(match->arena, &match->match_setup.setup, facts, &wrong);

	if (!state)
		return REFUSED(request, "referee.bad-position", ARG_MESSAGE("reason", wrong));
	match->state = state;
	return ok;
}

static struct answer send_orders(const struct request *request, viewer_t sender,
				 struct strings orders)
{
	struct events events = {0}, *news = &request->referee->news;
	struct refusal refusal;
	enum outcome outcome = match_apply(request->match, sender, orders, &events, &refusal);

	if (outcome == ORDERS_REFUSED)
		return refusal.order >= orders.count
			       ? verdict(request, VERDICT_REFUSED, refusal.reason)
			       : REFUSED(request, "referee.order",
					 quoted(request, "order", orders.items[refusal.order]),
					 ARG_MESSAGE("reason", refusal.reason));
	if (outcome == ORDERS_ENDED_PHASE)
		*news = (struct events){0};
	FOR_EACH (event, events)
		PUSH(request->match->arena, *news, *event);
	return ok;
}

static struct answer send_message(const struct request *request)
{
	struct match *match = request->match;
	const char *text = request->text, *label = take_label(request->arena, &text);
	int seats = match->match_setup.setup.seats;
	int64_t seat = VIEWER_GM;
	bool is_masters =
		text_equal(label, "gm") && (game_takes_masters_orders(match->match_setup.game) ||
					    match->match_setup.game->views->is_adjudicated);

	if (!is_masters && (!label || label[strspn(label, "0123456789")]))
		return malformed(request);
	if (!is_masters && !text_number(label, 1, seats, &seat))
		return REFUSED(request, "referee.no-seat", quoted(request, "word", label),
			       ARG_NUMBER("seats", seats));

	struct strings orders = orders_read(match->arena, match->match_setup.game->views, text);

	return orders.count ? send_orders(request, (viewer_t)seat, orders)
			    : REFUSED(request, "referee.no-orders");
}

static struct answer let_bot_send(const struct request *request)
{
	const struct match *match = request->match;
	int seats = match->match_setup.setup.seats;
	int64_t seat;

	if (request->words.count != 1)
		return malformed(request);
	if (!text_number(request->text, 1, seats, &seat))
		return REFUSED(request, "referee.no-seat", quoted(request, "word", request->text),
			       ARG_NUMBER("seats", seats));
	if (match->match_setup.game->views->is_adjudicated ||
	    !audience_has(match_phase_info(match).awaited, (seat_t)seat))
		return REFUSED(request, "referee.no-bot-orders", ARG_SEAT("seat", seat));

	struct strings orders = match_bot_orders(match, (seat_t)seat, 0);
	const struct message *failure = match_take_failure(request->arena);

	if (failure)
		return script_failed(request, failure);

	struct answer answer = send_orders(request, (viewer_t)seat, orders);

	answer.output = orders;
	return answer;
}

/* Whatever comes of it, the position afterwards is the one before. */
static struct answer expect_refusal(const struct request *request)
{
	struct arena *arena = request->arena;
	struct match *match = request->match;
	struct facts before = rules_of(request)->write(match->arena, match->state);
	struct chance chance = match->chance;
	struct answer answer = send_message(request);
	struct facts after = rules_of(request)->write(arena, match->state);

	if (answer.verdict == VERDICT_FAILED)
		return answer;
	if (answer.verdict == VERDICT_REFUSED &&
	    text_equal(facts_write(arena, &before), facts_write(arena, &after)))
		return ok;
	take_position(request, &before);
	match->chance = chance;
	return FAILED(request,
		      answer.verdict == VERDICT_OK ? "referee.accepted" : "referee.changed");
}

static struct answer pass_deadline(const struct request *request)
{
	if (request->words.count)
		return malformed(request);
	if (match_is_over(request->match))
		return REFUSED(request, "referee.over");
	if (match_phase_info(request->match).timing == UNTIMED)
		return REFUSED(request, "referee.untimed");

	struct events events = {0};
	const struct message *failure = match_resolve(request->match, &events);

	if (failure)
		return script_failed(request, failure);
	request->referee->news = events;
	return ok;
}

static struct answer look(const struct request *request, const char *who, struct facts *seen)
{
	const struct match *match = request->match;
	viewer_t viewer;

	if (!viewer_read(who, match->match_setup.setup.seats, &viewer))
		return FAILED(request, "referee.no-viewer", quoted(request, "word", who),
			      ARG_NUMBER("seats", match->match_setup.setup.seats));
	*seen = match->match_setup.game->views->facts(
		request->arena, rules_of(request)->view(request->arena, match->state, viewer));
	return ok;
}

static struct answer print_facts(const struct request *request)
{
	struct facts seen = {0};
	struct answer answer = request->words.count == 1 ? look(request, request->text, &seen)
							 : malformed(request);

	FOR_EACH (fact, seen)
		PUSH(request->arena, answer.output,
		     text_format(request->arena, "%s = %s", fact->key, fact->value));
	return answer;
}

static struct answer show_draft(const struct request *request, viewer_t viewer)
{
	struct arena *arena = request->arena;
	const struct game_views *views = request->match->match_setup.game->views;
	struct answer answer = ok;
	struct draft draft;

	if (!views->follow_clicks ||
	    !views->follow_clicks(arena,
				  rules_of(request)->view(arena, request->match->state, viewer),
				  strings_from(request->words, 1), &draft))
		return REFUSED(request, "referee.no-clicks");
	FOR_EACH (order, draft.orders)
		PUSH(arena, answer.output, *order);
	PUSH(arena, answer.output, message_words(arena, draft.prompt, NULL));
	FOR_EACH (click, draft.next)
		PUSH(arena, answer.output,
		     text_format(arena, "%s: %s", click->name,
				 message_words(arena, click->label, NULL)));
	return answer;
}

static struct answer show(const struct request *request)
{
	const struct match *match = request->match;
	int seats = match->match_setup.setup.seats;
	struct answer answer = ok;
	viewer_t viewer;

	if (!request->words.count)
		return malformed(request);
	if (!viewer_read(request->words.items[0], seats, &viewer))
		return FAILED(request, "referee.no-viewer",
			      quoted(request, "word", request->words.items[0]),
			      ARG_NUMBER("seats", seats));
	if (request->words.count > 1)
		return show_draft(request, viewer);
	answer.output = shown_lines(request->arena, match, viewer, request->referee->news);
	return answer;
}

static struct answer print_moves(const struct request *request)
{
	const struct match *match = request->match;
	const struct game_views *views = match->match_setup.game->views;
	int seats = match->match_setup.setup.seats;
	struct answer answer = ok;
	int64_t seat;

	if (request->words.count != 1)
		return malformed(request);
	if (!views->in_turns)
		return REFUSED(request, "referee.simultaneous");
	if (!text_number(request->text, 1, seats, &seat))
		return REFUSED(request, "referee.no-seat", quoted(request, "word", request->text),
			       ARG_NUMBER("seats", seats));
	answer.output =
		views->moves(request->arena,
			     rules_of(request)->view(request->arena, match->state, (seat_t)seat));
	return answer;
}

static struct answer expect_none(const struct request *request, const struct facts *seen,
				 struct argument viewer, struct strings words)
{
	if (words.count < 2 || !text_equal(words.items[0], "no"))
		return malformed(request);

	const char *opening = strings_join(request->arena, strings_from(words, 1), " ");
	const struct fact *found = facts_find_starting(seen, opening);

	if (!found)
		return ok;
	return FAILED(request, "referee.unexpected", viewer, ARG_TEXT("words", opening),
		      ARG_TEXT("key", found->key), ARG_TEXT("seen", found->value));
}

static struct answer expect(const struct request *request)
{
	const char *text = request->text, *label = take_label(request->arena, &text);
	struct argument viewer = ARG_TEXT("viewer", label ? label : "gm");
	struct facts seen = {0};
	struct answer looked = look(request, viewer.text, &seen);
	struct fact fact;

	if (looked.verdict != VERDICT_OK)
		return looked;
	if (!strchr(text, '='))
		return expect_none(request, &seen, viewer, text_words(request->arena, text));
	if (!fact_read(request->arena, text, &fact))
		return malformed(request);

	const char *value = facts_get(&seen, fact.key);

	if (text_equal(value, fact.value))
		return ok;
	return FAILED(request, value ? "referee.expected" : "referee.expected-unseen", viewer,
		      ARG_TEXT("key", fact.key), ARG_TEXT("value", fact.value),
		      ARG_TEXT("seen", value));
}

static const struct command {
	const char *word, *form;
	struct answer (*run)(const struct request *request);
	bool edits;
} commands[] = {
	{"game", "game ID players=N [seed=N] [OPTION=VALUE...]", start_game},
	{"set", "set KEY = VALUE", set_fact, true},
	{"unset", "unset WORDS", unset_facts, true},
	{"deadline", "deadline", pass_deadline},
	{"facts", "facts VIEWER", print_facts},
	{"show", "show VIEWER [CLICK...]", show},
	{"bot", "bot N", let_bot_send},
	{"moves", "moves N", print_moves},
	{"expect", "expect [VIEWER:] KEY = VALUE, or expect [VIEWER:] no WORDS", expect},
	{"refuse", "refuse N: ORDER[; ORDER...]", expect_refusal},
	{"", "N: ORDER[; ORDER...]", send_message},
};

static const struct command *find_command(const char *word)
{
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		if (text_equal(commands[i].word, word))
			return &commands[i];
	return NULL;
}

struct answer referee_answer(struct arena *arena, struct referee *referee, const char *line)
{
	line = text_trim(arena, text_slice(arena, line, strcspn(line, "#")));
	if (!*line)
		return (struct answer){VERDICT_NONE};

	bool is_message = (*line >= '0' && *line <= '9') || text_starts(line, "gm:");
	size_t length = is_message ? 0 : strcspn(line, " \t");
	const char *word = text_slice(arena, line, length), *text = text_trim(arena, line + length);
	const struct command *command = find_command(word);
	struct request request = {arena, referee, &referee->match, text, text_words(arena, text)};
	struct answer position = ok;

	if (referee->editing && !(command && command->edits)) {
		referee->editing = false;
		position = take_position(&request, &referee->edited);
	}
	/* A new game starts even so, or the rest of the script would run against the old one. */
	if (position.verdict != VERDICT_OK && !(command && command->run == start_game))
		return position;
	if (!command)
		return FAILED(&request, "referee.unknown-line", quoted(&request, "word", word));
	if (!referee->match.state && command->run != start_game)
		return FAILED(&request, "referee.no-game");
	request.form = command->form;

	struct answer answer = command->run(&request);
	const struct message *failure = match_take_failure(arena);

	if (failure)
		return script_failed(&request, failure);
	return position.verdict == VERDICT_OK ? answer : position;
}

void referee_close(struct referee *referee)
{
	arena_free(referee->match.arena);
	*referee = (struct referee){.folder = referee->folder};
}
