/* A view as facts, and back. */
#include "games/mafia/model/facts.h"

#include <string.h>

#include "games/mafia/view.h"

#define FACT_ROOT struct mf_view
#define MAX_ROUND 1000
#define MAX_AMOUNT (MAX_SEATS * MAX_WEIGHT)

#define AS_COUNT AS_NUMBER(0, INT32_MAX)
#define AS_NAMES AS_OWN(read_names, write_names)
#define AS_CHOICES(allowed) AS_OWN(read_choices, write_choices, .among = (allowed))
#define AS_AMOUNTS(keys) AS_OWN(mf_read_pairs, mf_write_pairs, .among = (keys), .max = MAX_AMOUNT)
#define AS_WORDS(list) AS_OWN(read_words, write_words, .words = (list))
#define AS_PHRASE(list) AS_OWN(read_phrase, write_phrase, .words = (list))
#define AS_GOAL AS_WORD(mf_goals, 0, RIVAL_VOTED_OUT)
#define POLL ((struct poll *)cursor->item)
#define LIST (*(struct strings *)cursor->field)

/* Whoever sees all has the state's own facts in place of a view's part of them. */
FACT_TEST(sees_part, !ROOT->facts.count);
/* Only a set-up with roles has an order for their abilities. */
FACT_TEST(has_own_role, viewer_is_seat(ROOT->viewer) && ROOT->order.count);
FACT_SET(voters, POLL->voters);
FACT_SET(choices, POLL->choices);
FACT_SET(candidates, POLL->answers.count ? mf_first((int)POLL->answers.count)
					 : mf_first(cursor->seats) | ONLY(NOBODY));
FACT_WRITER(write_names, strings_join(cursor->arena, LIST, ", "));
FACT_WRITER(write_choices, mf_set_text(cursor->arena, *(set_t *)cursor->field));
FACT_WRITER(write_review, ROOT->in_review ? "open" : NULL);

static bool read_names(struct fact_cursor *cursor)
{
	LIST = mf_list(cursor->arena, fact_take_rest(&cursor->value), ',');
	return true;
}

/* One of a list in which a phrase may be the start of another. */
static bool read_phrase(struct fact_cursor *cursor)
{
	int index = mf_word_index(cursor->notation->words, fact_take_rest(&cursor->value));

	fact_set_number(cursor, index < 0 ? 0 : index);
	return index >= 0;
}

FACT_WRITER(write_phrase, ((const char *const *)cursor->notation->words)[fact_number(cursor)]);

/* A set of a list's words, with commas between. */
static bool read_words(struct fact_cursor *cursor)
{
	struct strings words = mf_list(cursor->arena, fact_take_rest(&cursor->value), ',');

	FOR_EACH (word, words) {
		int index = mf_word_index(cursor->notation->words, *word);

		if (index < 0)
			return false;
		*(set_t *)cursor->field |= ONLY(index);
	}
	return true;
}

static void write_words(const struct fact_cursor *cursor)
{
	const char *const *list = cursor->notation->words;
	struct strings words = {0};

	FOR_EACH_IN (index, *(set_t *)cursor->field)
		PUSH(cursor->arena, words, list[index]);
	fact_put(cursor, strings_join(cursor->arena, words, ", "));
}

bool mf_read_answers(struct fact_cursor *cursor)
{
	struct strings answers = mf_list(cursor->arena, fact_take_rest(&cursor->value), '|');

	if (answers.count > MAX_ANSWERS)
		return false;
	LIST = answers;
	return true;
}

void mf_write_answers(const struct fact_cursor *cursor)
{
	fact_put(cursor, strings_join(cursor->arena, LIST, " | "));
}

/* Returns 0 for a word that names none of the allowed. */
static int member_of(const char *word, set_t allowed)
{
	int64_t member = NOBODY;

	if (!text_equal(word, "nobody") && !text_number(word, 1, MAX_SEATS, &member))
		return 0;
	return HAS(allowed, member) ? (int)member : 0;
}

static bool read_choices(struct fact_cursor *cursor)
{
	set_t set = 0, allowed = cursor->notation->among(cursor);

	if (fact_take_word(&cursor->value, "none"))
		return true;
	while (*cursor->value)
		set |= ONLY(member_of(fact_take_any_word(cursor->arena, &cursor->value), allowed));
	*(set_t *)cursor->field = set & ~ONLY(0);
	return !HAS(set, 0);
}

