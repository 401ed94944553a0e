/* Orders by clicking. Each legal action has one path of clicks, and a draft is a prefix of some. */
#include "games/collective/model/turn.h"
#include "games/collective/show/draw.h"
#include "games/collective/show/phrases.h"
#include "games/collective/view.h"
#include "games/kit/briefing.h"

#define LONGEST_PATH 5

struct cc_step {
	const char *name;
	const char *label; /* a message id; NULL for a cell */
	struct hex cell;
	int level;
	const char *prompt; /* the message id that asks for this step */
};

struct path {
	struct cc_step steps[LONGEST_PATH];
	size_t count;
};

static void add_cell(struct arena *arena, struct path *path, const char *prompt, struct hex cell)
{
	path->steps[path->count++] =
		(struct cc_step){cc_spell_cell(arena, cell), .cell = cell, .prompt = prompt};
}

static void add_button(struct path *path, const char *prompt, const char *name, const char *label)
{
	path->steps[path->count++] = (struct cc_step){name, label, .prompt = prompt};
}

static void add_transfer(struct arena *arena, struct path *path, const struct cc_action *action)
{
	if (action->adds_ship)
		add_cell(arena, path, "collective.prompt.decoy", action->to);
	else
		add_button(path, "collective.prompt.no-decoy", "no-decoy",
			   "collective.click.no-decoy");
	if (action->moves_mind)
		add_cell(arena, path, "collective.prompt.mind", action->target);
	else
		add_button(path, "collective.prompt.stay", "stay", "collective.click.stay");
}

static void add_grapple(struct arena *arena, struct path *path, const struct cc_board *board,
			const struct cc_action *action)
{
	add_cell(arena, path, "collective.prompt.grapple", action->target);
	if (cc_height(board, action->target) > 1)
		path->steps[path->count++] = (struct cc_step){
			text_format(arena, "level-%d", action->level), "collective.click.level",
			.level = action->level, .prompt = "collective.prompt.level"};
	add_cell(arena, path, "collective.prompt.set-down", action->to);
}

static struct path path_of(struct arena *arena, const struct cc_board *board,
			   const struct cc_action *action)
{
	static const char *const powers[VERBS] = {
		[EMP] = "collective.click.emp",
		[MAKE_CLONE] = "collective.click.clone",
		[MULTIJUMP] = "collective.click.multijump",
		[GRAPPLE] = "collective.click.grapple",
		[TRANSFER] = "collective.click.transfer",
	};
	struct path path = {0};
	bool places_ship = action->verb == PLACE && cc_is_ship(action->kind);

	/* Which ships are left in reserve is a secret, so it shows only when asked for. */
	if (places_ship)
		add_button(&path, "collective.prompt.kind", cc_kinds[SHIP].word,
			   cc_kinds[SHIP].name);
	if (action->verb == PLACE)
		add_button(&path, places_ship ? "collective.prompt.ship" : "collective.prompt.kind",
			   cc_kinds[action->kind].word, cc_kinds[action->kind].name);
	else
		add_cell(arena, &path, "collective.prompt.unit", action->from);
	if (powers[action->verb])
		add_button(&path, "collective.prompt.power", cc_verbs[action->verb].word,
			   powers[action->verb]);
	if (action->verb == TRANSFER)
		add_transfer(arena, &path, action);
	else if (action->verb == GRAPPLE)
		add_grapple(arena, &path, board, action);
	else if (action->verb == EMP)
		add_cell(arena, &path, "collective.prompt.emp", action->target);
	else
		add_cell(arena, &path, "collective.prompt.cell", action->to);
	return path;
}

static bool follows(const struct path *path, struct strings clicks)
{
	for (size_t i = 0; i < clicks.count; i++)
		if (i == path->count || !text_equal(path->steps[i].name, clicks.items[i]))
			return false;
	return true;
}

/* Where both cells and buttons are offered, the prompt is that of the cells. */
static void offer(struct arena *arena, struct draft *draft, struct highlights *highlights,
		  const struct cc_step *step)
{
	FOR_EACH (click, draft->next)
		if (text_equal(click->name, step->name))
			return;
	if (!highlights->offered.count)
		draft->prompt = MESSAGE(arena, step->prompt);
	if (!step->label)
		PUSH(arena, highlights->offered, step->cell);
	PUSH(arena, draft->next,
	     (struct click){step->name, step->label ? MESSAGE(arena, step->label,
							      ARG_NUMBER("level", step->level))
						    : MESSAGE(arena, "collective.cells",
							      ARG_TEXT("cells", step->name))});
}

/* Stops short of the turn's end, since what a surrounded ship was is not for the viewer to see. */
static void preview(struct arena *arena, struct cc_board *board, const struct cc_action *action,
		    struct draft *draft)
{
	seat_t seat = board->turn;

	cc_perform(&(struct cc_turn){board}, action);
	PUSH(arena, draft->orders, cc_spell(arena, action));
	draft->prompt = MESSAGE(arena, "collective.prompt.done");
	FOR_EACH_UNIT (unit, board) {
		if (!cc_is_surrounded_ship(board, unit))
			continue;

		struct argument cell = ARG_CELL(arena, "cell", unit->cell);

		if (unit->owner != seat)
			PUSH_MESSAGE(arena, draft->notes, "collective.preview.surrounds", cell);
		else
			PUSH_MESSAGE(arena, draft->warnings,
				     cc_is_vital(board, unit) ? "collective.preview.falls"
							      : "collective.preview.loses-decoy",
				     cell);
	}
}

bool cc_follow_clicks(struct arena *arena, const struct game_view *opaque, struct strings clicks,
		      struct draft *draft)
{
	const struct cc_view *view = cc_view_of(opaque);
	struct cc_actions actions = cc_open_actions(arena, view);
	struct cc_board board = view->board;
	struct highlights highlights = {.followed = board.turn};

	*draft = (struct draft){0};
	FOR_EACH (action, actions) {
		struct path path = path_of(arena, &view->board, action);

		if (!follows(&path, clicks))
			continue;
		if (path.count == clicks.count) {
			preview(arena, &board, action, draft);
			break;
		}
		offer(arena, draft, &highlights, &path.steps[clicks.count]);
		for (size_t i = 0; i < clicks.count; i++)
			if (!path.steps[i].label)
				cc_cells_add(arena, &highlights.chosen, path.steps[i].cell);
	}
	if (!draft->prompt)
		return false;
	draft->picture = cc_picture(arena, &board, highlights);
	return true;
}
