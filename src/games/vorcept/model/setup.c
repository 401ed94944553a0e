/* The starting position that the options ask for. */
#include "games/vorcept/model/duel.h"
#include "model/options.h"

struct duel vc_bare_duel(const struct game_setup *setup)
{
	struct duel duel = {.round = 1};
	struct position *position = &duel.position;

	/* Only the Pit's table of options has a reserve of lava. */
	position->is_pit = facts_get(&setup->options, vc_kinds[LAVA].option) != NULL;
	position->size = (int)option_number(&setup->options, "size", MIN_SIZE);
	position->quiet_limit = (int)option_number(&setup->options, "quiet", MAX_QUIET);
	FOR_EACH_CELL (cell, position)
		if (vc_is_within(position->size, vc_hex(cell)))
			position->at[cell].ground = FLOOR;
	return duel;
}

const struct message *vc_raise_pylon(struct arena *arena, struct position *position,
				     const char *name)
{
	cell_t cell = vc_cell_named(position, name);

	if (!cell || !vc_is_empty(position, cell) || vc_is_edge(position, cell))
		return MESSAGE(arena, "vorcept.wrong.pylon", ARG_TEXT("cell", name));
	position->at[cell].ground = PYLON;
	position->pylon = cell;
	return NULL;
}

static const struct message *make_holes(struct arena *arena, struct position *position,
					const char *list)
{
	struct strings names = text_split(arena, list, ',');

	FOR_EACH (name, names) {
		cell_t cell = vc_cell_named(position, text_trim(arena, *name));

		if (!cell)
			return MESSAGE(arena, "vorcept.wrong.hole", ARG_TEXT("cell", *name));
		position->at[cell].ground = HOLE;
	}
	return NULL;
}

const struct message *vc_new_duel(struct arena *arena, const struct game_setup *setup,
				  struct duel *duel)
{
	struct position *position = &duel->position;
	const char *holes = facts_get(&setup->options, "holes");
	const char *pylon = facts_get(&setup->options, "pylon");

	*duel = vc_bare_duel(setup);
	position->turn = 1;
	position->actions_left = ACTIONS_A_TURN;
	FOR_EACH_RESERVE (kind, position)
		position->reserve[1][kind] = position->reserve[2][kind] =
			(uint8_t)option_number(&setup->options, vc_kinds[kind].option, 0);

	const struct message *wrong = holes ? make_holes(arena, position, holes) : NULL;

	if (wrong || text_equal(pylon, "off"))
		return wrong;
	return vc_raise_pylon(arena, position,
			      pylon ? pylon
				    : vc_cell_name(arena, vc_cell(position->size, position->size)));
}