bool mf_read_pairs(struct fact_cursor *cursor)
{
	while (*cursor->value) {
		struct strings pair = text_split(
			cursor->arena, fact_take_any_word(cursor->arena, &cursor->value), ':');
		int key = member_of(pair.items[0], cursor->notation->among(cursor));
		int64_t number = pair.count == 2 ? member_of(pair.items[1], FULL_SET) : 0;

		if (!key || pair.count != 2 ||
		    (cursor->notation->max == NOBODY
			     ? !number
			     : !text_number(pair.items[1], 1, MAX_AMOUNT, &number)))
			return false;
		((int *)cursor->field)[key] = (int)number;
	}
	return true;
}

void mf_write_pairs(const struct fact_cursor *cursor)
{
	const int *numbers = cursor->field;

	for (int key = 1; key <= NOBODY; key++) {
		if (!numbers[key])
			continue;
		fact_put(cursor, mf_set_text(cursor->arena, ONLY(key)));
		if (numbers[key] == NOBODY && cursor->notation->max == NOBODY)
			buffer_add(cursor->text, ":nobody");
		else
			buffer_format(cursor->text, ":%d", numbers[key]);
	}
}

static bool read_pair(struct fact_cursor *cursor)
{
	struct seat_pair *pair = cursor->field;

	return fact_take(cursor, &cursor->value, AS_PLAYER, &pair->first) &&
	       (!*cursor->value || fact_take(cursor, &cursor->value, AS_PLAYER, &pair->second));
}

static void write_pair(const struct fact_cursor *cursor)
{
	const struct seat_pair *pair = cursor->field;

	if (pair->first)
		fact_put_number(cursor, pair->first);
	if (pair->second)
		fact_put_number(cursor, pair->second);
}

static bool votes_are_choices(const struct fact_cursor *cursor)
{
	FOR_EACH_IN (seat, POLL->voters)
		if (POLL->votes[seat] && !HAS(POLL->choices, POLL->votes[seat]))
			return false;
	return true;
}

static bool read_review(struct fact_cursor *cursor)
{
	ROOT->in_review = text_equal(cursor->value, "open");
	ROOT->review_asked = text_equal(cursor->value, "asked");
	return fact_skip(cursor);
}

/* "finding FINDER SEAT". A view keeps only its viewer's, and writes each with the seat found. */
static bool read_finding(struct fact_cursor *cursor)
{
	seat_t found;

	if (fact_take(cursor, &cursor->key, AS_PLAYER, &found) && cursor->blanks[0] == ROOT->viewer)
		ROOT->findings[found] = cursor->value;
	return fact_skip(cursor);
}

static void write_finding(const struct fact_cursor *cursor)
{
	fact_put(cursor, ROOT->findings[cursor->blanks[0]]);
	if (cursor->text->length)
		fact_end(cursor, text_format(cursor->arena, "finding %d %d", ROOT->viewer,
					     cursor->blanks[0]));
}

/* clang-format off */
#define POLL_ROWS(word) { \
	{word " N name", IN(struct poll, name), AS_TEXT}, \
	{word " N question", IN(struct poll, question), AS_TEXT}, \
	{word " N phase", IN(struct poll, phase), AS_TEXT}, \
	{word " N round", IN(struct poll, round), AS_NUMBER(0, MAX_ROUND)}, \
	{word " N answers", IN(struct poll, answers), AS_ANSWERS}, \
	{word " N voters", IN(struct poll, voters), AS_PLAYERS}, \
	{word " N choices", IN(struct poll, choices), AS_CHOICES(candidates)}, \
	{word " N private", IN(struct poll, is_private), AS_FLAG}, \
	{word " N secret", IN(struct poll, secret), AS_FLAG}, \
	{word " N majority", IN(struct poll, needs_majority), AS_FLAG}, \
	{word " N ends phase", IN(struct poll, ends_phase), AS_FLAG}, \
	{word " N tie", IN(struct poll, tie), AS_WORD(mf_ties, 0, TIE_MODERATOR)}, \
	{word " N result", IN(struct poll, result), AS_WORD(mf_results, 0, ENDS_GAME)}, \
	{word " N decisive", IN(struct poll, decisive), AS_CHOICES(choices)}, \
	{word " N weights", IN(struct poll, weights), AS_AMOUNTS(voters)}, \
	{word " N votes", IN(struct poll, votes), AS_VOTES(voters), .check = votes_are_choices}, \
	{word " N totals", IN(struct poll, totals), AS_AMOUNTS(choices)}, \
	{word " N chosen", IN(struct poll, chosen), AS_CHOICES(choices)}, \
	{0}}
