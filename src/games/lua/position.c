#include "games/lua/position.h"

#include <glib.h>
#include <string.h>

#include "games/lua/tables.h"

#define NO_SEATS_WORD "none"

struct position position_new(struct arena *arena, const struct script *script,
			     const struct game_setup *setup)
{
	return (struct position){script, *setup,
				 .sheets = NEW_ARRAY(arena, struct sheet, setup->seats + 1)};
}

const char *seats_spell(struct arena *arena, audience_t seats)
{
	struct buffer text = {arena};

	FOR_EACH_SEAT_IN (seat, seats)
		buffer_format(&text, text.length ? " %d" : "%d", seat);
	return text.length ? buffer_text(&text) : NO_SEATS_WORD;
}

bool seats_read(struct arena *arena, const char *text, int count, audience_t *seats)
{
	struct strings words = text_words(arena, text_equal(text, NO_SEATS_WORD) ? "" : text);
	int64_t seat;

	*seats = AUDIENCE_NONE;
	FOR_EACH (word, words) {
		if (!text_number(*word, 1, count, &seat))
			return false;
		audience_add(seats, (seat_t)seat);
	}
	return true;
}

static bool lies_in(const char *key, const char *part)
{
	size_t length = strlen(part);

	return !strncmp(key, part, length) && (!key[length] || key[length] == ' ');
}

/* Its key is "order SEAT NUMBER NAME". */
static bool add_order(struct arena *arena, struct position *position, const struct fact *fact)
{
	struct strings words = text_words(arena, fact->key);
	int64_t seat;

	if (words.count != 4 || !text_number(words.items[1], 1, position->setup.seats, &seat) ||
	    position->sheets[seat].count == MOST_ORDERS || position->script->views.in_turns)
		return false;
	PUSH(arena, position->sheets[seat], (struct standing_order){words.items[3], fact->value});
	return true;
}

bool position_add_fact(struct arena *arena, struct position *position, const struct fact *fact)
{
	static const char *const reserved[] = {"seats",   "options", "seat", "sheet",
					       "draft",   "out",     "turn", AWAITED_FACT,
					       "winners", "phase"};
	int seats = position->setup.seats;
	int64_t turn;

	if (!*fact->key || !*fact->value)
		return false;
	if (lies_in(fact->key, ORDER_FACT))
		return add_order(arena, position, fact);
	if (text_equal(fact->key, "out"))
		return seats_read(arena, fact->value, seats, &position->out);
	if (text_equal(fact->key, "winners"))
		return position->is_over =
			       seats_read(arena, fact->value, seats, &position->winners);
	if (text_equal(fact->key, "turn")) {
		if (!position->script->views.in_turns || !text_number(fact->value, 1, seats, &turn))
			return false;
		position->turn = (seat_t)turn;
	} else if (!text_equal(fact->key, "phase")) {
		for (size_t i = 0; i < COUNT_OF(reserved); i++)
			if (*fact->key == *reserved[i] && lies_in(fact->key, reserved[i]))
				return false;
	}
	PUSH(arena, position->facts, *fact);
	return position->facts.count <= MOST_FACTS;
}

void position_write_seats(struct arena *arena, const struct position *position, struct facts *facts)
{
	if (!audience_is_empty(position->out))
		facts_add(arena, facts, "out", seats_spell(arena, position->out));
	if (position->is_over)
		facts_add(arena, facts, "winners", seats_spell(arena, position->winners));
}

void position_write_sheets(struct arena *arena, const struct position *position,
			   struct facts *facts)
{
	FOR_EACH_SEAT (seat, position->setup.seats) {
		int number = 0;

		FOR_EACH (order, position->sheets[seat])
			facts_add(arena, facts,
				  text_format(arena, ORDER_FACT " %d %d %s", seat, ++number,
					      order->name),
				  order->spelling);
	}
}

void push_seats(lua_State *lua, audience_t seats)
{
	int count = 0;

	lua_newtable(lua);
	FOR_EACH_SEAT_IN (seat, seats) {
		lua_pushinteger(lua, seat);
		lua_rawseti(lua, -2, ++count);
	}
}

void push_texts(lua_State *lua, struct strings texts)
{
	lua_createtable(lua, (int)texts.count, 0);
	for (size_t i = 0; i < texts.count; i++) {
		lua_pushstring(lua, texts.items[i]);
		lua_rawseti(lua, -2, (lua_Integer)i + 1);
	}
}

void push_sheet(lua_State *lua, struct sheet sheet)
{
	lua_createtable(lua, (int)sheet.count, 0);
	for (size_t i = 0; i < sheet.count; i++) {
		const char *both[] = {sheet.items[i].name, sheet.items[i].spelling};

		push_texts(lua, (struct strings){both, COUNT_OF(both)});
		lua_rawseti(lua, -2, (lua_Integer)i + 1);
	}
}

struct sheet take_standing_orders(struct results *results)
{
	struct sheet sheet = {0};

