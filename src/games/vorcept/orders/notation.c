#include "games/vorcept/orders/notation.h"

#include <glib.h>
#include <string.h>

#include "games/api/view.h"

static const char *const phrases[] = {
	[OFFER] = OFFER_DRAW,
	[ACCEPT] = ACCEPT_DRAW,
	[DECLINE] = DECLINE_DRAW,
	[RESIGN] = RESIGNATION,
};

struct scanner {
	struct arena *arena;
	const struct position *position;
	const char *at;
	const char *stray_cell; /* the name of one that the board lacks */
};

const char *vc_cell_name(struct arena *arena, cell_t cell)
{
	struct hex hex = vc_hex(cell);
	char name[] = {(char)('a' + hex.q - 1), '1', (char)('0' + hex.r % 10), '\0'};

	if (hex.r < 10) {
		name[1] = name[2];
		name[2] = '\0';
	}
	return text_copy(arena, name);
}

/* The length of the letter and the number that the text starts with, or 0. */
static size_t cell_length(const char *text)
{
	size_t digits = g_ascii_islower(*text) ? strspn(text + 1, "0123456789") : 0;

	return digits == 1 || digits == 2 ? digits + 1 : 0;
}

static cell_t cell_at(const struct position *position, const char *text, size_t length)
{
	struct hex hex = {text[0] - 'a' + 1, text[1] - '0'};

	if (length == 3)
		hex.r = hex.r ? 10 * hex.r + text[2] - '0' : 0;
	return vc_is_within(position->size, hex) ? vc_cell(hex.q, hex.r) : NO_CELL;
}

cell_t vc_cell_named(const struct position *position, const char *word)
{
	size_t length = cell_length(word);

	return length && !word[length] ? cell_at(position, word, length) : NO_CELL;
}

enum kind vc_kind_named(const struct position *position, const char *word)
{
	for (enum kind kind = vc_leader_kind(position); kind <= vc_block_kind(position); kind++)
		if (text_equal(vc_kinds[kind].word, word))
			return kind;
	return NO_KIND;
}

const char *vc_action_text(struct arena *arena, struct vc_action action)
{
	if (action.kind)
		return text_format(arena, "%s %s", vc_kinds[action.kind].word,
				   vc_cell_name(arena, action.to));
	if (action.verb == PULL)
		return text_format(arena, "pull %s", vc_cell_name(arena, action.target));

	const char *from = vc_cell_name(arena, action.from);

	if (action.verb == PUSH_AWAY)
		return text_format(arena, "push %s %s", from, vc_cell_name(arena, action.target));
	if (action.verb == MOVE)
		return text_format(arena, "%s-%s", from, vc_cell_name(arena, action.to));
	return text_format(arena, "%s-%s carry %s-%s", from, vc_cell_name(arena, action.to),
			   vc_cell_name(arena, action.target), vc_cell_name(arena, action.drop));
}

const char *vc_step_text(struct arena *arena, const struct vc_step *step)
{
	return step->intent == ACT ? vc_action_text(arena, step->action) : phrases[step->intent];
}

/* Passes what may stand between two cells: a dash or an arrow, spaces, or nothing. */
static const char *after_link(const char *text)
{
	text += strspn(text, " ");
	text += text_starts(text, "→") ? strlen("→") : strspn(text, "->");
	return text + strspn(text, " ");
}

static bool ends_word(char character)
{
	return character == ' ' || character == '\0';
}

static bool take_words(struct scanner *scanner, const char *words)
{
	const char *start = scanner->at + strspn(scanner->at, " ");

	if (!text_starts(start, words) || !ends_word(start[strlen(words)]))
		return false;
	scanner->at = start + strlen(words);
	return true;
}

static bool take_cell(struct scanner *scanner, cell_t *cell)
{
	const char *start = scanner->at + strspn(scanner->at, " ");
	size_t length = cell_length(start);

	if (!length)
		return false;
	scanner->at = start + length;
	*cell = cell_at(scanner->position, start, length);
	if (!*cell)
		scanner->stray_cell = text_slice(scanner->arena, start, length);
	return *cell != NO_CELL;
}