/* clang-format on */

const struct fact_row mf_count_rows[] = POLL_ROWS("count");
static const struct fact_row ballot_rows[] = POLL_ROWS("ballot");
static const struct fact_row pending_rows[] = POLL_ROWS("pending");

static const struct fact_row seat_rows[] = {
	{"role SEAT", AT_EACH(roles, ), AS_TEXT},
	{"shown SEAT", AT_EACH(shown, ), AS_EXPOSURE},
	{"finding SEAT SEAT", BY_FUNCTIONS(read_finding, write_finding)},
	{"result SEAT", AT_EACH(results, ), AS_TEXT},
	{"mark SEAT", AT_EACH(marks, ), AS_PLAYER},
	{0},
};

static const struct fact_row position_rows[] = {
	{"phase", AT(phase), AS_TEXT},
	{"round", AT(round), AS_COUNT},
	{"winners", AT(winners), AS_PLAYERS},
	{"winning team", AT(winning_team), AS_TEXT},
	{"dead", AT(dead), AS_PLAYERS, ALWAYS},
	{"stage", AT(stage), AS_STAGE},
	{"choosers", AT(choosers), AS_PLAYERS},
	{"voted out", AT(voted_out), AS_PLAYERS},
	{"silenced", AT(silenced), AS_PLAYERS},
	{"review", BY_FUNCTIONS(read_review, write_review)},
	{.each = AS_PLAYER, .rows = seat_rows},
	{"earlier secret ballot", AT(had_secret_ballot), AS_FLAG},
	EACH_ITEM(counted, mf_count_rows),
	EACH_ITEM(report, mf_report_rows),
	{0},
};

static const struct fact_row cast_rows[] = {
	{"cast N role", IN(struct cast_entry, role), AS_TEXT},
	{"cast N team", IN(struct cast_entry, team), AS_TEXT},
	{"cast N count", IN(struct cast_entry, count), AS_NUMBER(0, MAX_SEATS)},
	{"cast N variant", IN(struct cast_entry, variant), AS_TEXT},
	{0},
};

static const struct fact_row action_rows[] = {
	{"action N name", IN(struct mf_action, name), AS_TEXT},
	{"action N seat", IN(struct mf_action, seat), AS_SEAT()},
	{"action N target", IN(struct mf_action, target), AS_SEAT()},
	{"action N second", IN(struct mf_action, second), AS_SEAT()},
	{"action N text", IN(struct mf_action, text), AS_TEXT},
	{0},
};

static const struct fact_row channel_rows[] = {
	{"channel N name", IN(struct mf_channel, name), AS_TEXT},
	{"channel N members", IN(struct mf_channel, members), AS_PLAYERS},
	{"channel N closed", IN(struct mf_channel, is_closed), AS_FLAG},
	{0},
};

static const struct fact_row ability_rows[] = {
	{"ability N name", IN(struct power, ability.name), AS_TEXT},
	{"ability N text", IN(struct power, ability.text), AS_TEXT},
	{"ability N does", IN(struct power, ability.effects), AS_WORDS(mf_effects)},
	{"ability N phases", IN(struct power, phases), AS_NAMES},
	{"ability N uses", IN(struct power, ability.modifiers.uses), AS_COUNT},
	{"ability N spent", IN(struct power, spent), AS_COUNT},
	{"ability N ready", IN(struct power, is_ready), AS_FLAG},
	{"ability N targets", IN(struct power, targets), AS_PLAYERS},
	{"ability N when", IN(struct power, ability.moment), AS_WORD(mf_moments, 0, PASSIVE)},
	{"ability N self", IN(struct power, ability.on_self), AS_WORD(mf_on_self, 0, ONLY_ON_SELF)},
	{"ability N against", IN(struct power, ability.against), AS_PHRASE(mf_against)},
	{"ability N learns", IN(struct power, ability.learns), AS_PHRASE(mf_learns)},
	{"ability N modifiers", IN(struct power, ability.modifiers.flags), AS_WORDS(mf_modifiers)},
	{"ability N night", IN(struct power, ability.modifiers.night), AS_COUNT},
	{"ability N shared", IN(struct power, ability.is_shared), AS_FLAG},
	{0},
};