	TAKE_EACH (results, "a sheet") {
		const char *name = take_text(at_item(results, 1), "an order's name");
		const char *spelling = take_text(at_item(results, 2), "an order");
		struct fact fact;

		/* It is kept as a fact, and must come back from one unchanged. */
		if (!fact_read(results->arena, text_format(results->arena, "%s=%s", name, spelling),
			       &fact) ||
		    !text_equal(fact.key, name) || strchr(name, ' '))
			results_fail(results, "an order must have words, and a name of one word");
		PUSH(results->arena, sheet, (struct standing_order){name, fact.value});
		results_pop(results);
	}
	return sheet;
}

static void push_options(lua_State *lua, const struct position *position)
{
	lua_newtable(lua);
	for (const struct option_spec *spec = position->script->game.options; spec->name; spec++) {
		if (spec->kind == OPTION_FIXED)
			continue;
		if (spec->kind == OPTION_NUMBER)
			lua_pushinteger(lua,
					option_number(&position->setup.options, spec->name, 0));
		else
			lua_pushstring(lua, facts_get(&position->setup.options, spec->name));
		lua_setfield(lua, -2, spec->name);
	}
}

void push_position(struct results *results, const struct position *position, size_t fact_count)
{
	lua_State *lua = results->lua;

	lua_createtable(lua, 0, 16);
	FOR_EACH (showing, position->script->shown) {
		if (showing->key.count > 1) {
			lua_newtable(lua);
			lua_setfield(lua, -2, showing->key.items[0]);
		}
	}
	table_add_facts(results, (struct facts){position->facts.items, fact_count});
	lua_pushinteger(lua, position->setup.seats);
	lua_setfield(lua, -2, "seats");
	push_options(lua, position);
	lua_setfield(lua, -2, "options");
	push_seats(lua, position->out);
	lua_setfield(lua, -2, "out");
	if (position->is_over) {
		push_seats(lua, position->winners);
		lua_setfield(lua, -2, "winners");
	}
}

void push_entry(struct results *results, const char *name)
{
	lua_getfield(results->lua, 1, name);
}

struct running_job {
	struct results results;
	struct script_job job;
};

static void do_job(lua_State *lua, void *context)
{
	struct running_job *running = context;

	running->results.lua = lua;
	running->job.work(&running->results, running->job.context);
}

/* Lua's own words for two common slips do not say what is wrong. */
static const struct message *error_words(struct arena *arena, const char *text)
{
	const char *id = "script.as-is";

	if (g_regex_match_simple("(global '(print|io|os|pcall|load)'|field 'randomseed')\\)$", text,
				 0, 0))
		id = "script.error.absent";
	else if (g_regex_match_simple("near '<\\\\\\d+>'$", text, 0, 0))
		id = "script.error.character";
	return MESSAGE(arena, id, ARG_TEXT("it", text));
}

static struct game_failure in_words(struct arena *arena, const struct script *script,
				    struct task task, int milliseconds,
				    const struct sandbox_failure *failure)
{
	const char *file = *failure->file ? text_clean(arena, failure->file, strlen(failure->file))
					  : text_copy(arena, script->game.id);
	const char *text = *failure->text ? failure->text : "error";
	const struct message *causes[] = {
		[SANDBOX_ERROR] = error_words(
			arena, script_line(arena, text_clean(arena, text, strlen(text)))),
		[SANDBOX_TOO_SLOW] = MESSAGE(
			arena, "script.too-slow",
			ARG_TEXT("seconds", text_format(arena, "%g", milliseconds / 1000.0))),
		[SANDBOX_TOO_BIG] = MESSAGE(arena, "script.too-big",
					    ARG_NUMBER("megabytes", SANDBOX_MEGABYTES)),
	};
	/* A loop is stopped at a different line each time, so it is known by its task. */
	const char *key = failure->fault == SANDBOX_ERROR
				  ? text_format(arena, "%s:%d", file, failure->line)
			  : task.is_optional ? "optional"
					     : task.name;

	return (struct game_failure){
		failure->line > 0 ? MESSAGE(arena, "script.place", ARG_TEXT("file", file),
					    ARG_NUMBER("line", failure->line))
				  : MESSAGE(arena, "script.as-is", ARG_TEXT("it", file)),
		causes[failure->fault], task.owner, script->hash, key};
}

bool script_run(struct arena *arena, const struct script *script, struct script_job job,
		struct game_failure *failure)
{
	struct running_job running = {{.arena = arena, .script = script}, job};
	int milliseconds = overruns_allow(script->overruns, job.task);
	struct sandbox_failure fault;

	if (sandbox_run(script->sandbox, (struct job){do_job, &running, job.chance, milliseconds},
			&fault))
		return true;
	if (fault.fault != SANDBOX_ERROR)
		overruns_note(script->overruns, job.task, milliseconds);

	struct game_failure worded = in_words(arena, script, job.task, milliseconds, &fault);

	if (failure)
		*failure = worded;
	else
		game_failure_note(arena, worded);
	return false;
}
