#include "referee/replay.h"

#include <string.h>

#include "base/chain.h"
#include "referee/step.h"

/* A reply key has room for no higher one. */
#define MAX_PHASE_ID 0xffffff

static const struct message *malformed(const struct step *step)
{
	return MESSAGE(step->arena, "verify.malformed");
}

static struct facts position_of(const struct step *step)
{
	return step->match->fixture.game->rules->write(step->arena, step->match->state);
}

static const struct message *check_position(const struct step *step)
{
	struct facts position = position_of(step);

	step->replay->is_over = match_is_over(step->match);
	if (text_equal(chain_position_hash(step->arena, &position),
		       json_text_at(step->entry, "position")))
		return NULL;
	return MESSAGE(step->arena, "verify.position");
}

static const struct message *open_phase(const struct step *step)
{
	struct replay *replay = step->replay;

	step->match->chance.phase_id = replay->next_phase_id++;
	PUSH(step->arena, replay->openings,
	     (struct opening){step->match->chance.phase_id, position_of(step)});
	FOR_EACH_SEAT (seat, MAX_SEATS)
		replay->seats[seat].orders_counter = 0;
	return check_position(step);
}

static bool take_next_phase(const struct step *step)
{
	int64_t next = json_number_at(step->entry, "next_phase");

	if (next < step->replay->next_phase_id || next > MAX_PHASE_ID)
		return false;
	step->replay->next_phase_id = next;
	return true;
}

static const struct message *read_fixture(const struct step *step)
{
	struct fixture *fixture = &step->match->fixture;
	const char *id = json_text_at(step->entry, "game"), *name;
	struct strings options = {0};
	json_t *value;

	fixture->game = game_find(id);
	if (!fixture->game ||
	    fixture->game->rules_version != json_number_at(step->entry, "rules_version"))
		return MESSAGE(step->arena, "verify.other-rules");
	json_object_foreach (json_object_get(step->entry, "options"), name, value)
		PUSH(step->arena, options,
		     text_format(step->arena, "%s=%s", name,
				 json_is_string(value) ? json_string_value(value) : ""));

	const struct option_spec *const tables[] = {fixture->game->options, NULL};
	const struct message *wrong =
		options_read(step->arena, tables, options, &fixture->setup.options);

	fixture->setup.seats = (int)step->replay->nicks.count;
	return wrong ? wrong : game_check_setup(step->arena, fixture->game, &fixture->setup);
}

static bool seating_is_fair(const struct step *step)
{
	struct strings joined = json_strings_at(step->arena, step->entry, "joined");
	struct strings nicks = step->replay->nicks;
	struct stream stream = chance_stream(&step->match->chance, "seating");
	int places[MAX_SEATS] = {0};
	bool fair = joined.count == nicks.count;

	for (size_t i = 0; i < nicks.count; i++)
		places[i] = (int)i;
	if (!text_equal(json_text_at(json_object_get(step->entry, "settings"), "seating"),
			"listed"))
		stream_shuffle(&stream, places, nicks.count);
	for (size_t i = 0; fair && i < nicks.count; i++)
		fair = text_equal(joined.items[i], nicks.items[places[i]]);
	return fair;
}

static const struct message *take_position(const struct step *step, const struct facts *position)
{
	const struct fixture *fixture = &step->match->fixture;
	const struct message *wrong = NULL;
	struct game_state *state =
		fixture->game->rules->read(step->arena, &fixture->setup, position, &wrong);

	if (!state)
		return MESSAGE(step->arena, "verify.illegal", ARG_MESSAGE("reason", wrong));
	step->match->state = state;
	return NULL;
}

static const struct message *take_changes(const struct step *step)
{
	struct strings changes = json_strings_at(step->arena, step->entry, "changes");
	struct facts position = position_of(step);
	struct fact fact;

	FOR_EACH (change, changes) {
		if (text_starts(*change, "unset "))
			facts_unset(&position, *change + strlen("unset "));
		else if (text_starts(*change, "set ") &&
			 fact_read(step->arena, *change + strlen("set "), &fact))
			facts_set(step->arena, &position, fact.key, fact.value);
		else
			return malformed(step);
	}
	return take_position(step, &position);
}

static const struct message *start(struct step *step)
{
	struct replay *replay = step->replay;
	struct match *match = step->match;
	struct events unheard = {0};

	replay->uid = json_text_at(step->entry, "uid");
	replay->name = json_text_at(step->entry, "name");
	replay->server_key = json_text_at(step->entry, "server_key");
	replay->seed_chosen = json_flag_at(step->entry, "seed_chosen");
	replay->nicks = json_strings_at(step->arena, step->entry, "seats");
	replay->next_phase_id = 1;
	if (!replay->uid || !replay->name || !public_key_is_valid(replay->server_key) ||
	    !take_next_phase(step))
		return malformed(step);
	if (!text_equal(chain_seed_hash(step->arena, &match->chance.seed),
			json_text_at(step->entry, "seed_hash")))
		return MESSAGE(step->arena, "verify.seed");

	const struct message *wrong = read_fixture(step);

	if (wrong)
		return wrong;
	if (!seating_is_fair(step))
		return MESSAGE(step->arena, "verify.seating");
	match->state = match->fixture.game->rules->start(step->arena, &match->fixture.setup,
							 &match->chance, &unheard);
	if (json_object_get(step->entry, "changes")) {
		step->remark = "verify.remark.position";
		wrong = take_changes(step);
	}
	return wrong ? wrong : open_phase(step);
}