static const struct fact_row goal_rows[] = {
	{"goal N kind", IN(struct condition, goal), AS_GOAL, ALWAYS},
	{"goal N or", IN(struct condition, follows_or), AS_FLAG},
	{"goal N most", IN(struct condition, most), AS_COUNT},
	{"goal N rivals", IN(struct condition, rival_names), AS_NAMES},
	{0},
};

/* clang-format off */
#define OUTCOME_ROWS(word) { \
	{word " N name", IN(struct outcome_row, name), AS_TEXT}, \
	{word " N phase", IN(struct outcome_row, phase), AS_TEXT}, \
	{word " N round", IN(struct outcome_row, round), AS_NUMBER(0, MAX_ROUND)}, \
	{word " N seat", IN(struct outcome_row, seat), AS_SEAT()}, \
	{word " N aims", IN(struct outcome_row, aims), AS_OWN(read_pair, write_pair)}, \
	{word " N targets", IN(struct outcome_row, targets), AS_OWN(read_pair, write_pair)}, \
	{word " N fate", IN(struct outcome_row, fate), AS_TEXT}, \
	{word " N result", IN(struct outcome_row, result), AS_TEXT}, \
	{0}}
/* clang-format on */

const struct fact_row mf_report_rows[] = OUTCOME_ROWS("report");
static const struct fact_row outcome_rows[] = OUTCOME_ROWS("pending action");

static const struct fact_row rows[] = {
	{.when = sees_part, .rows = position_rows},
	{"team SEAT", AT_EACH(teams, ), AS_TEXT, .each = AS_PLAYER},
	{"called SEAT", AT_EACH(titles, ), AS_TEXT, .each = AS_PLAYER},
	{"loves SEAT", AT_EACH(lovers, ), AS_PLAYERS, .each = AS_PLAYER},
	{"shipped", AT(shipped), AS_FLAG},
	{"title", AT(title), AS_TEXT},
	{"text", AT(text), AS_TEXT},
	{"cycle", AT(cycle), AS_NAMES},
	{"phase text", AT(phase_text), AS_TEXT},
	{"period", AT(period), AS_COUNT},
	{"discreet", AT(discreet), AS_FLAG},
	{"talk barred", AT(bars_talk), AS_FLAG},
	{"whispers barred", AT(bars_whispers), AS_FLAG},
	{"order", AT(order), AS_NAMES},
	EACH_ITEM(cast, cast_rows),
	EACH_ITEM(open, ballot_rows),
	EACH_ITEM(actions, action_rows),
	EACH_ITEM(channels, channel_rows),
	{"your text", AT(role_text), AS_TEXT},
	{"your goal", AT(goal.goal), AS_GOAL, ALWAYS, .when = has_own_role},
	{"your rivals", AT(goal.rival_names), AS_NAMES},
	{"your most rivals", AT(goal.most), AS_COUNT},
	EACH_ITEM(further_goals, goal_rows),
	{"your traits", AT(traits), AS_WORDS(mf_traits)},
	{"your votes", AT(votes), AS_COUNT},
	{"your pair", AT(wins_as_pair), AS_FLAG},
	{"victims", AT(victims), AS_PLAYERS},
	EACH_ITEM(powers, ability_rows),
	{"questions", AT(questions), AS_NUMBER(0, MAX_QUESTIONS)},
	EACH_ITEM(pending, pending_rows),
	{"pending deaths", AT(dying), AS_PLAYERS},
	{"pending blocks", AT(blocked), AS_PLAYERS},
	EACH_ITEM(outcomes, outcome_rows),
	{0},
};

static const struct fact_table table = {rows, .in_order = true};

struct facts mf_view_write(struct arena *arena, const struct mf_view *known)
{
	struct facts facts = known->facts;
	struct facts own = fact_table_write(arena, &table, known, known->seats, NULL);

	FOR_EACH (fact, own)
		PUSH(arena, facts, *fact);
	return facts;
}

const struct mf_view *mf_view_read(struct arena *arena, int seats, viewer_t viewer,
				   const struct facts *facts)
{
	struct mf_view *view = NEW(arena, struct mf_view);

	*view = (struct mf_view){*facts, viewer, seats};
	/* A key that is not in the table is one of the state's, of which a view needs only some. */
	if (fact_table_read(arena, &table, view, seats, NULL, facts).in_value || !view->phase)
		return NULL;
	view->is_over = text_equal(view->phase, "over");
	view->living = mf_first(seats) & ~view->dead;
	return view;
}