static bool take_two_cells(struct scanner *scanner, cell_t *first, cell_t *second)
{
	if (!take_cell(scanner, first))
		return false;
	scanner->at = after_link(scanner->at);
	return take_cell(scanner, second);
}

static bool take_action(struct scanner *scanner, struct vc_action *action)
{
	const struct position *position = scanner->position;

	for (enum kind kind = vc_leader_kind(position); kind <= vc_block_kind(position); kind++) {
		if (take_words(scanner, vc_kinds[kind].word)) {
			action->verb = kind == vc_leader_kind(position) ? PLACE : SUMMON;
			action->kind = kind;
			return take_cell(scanner, &action->to);
		}
	}
	if (position->is_pit && take_words(scanner, "pull")) {
		action->verb = PULL;
		return take_cell(scanner, &action->target);
	}
	if (position->is_pit && take_words(scanner, "push")) {
		action->verb = PUSH_AWAY;
		return take_two_cells(scanner, &action->from, &action->target);
	}
	if (!take_two_cells(scanner, &action->from, &action->to))
		return false;
	action->verb = position->is_pit && take_words(scanner, "carry") ? CARRY : MOVE;
	return action->verb == MOVE || take_two_cells(scanner, &action->target, &action->drop);
}

static bool take_step(struct scanner *scanner, struct vc_step *step)
{
	for (step->intent = OFFER; step->intent <= RESIGN; step->intent++)
		if (take_words(scanner, phrases[step->intent]))
			return true;
	step->intent = ACT;
	return take_action(scanner, &step->action) && ends_word(*scanner->at);
}

static const struct message *misread(const struct scanner *scanner, const char *start)
{
	struct arena *arena = scanner->arena;
	const struct position *position = scanner->position;

	if (scanner->stray_cell)
		return MESSAGE(arena, "vorcept.refusal.no-cell",
			       ARG_TEXT("cell", scanner->stray_cell),
			       ARG_TEXT("last", vc_cell_name(arena, vc_last_cell(position))),
			       ARG_NUMBER("most", position->size - 1));
	start += strspn(start, " ");
	for (enum intent intent = OFFER; intent <= DECLINE; intent++)
		if (!strncmp(start, phrases[intent], strcspn(phrases[intent], " ")))
			return MESSAGE(arena, "vorcept.refusal.draw-form",
				       ARG_ORDERS("order", phrases[intent]));
	if (position->stage == PLACING)
		return MESSAGE(
			arena, "vorcept.refusal.placing-form",
			ARG_ORDERS("order", text_format(arena, "%s CELL",
							vc_kinds[vc_leader_kind(position)].word)));
	if (!position->is_pit)
		return MESSAGE(arena, "vorcept.refusal.form", ARG_ORDERS("move", "b2-b4"),
			       ARG_ORDERS("summons", "drone c2"));
	return MESSAGE(arena, "pit.refusal.form", ARG_ORDERS("move", "b2-b3"),
		       ARG_ORDERS("summons", "imp c2"), ARG_ORDERS("pull", "pull c3"),
		       ARG_ORDERS("push", "push b2 c3"), ARG_ORDERS("carry", "a1-a4 carry a2-a3"));
}

const struct message *vc_read_steps(struct arena *arena, const struct position *position,
				    const char *order, size_t index, struct steps *steps)
{
	struct scanner scanner = {arena, position, order};

	do {
		const char *start = scanner.at;
		struct vc_step step = {.order = index};

		if (!take_step(&scanner, &step))
			return misread(&scanner, start);
		PUSH(arena, *steps, step);
	} while (*scanner.at);
	return NULL;
}

/* "e2-" and "e2-4" count too, so that a slip is refused rather than passed over as chat. */
bool vc_is_bare_order(const char *order)
{
	size_t length = cell_length(order);

	return length && (order[length] == '-' || cell_length(after_link(order + length)));
}
