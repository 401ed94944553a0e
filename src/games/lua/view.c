#include "games/lua/view.h"

#include "games/lua/editions.h"

struct sheet view_own_sheet(const struct script_view *view)
{
	return viewer_is_seat(view->viewer) ? view->position.sheets[view->viewer]
					    : (struct sheet){0};
}

struct viewing {
	const struct script_view *view;
	struct view_call call;
};

static void call_with_view(struct results *results, void *context)
{
	const struct viewing *viewing = context;
	const struct script_view *view = viewing->view;
	const struct view_call *call = &viewing->call;
	lua_State *lua = results->lua;

	push_entry(results, call->entry);
	push_position(results, &view->position,
		      call->is_public ? view->public_count : view->position.facts.count);
	push_seats(lua, view->position.awaited);
	lua_setfield(lua, -2, AWAITED_FACT);
	if (viewer_is_seat(view->viewer)) {
		lua_pushinteger(lua, view->viewer);
		lua_setfield(lua, -2, "seat");
	}
	push_sheet(lua, call->is_public ? (struct sheet){0} : view_own_sheet(view));
	push_texts(lua, call->texts ? *call->texts : (struct strings){0});
	machine_call(lua, 3, 1);
	call->take(results, call->into);
}

/* A game goes on the same without these. */
static bool is_optional(const char *entry)
{
	static const char *const entries[] = {"describe", "secrets",       "draw", "menus",
					      "moves",    "follow_clicks", "bot"};

	for (size_t i = 0; i < COUNT_OF(entries); i++)
		if (text_equal(entries[i], entry))
			return true;
	return false;
}

bool view_call(struct arena *arena, const struct script_view *view, struct view_call call)
{
	struct viewing viewing = {view, call};
	struct task task = {view->position.setup.uid, call.task ? call.task : call.entry,
			    is_optional(call.entry)};

	return script_run(arena, view->position.script,
			  (struct script_job){call_with_view, &viewing, call.chance, task},
			  call.failure);
}

/* The fact `awaited` stands between what everyone sees and the rest. */
struct facts script_view_facts(struct arena *arena, const struct game_view *opaque)
{
	const struct script_view *view = script_view_of(opaque);
	const struct position *position = &view->position;
	struct facts facts = {0};

	for (size_t i = 0; i < view->public_count; i++)
		PUSH(arena, facts, position->facts.items[i]);
	position_write_seats(arena, position, &facts);
	facts_add(arena, &facts, AWAITED_FACT, seats_spell(arena, position->awaited));
	for (size_t i = view->public_count; i < position->facts.count; i++)
		PUSH(arena, facts, position->facts.items[i]);
	position_write_sheets(arena, position, &facts);
	return facts;
}

const struct game_view *script_view_read(struct arena *arena, const struct game_setup *setup,
					 viewer_t viewer, const struct facts *facts)
{
	const struct script *script = edition_of(setup);
	struct script_view *view = NEW(arena, struct script_view);

	if (!script || !facts_get(facts, AWAITED_FACT) ||
	    (viewer_is_seat(viewer) && viewer > setup->seats))
		return NULL;
	*view = (struct script_view){position_new(arena, script, setup), .viewer = viewer};
	FOR_EACH (fact, *facts) {
		bool is_awaited = text_equal(fact->key, AWAITED_FACT);

		if (is_awaited)
			view->public_count = view->position.facts.count;
		if (is_awaited
			    ? !seats_read(arena, fact->value, setup->seats, &view->position.awaited)
			    : !position_add_fact(arena, &view->position, fact))
			return NULL;
	}
	return (const struct game_view *)view;
}
