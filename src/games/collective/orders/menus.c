/* A seat may have hundreds of actions, so the menu has one choice for each unit and verb. */
#include "games/collective/show/phrases.h"
#include "games/collective/view.h"

/* A label lists no more cells than this. */
#define LISTED_CELLS 12

static const struct {
	const char *label, *blanks;
} offers[VERBS] = {
	[PLACE] = {"collective.choice.place", "KIND CELL"},
	[MOVE] = {"collective.choice.move", "CELL"},
	[EMP] = {"collective.choice.emp", "TARGET"},
	[MAKE_CLONE] = {"collective.choice.clone", "CELL"},
	[MULTIJUMP] = {"collective.choice.multijump", "CELL"},
	[GRAPPLE] = {"collective.choice.grapple", "TARGET LEVEL CELL"},
	[TRANSFER] = {"collective.choice.transfer", "[decoy CELL] stay | mind TARGET"},
};

static const struct message *some_cells(struct arena *arena, struct cells cells)
{
	struct cells first = {cells.items, LISTED_CELLS / 2};

	if (cells.count <= LISTED_CELLS)
		return MESSAGE(arena, "collective.cells", ARG_CELLS(arena, cells));
	return MESSAGE(arena, "collective.cells-and-more", ARG_CELLS(arena, first),
		       ARG_NUMBER("n", cells.count - first.count));
}

static void offer(struct arena *arena, struct field *field, const char *words,
		  const struct message *label)
{
	FOR_EACH (value, field->values)
		if (text_equal(value->words, words))
			return;
	PUSH(arena, field->values, (struct field_value){words, label});
}

static struct field cell_field(struct arena *arena, const char *label, struct cells cells)
{
	struct field field = {MESSAGE(arena, label)};

	FOR_EACH (cell, cells)
		PUSH(arena, field.values, (struct field_value){cc_spell_cell(arena, *cell)});
	return field;
}

static struct field kind_field(struct arena *arena, struct cc_actions group)
{
	struct field kinds = {MESSAGE(arena, "collective.field.kind")};

	FOR_EACH (action, group)
		offer(arena, &kinds, cc_kinds[action->kind].word,
		      MESSAGE(arena, cc_kinds[action->kind].name));
	return kinds;
}

static void add_grapple_fields(struct arena *arena, struct choice *choice, struct cc_actions group)
{
	struct field units = {MESSAGE(arena, "collective.field.target")};
	struct cells gaps = {0};

	FOR_EACH (action, group) {
		const char *cell = cc_spell_cell(arena, action->target);

		offer(arena, &units, text_format(arena, "%s %d", cell, action->level),
		      MESSAGE(arena, "collective.value.level", ARG_TEXT("cell", cell),
			      ARG_NUMBER("level", action->level)));
		cc_cells_add(arena, &gaps, action->to);
	}
	PUSH(arena, choice->fields, units);
	PUSH(arena, choice->fields, cell_field(arena, "collective.field.cell", gaps));
}

static void add_transfer_fields(struct arena *arena, struct choice *choice, struct cc_actions group)
{
	struct field decoys = {MESSAGE(arena, "collective.field.decoy")};
	struct field minds = {MESSAGE(arena, "collective.field.mind")};

	offer(arena, &decoys, "", MESSAGE(arena, "collective.click.no-decoy"));
	offer(arena, &minds, "stay", MESSAGE(arena, "collective.click.stay"));
	FOR_EACH (action, group) {
		const char *to = cc_spell_cell(arena, action->to);
		const char *target = cc_spell_cell(arena, action->target);

		if (action->adds_ship)
			offer(arena, &decoys, text_format(arena, "decoy %s", to),
			      MESSAGE(arena, "collective.cells", ARG_TEXT("cells", to)));
		if (action->moves_mind)
			offer(arena, &minds, text_format(arena, "mind %s", target),
			      MESSAGE(arena, "collective.cells", ARG_TEXT("cells", target)));
	}
	PUSH(arena, choice->fields, decoys);
	PUSH(arena, choice->fields, minds);
}

/* A ship is too weighty a choice to make for someone who only copies the example. */
static const struct cc_action *example_of(struct cc_actions group)
{
	FOR_EACH (action, group)
		if (action->verb == PLACE && !cc_is_ship(action->kind))
			return action;
	return group.items;
}

static struct choice choice_for(struct arena *arena, const struct cc_board *board,
				struct cc_actions group)
{
	const struct cc_action *first = group.items;
	enum verb verb = first->verb;
	const char *from = cc_spell_cell(arena, first->from), *word = cc_verbs[verb].word;
	struct cells aims = cc_aims_like(arena, group, first);
	struct choice choice = {
		.opening = verb == PLACE ? word : text_format(arena, "%s %s", word, from),
		.example = cc_spell(arena, example_of(group)),
	};
	struct messages kinds = {0};

	choice.usage = text_format(arena, "%s %s", choice.opening, offers[verb].blanks);
	if (verb == PLACE) {
		PUSH(arena, choice.fields, kind_field(arena, group));
		FOR_EACH (value, choice.fields.items[0].values)
			PUSH(arena, kinds, value->label);
	} else {
		PUSH(arena, kinds, MESSAGE(arena, cc_kinds[cc_top(board, first->from)->kind].name));
	}
	if (verb == GRAPPLE)
		add_grapple_fields(arena, &choice, group);
	else if (verb == TRANSFER)
		add_transfer_fields(arena, &choice, group);
	else
		PUSH(arena, choice.fields,
		     cell_field(arena,
				verb == EMP ? "collective.field.target" : "collective.field.cell",
				aims));
	choice.label =
		MESSAGE(arena, offers[verb].label, ARG_LIST("kind", kinds), ARG_TEXT("from", from),
			ARG_MESSAGE("cells", some_cells(arena, aims)));
	return choice;
}

struct menus cc_menus(struct arena *arena, const struct game_view *opaque)
{
	const struct cc_view *view = cc_view_of(opaque);
	struct cc_actions actions = cc_open_actions(arena, view);
	struct menu menu = {MESSAGE(arena, "collective.menu")};
	struct menus menus = {0};

	for (size_t start = 0, end = 0; start < actions.count; start = end) {
		const struct cc_action *first = &actions.items[start];

		while (end < actions.count && actions.items[end].verb == first->verb &&
		       hex_equal(actions.items[end].from, first->from))
			end++;
		PUSH(arena, menu.choices,
		     choice_for(arena, &view->board,
				(struct cc_actions){actions.items + start, end - start}));
	}
	if (menu.choices.count) {
		menu.choices.items[0].likely = true;
		PUSH(arena, menus, menu);
	}
	return menus;
}