static const struct message *apply(struct step *step, viewer_t sender, struct strings orders)
{
	struct refusal refusal;
	enum outcome outcome = match_apply(step->match, sender, orders, NULL, &refusal);

	if (outcome == ORDERS_REFUSED)
		return MESSAGE(step->arena, "verify.illegal",
			       ARG_MESSAGE("reason", refusal.reason));
	if (outcome == ORDERS_ENDED_PHASE)
		return open_phase(step);
	return sender == VIEWER_GM ? check_position(step) : NULL;
}

static const struct message *moderate(struct step *step)
{
	if (!game_takes_masters_orders(step->match->fixture.game))
		return malformed(step);
	return apply(step, VIEWER_GM, json_strings_at(step->arena, step->entry, "orders"));
}

static const struct message *take_orders(struct step *step)
{
	struct strings orders = json_strings_at(step->arena, step->entry, "orders");
	const struct message *wrong = NULL;

	if (step->replay->seats[step->seat].key) {
		if (text_equal(json_text_at(step->entry, "by"), "bot"))
			step->remark = "verify.remark.bot";
		else
			wrong = step_check_signed_orders(step, orders);
	}
	return wrong ? wrong : apply(step, step->seat, orders);
}

static const struct message *resolve(struct step *step)
{
	if (match_pace(step->match).timing == UNTIMED)
		return malformed(step);
	match_resolve(step->match, NULL);
	return open_phase(step);
}

static const struct message *correct(struct step *step)
{
	const struct message *wrong = take_changes(step);

	return wrong ? wrong : check_position(step);
}

static const struct message *roll_back(struct step *step)
{
	FOR_EACH (opening, step->replay->openings) {
		if (opening->phase_id != json_number_at(step->entry, "to"))
			continue;

		const struct message *wrong = take_position(step, &opening->position);

		return wrong ? wrong : open_phase(step);
	}
	return malformed(step);
}

static const struct message *finish(struct step *step)
{
	const struct message *wrong = check_position(step);

	step->replay->is_over = true;
	return wrong;
}

static const struct message *unpin(struct step *step)
{
	step->replay->seats[step->seat].key = NULL;
	return NULL;
}

static const struct message *replace(struct step *step)
{
	const char *nick = json_text_at(step->entry, "nick");

	if (!nick)
		return malformed(step);
	step->replay->nicks.items[step->seat - 1] = nick;
	step->replay->seats[step->seat] = (struct replayed_seat){0};
	return NULL;
}

static const struct message *restore(struct step *step)
{
	step->remark = "verify.remark.restore";
	return take_next_phase(step) ? NULL : malformed(step);
}

enum {
	NAMES_SEAT = 1 << 0,
	IS_MASTERS = 1 << 1,
};

/* Any other kind leaves the game alone. If it did not, the next position will not match. */
static const struct kind {
	const char *name;
	unsigned traits;
	const struct message *(*replay)(struct step *step);
} kinds[] = {
	{"start", 0, start},
	{"orders", NAMES_SEAT, take_orders},
	{"resolve", 0, resolve},
	{"moderate", IS_MASTERS, moderate},
	{"correct", IS_MASTERS, correct},
	{"rollback", IS_MASTERS, roll_back},
	{"finish", IS_MASTERS, finish},
	{"pin", NAMES_SEAT, step_pin},
	{"unpin", NAMES_SEAT | IS_MASTERS, unpin},
	{"replace", NAMES_SEAT | IS_MASTERS, replace},
	{"resign", NAMES_SEAT, step_resign},
	{"restore", 0, restore},
};

static const struct message *replay_kind(struct step *step, const struct kind *kind)
{
	if (step->replay->is_over)
		return MESSAGE(step->arena, "verify.after-end");
	if ((kind->traits & NAMES_SEAT) && !step->seat)
		return malformed(step);
	/* Leaving out "by" must not keep an intervention off the list. */
	step->by_master |= (kind->traits & IS_MASTERS) != 0;
	return kind->replay(step);
}

static const char *details_of(struct arena *arena, const json_t *entry)
{
	static const char *const plain[] = {"kind", "phase", "at", "by", "position", "signed"};
	json_t *details = json_in(arena, json_deep_copy(entry));

	for (size_t i = 0; i < COUNT_OF(plain); i++)
		json_object_del(details, plain[i]);
	if (text_equal(json_text_at(entry, "kind"), "start"))
		return text_format(arena, " %s",
				   json_write(arena, json_object_get(entry, "changes")));
	return json_object_size(details) ? text_format(arena, " %s", json_write(arena, details))
					 : "";
}

const struct message *replay_entry(struct replay *replay, const json_t *entry,
				   const struct message **remark)
{
	struct match *match = &replay->match;
	struct arena *arena = match->arena;
	const char *kind = json_text_at(entry, "kind");
	int64_t seat = json_number_at(entry, "seat");
	struct step step = {replay,
			    arena,
			    match,
			    entry,
			    seat >= 1 && seat <= match->fixture.setup.seats ? (seat_t)seat : 0,
			    text_equal(json_text_at(entry, "by"), "master")};
	const struct message *wrong = NULL;

	*remark = NULL;
	if (!kind || text_equal(kind, "start") == (match->state != NULL))
		return malformed(&step);
	if (json_number_at(entry, "phase") != match->chance.phase_id)
		return MESSAGE(arena, "verify.phase", ARG_NUMBER("phase", match->chance.phase_id));
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (text_equal(kinds[i].name, kind))
			wrong = replay_kind(&step, &kinds[i]);
	if (!wrong && (step.by_master || step.remark))
		*remark = MESSAGE(arena, step.by_master ? "verify.remark.master" : step.remark,
				  ARG_TEXT("kind", kind), ARG_NUMBER("seat", step.seat),
				  ARG_TEXT("details", details_of(arena, entry)));
	return wrong;
}
