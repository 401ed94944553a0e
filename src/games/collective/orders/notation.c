#include "games/collective/orders/notation.h"

#include <string.h>

#include "games/collective/model/board.h"
#include "games/kit/orders.h"

/* Further than any game can drift, and near enough that distances fit an int. */
#define FARTHEST 200000000
#define LONGEST_ORDER 128

const struct verb_terms cc_verbs[VERBS] = {
	[PLACE] = {"place", "place KIND CELL"},
	[MOVE] = {"move", "move FROM TO"},
	[EMP] = {"emp", "emp FROM TARGET"},
	[MAKE_CLONE] = {"clone", "clone FROM CELL"},
	[MULTIJUMP] = {"multijump", "multijump FROM TO"},
	[GRAPPLE] = {"grapple", "grapple FROM TARGET LEVEL TO"},
	[TRANSFER] = {"transfer", "transfer FROM decoy CELL mind TARGET"},
};

/* By hand, because printf would be most of the cost of listing a seat's moves. */
static char *write_number(char *end, int number)
{
	if (number < 0)
		*end++ = '-';
	if (abs(number) >= 10)
		end = write_number(end, abs(number) / 10);
	*end++ = (char)('0' + abs(number) % 10);
	return end;
}

static char *write_cell(char *end, const char *before, struct hex cell)
{
	end = write_number(stpcpy(end, before), cell.q);
	*end++ = ',';
	return write_number(end, cell.r);
}

const char *cc_spell_cell(struct arena *arena, struct hex cell)
{
	char text[LONGEST_ORDER];

	return text_slice(arena, text, write_cell(text, "", cell) - text);
}

static char *write_transfer(char *end, const struct cc_action *action)
{
	bool is_public = action->kind == SHIP;

	if (action->adds_ship)
		end = write_cell(end, is_public ? " ship " : " decoy ", action->to);
	if (action->moves_mind)
		return write_cell(end, " mind ", action->target);
	return is_public ? end : stpcpy(end, " stay");
}

const char *cc_spell(struct arena *arena, const struct cc_action *action)
{
	char text[LONGEST_ORDER], *end = stpcpy(text, cc_verbs[action->verb].word);

	if (action->verb == PLACE)
		end = stpcpy(stpcpy(end, " "), cc_kinds[action->kind].word);
	else
		end = write_cell(end, " ", action->from);
	if (cc_strikes(action->verb))
		end = write_cell(end, " ", action->target);
	if (action->verb == GRAPPLE)
		end = write_number(stpcpy(end, " "), action->level);
	if (action->verb == TRANSFER)
		end = write_transfer(end, action);
	else if (action->verb != EMP)
		end = write_cell(end, " ", action->to);
	return text_slice(arena, text, end - text);
}

struct scan cc_scan(struct arena *arena, const char *text)
{
	char *plain = text_copy(arena, text);

	for (char *at = plain; (at = strpbrk(at, ",()"));)
		*at = ' ';
	return (struct scan){text_words(arena, plain)};
}

bool cc_scan_word(struct scan *scan, const char *word)
{
	return words_take(&scan->words, word);
}

int cc_scan_number(struct scan *scan, int min, int max)
{
	int number = min;

	scan->failed |= !words_take_number(&scan->words, min, max, &number);
	return number;
}

struct hex cc_scan_cell(struct scan *scan)
{
	int q = cc_scan_number(scan, -FARTHEST, FARTHEST);

	return (struct hex){q, cc_scan_number(scan, -FARTHEST, FARTHEST)};
}

enum kind cc_scan_kind(struct scan *scan)
{
	for (enum kind kind = 0; kind < KINDS; kind++)
		if (cc_scan_word(scan, cc_kinds[kind].word))
			return kind;
	scan->failed = true;
	return WRECK;
}

bool cc_scan_done(const struct scan *scan)
{
	return !scan->failed && !scan->words.count;
}

/* People write "move from 1,0 to 2,0" and "place jumper at 1,0". */
static struct hex scan_named_cell(struct scan *scan)
{
	static const char *const fillers[] = {"from", "to", "at", "on", "->"};

	for (size_t i = 0; i < COUNT_OF(fillers); i++)
		if (cc_scan_word(scan, fillers[i]))
			break;
	return cc_scan_cell(scan);
}

static void scan_transfer(struct scan *scan, struct cc_action *action)
{
	bool is_public = !scan->words.count || cc_scan_word(scan, "ship");

	action->adds_ship = is_public ? scan->words.count > 0 : cc_scan_word(scan, "decoy");
	if (action->adds_ship)
		action->to = scan_named_cell(scan);
	if (is_public) {
		action->kind = SHIP;
	} else if (cc_scan_word(scan, "mind")) {
		action->moves_mind = true;
		action->target = scan_named_cell(scan);
	} else if (!cc_scan_word(scan, "stay")) {
		scan->failed = true;
	}
}

bool cc_read_action(struct arena *arena, const char *text, struct cc_action *action)
{
	struct scan scan = cc_scan(arena, text);

	*action = (struct cc_action){NO_ACTION};
	for (enum verb verb = PLACE; verb < VERBS && !action->verb; verb++)
		if (cc_scan_word(&scan, cc_verbs[verb].word))
			action->verb = verb;
	if (action->verb == PLACE)
		action->kind = cc_scan_kind(&scan);
	else
		action->from = scan_named_cell(&scan);
	if (cc_strikes(action->verb))
		action->target = scan_named_cell(&scan);
	if (action->verb == GRAPPLE)
		action->level = cc_scan_number(&scan, 1, MAX_UNITS);
	if (action->verb == TRANSFER)
		scan_transfer(&scan, action);
	else if (action->verb != EMP)
		action->to = scan_named_cell(&scan);
	return action->verb && cc_scan_done(&scan);
}
