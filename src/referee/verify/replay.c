#include "referee/verify/replay.h"

#include <glib.h>
#include <string.h>

#include "games/lua/scripts.h"
#include "games/registry.h"
#include "proof/chain.h"
#include "proof/seating.h"
#include "referee/verify/step.h"

#define LONGEST_JUMP (1000 * 365 * DAY)

/* A reply key has room for no higher one. */
#define MAX_PHASE_ID 0xffffff
/* The end of the year 9999. It keeps sums of times in range. */
#define MAX_TIME INT64_C(253402300799)

static const struct message *malformed(const struct replay_step *step)
{
	return MESSAGE(step->arena, "verify.malformed");
}

static const struct message *script_failed(const struct replay_step *step,
					   const struct message *failure)
{
	return MESSAGE(step->arena, "verify.script-failed", ARG_MESSAGE("failure", failure));
}

static struct facts position_of(const struct replay_step *step)
{
	return step->match->match_setup.game->rules->write(step->arena, step->match->state);
}

static const struct message *check_position(const struct replay_step *step)
{
	struct facts position = position_of(step);

	step->replay->is_over = match_is_over(step->match);
	/* Whatever changes the position may have a seat awaited again. */
	FOR_EACH_SEAT (seat, (int)step->replay->nicks.count) {
		struct attendance *attendance = &step->replay->seats[seat].attendance;

		attendance->has_sent = attendance->is_being_abandoned = false;
	}
	if (text_equal(chain_position_hash(step->arena, &position),
		       json_text_at(step->entry, "position")))
		return NULL;
	return MESSAGE(step->arena, "verify.position");
}

static const struct message *open_phase(const struct replay_step *step)
{
	struct replay *replay = step->replay;

	step->match->chance.phase_id = replay->next_phase_id++;
	PUSH(step->arena, replay->openings,
	     (struct opening){step->match->chance.phase_id, position_of(step)});
	replay->opened_at = step->at;
	return check_position(step);
}

static bool take_next_phase(const struct replay_step *step)
{
	int64_t next = json_number_at(step->entry, "next_phase");

	if (next < step->replay->next_phase_id || next > MAX_PHASE_ID)
		return false;
	step->replay->next_phase_id = next;
	return true;
}

/* It runs the record's own text, whatever is installed. */
static const struct message *load_script(const struct replay_step *step, const char *hash)
{
	struct replay *replay = step->replay;
	const struct message *wrong = NULL;

	if (!replay->script || !text_equal(script_hash(step->arena, replay->script), hash))
		return MESSAGE(step->arena, "verify.script.other-text");

	const struct game *game = script_load(step->arena, replay->script, &wrong);

	if (!game)
		return script_failed(step, wrong);
	if (!text_equal(game->id, json_text_at(step->entry, "game")))
		return malformed(step);
	step->match->match_setup.game = game;
	PUSH(step->arena, replay->editions, game);
	return NULL;
}

static const struct message *read_match_setup(const struct replay_step *step)
{
	struct match_setup *match_setup = &step->match->match_setup;
	const char *id = json_text_at(step->entry, "game"), *name;
	int64_t version = json_number_at(step->entry, "rules_version");
	struct facts stored = {0};
	const char *hash = json_text_at(json_object_get(step->entry, "options"), SCRIPT_OPTION);
	json_t *value;

	match_setup->game = hash ? NULL : game_built_in(id);

	const struct message *wrong = hash ? load_script(step, hash) : NULL;

	if (wrong)
		return wrong;
	if (!match_setup->game || (!hash && match_setup->game->script) ||
	    !game_has_version(match_setup->game, version))
		return MESSAGE(step->arena, "verify.other-rules");
	json_object_foreach (json_object_get(step->entry, "options"), name, value)
		facts_add(step->arena, &stored, name,
			  json_is_string(value) ? json_string_value(value) : "");

	wrong = options_recall(step->arena, match_setup->game->options, &stored,
			       &match_setup->setup.options);

	match_setup->setup.rules_version = (int)version;
	match_setup->setup.seats = (int)step->replay->nicks.count;
	return wrong ? wrong
		     : game_check_setup(step->arena, match_setup->game, &match_setup->setup);
}

static bool seating_is_fair(const struct replay_step *step)
{
	struct strings joined = json_strings_at(step->arena, step->entry, "joined");
	struct strings nicks = step->replay->nicks;
	struct strings lists = json_strings_at(step->arena, step->entry, "preferences");
	struct ranking *rankings = NEW_ARRAY(step->arena, struct ranking, nicks.count);
	bool is_listed = text_equal(
		json_text_at(json_object_get(step->entry, "settings"), "seating"), "listed");
	bool fair = joined.count == nicks.count && (!lists.count || lists.count == nicks.count);

	for (size_t i = 0; fair && i < lists.count; i++)
		rankings[i] = ranking_read(step->arena, lists.items[i]);

	const seat_t *seats =
		seating_deal(step->arena, &step->match->chance, rankings, nicks.count);

	for (size_t i = 0; fair && i < nicks.count; i++)
		fair = text_equal(joined.items[i],
				  nicks.items[is_listed ? i : (size_t)seats[i] - 1]);
	return fair;
}

static const struct message *take_position(const struct replay_step *step,
					   const struct facts *position)
{
	const struct match_setup *match_setup = &step->match->match_setup;
	const struct message *wrong = NULL;
	struct game_state *state =
		match_setup->game->rules->read(step->arena, &match_setup->setup, position, &wrong);

	if (!state)
		return MESSAGE(step->arena, "verify.illegal", ARG_MESSAGE("reason", wrong));
	step->match->state = state;
	step_reseat(step);
	return NULL;
}

static const struct message *take_changes(const struct replay_step *step)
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

static void read_settings(const struct replay_step *step)
{
	const char *name;
	json_t *value;

	json_object_foreach (json_object_get(step->entry, "settings"), name, value)
		if (json_is_string(value))
			facts_add(step->arena, &step->replay->settings, name,
				  json_string_value(value));
}

/* Or a record of "saga " would pass for that of "saga", and set its mails aside. */
static bool is_plain_name(const char *name)
{
	return name && g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_-]*\\z", name, 0, 0);
}

static const struct message *start(struct replay_step *step)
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
	read_settings(step);
	if (!replay->uid || !is_plain_name(replay->name) ||
	    !public_key_is_valid(replay->server_key) || !take_next_phase(step))
		return malformed(step);
	if (!text_equal(chain_seed_hash(step->arena, &match->chance.seed),
			json_text_at(step->entry, "seed_hash")))
		return MESSAGE(step->arena, "verify.seed");

	const struct message *wrong = read_match_setup(step);

	if (wrong)
		return wrong;
	if (!seating_is_fair(step))
		return MESSAGE(step->arena, "verify.seating");
	match->state = match->match_setup.game->rules->start(step->arena, &match->match_setup.setup,
							     &match->chance, &unheard);
	if ((wrong = match_take_failure(step->arena)))
		return script_failed(step, wrong);
	if (json_object_get(step->entry, "changes")) {
		step->remark = "verify.remark.position";
		wrong = take_changes(step);
	}
	return wrong ? wrong : open_phase(step);
}

static const struct message *apply(struct replay_step *step, viewer_t sender, struct strings orders)
{
	struct refusal refusal;
	enum outcome outcome = match_apply(step->match, sender, orders, NULL, &refusal);

	if (outcome == ORDERS_REFUSED)
		return MESSAGE(step->arena, "verify.illegal",
			       ARG_MESSAGE("reason", refusal.reason));
	if (outcome == ORDERS_ENDED_PHASE)
		return open_phase(step);
	if (sender == VIEWER_GM)
		return check_position(step);
	return json_object_get(step->entry, "position") ? MESSAGE(step->arena, "verify.position")
							: NULL;
}

static const struct message *moderate(struct replay_step *step)
{
	if (!game_takes_masters_orders(step->match->match_setup.game))
		return malformed(step);
	return apply(step, VIEWER_GM, json_strings_at(step->arena, step->entry, "orders"));
}

static const struct message *release(struct replay_step *step)
{
	const struct message *wrong = step_note_release(step);

	return wrong ? wrong
		     : apply(step, VIEWER_GM, json_strings_at(step->arena, step->entry, "orders"));
}

static const struct message *take_orders(struct replay_step *step)
{
	struct strings orders = json_strings_at(step->arena, step->entry, "orders");
	const struct message *wrong = NULL;
	bool by_bot = text_equal(json_text_at(step->entry, "by"), "bot");
	struct replayed_seat *seat = &step->replay->seats[step->seat];

	if (seat->key)
		wrong = by_bot ? step_check_stand_in(step, orders)
			       : step_check_signed_orders(step, orders);
	step_note_sheet(step, orders);
	if (!by_bot && !step->by_master)
		step_note_own_orders(step);
	seat->attendance.has_sent = seat->attendance.removed_by != step->replay->entries - 1;
	/* A block's commands follow its orders at once. */
	FOR_EACH_SEAT (other, (int)step->replay->nicks.count)
		if (other != step->seat)
			step->replay->seats[other].block.opened_phase_id = 0;
	return wrong ? wrong : apply(step, step->seat, orders);
}

static const struct message *resolve(struct replay_step *step)
{
	if (match_phase_info(step->match).timing == UNTIMED)
		return malformed(step);
	step_note_silence(step);

	const struct message *failure = match_resolve(step->match, NULL);

	return failure ? script_failed(step, failure) : open_phase(step);
}

static const struct message *correct(struct replay_step *step)
{
	const struct message *wrong = take_changes(step);

	return wrong ? wrong : check_position(step);
}

static const struct message *change_edition(struct replay_step *step)
{
	const struct match_setup *match_setup = &step->match->match_setup;
	const struct game *former = match_setup->game;
	struct facts position = position_of(step);
	const struct message *wrong = former->script ? read_match_setup(step) : malformed(step);

	if (wrong)
		return wrong;
	if (!match_setup->game || !match_setup->game->script ||
	    !text_equal(match_setup->game->id, former->id))
		return malformed(step);
	/* The remark is owed whoever the entry says it is by. */
	step->remark = step->masters_remark = "verify.remark.edition";
	wrong = take_position(step, &position);
	return wrong ? wrong : check_position(step);
}

static const struct message *roll_back(struct replay_step *step)
{
	FOR_EACH (opening, step->replay->openings) {
		if (opening->phase_id != json_number_at(step->entry, "to"))
			continue;

		const struct message *wrong = take_position(step, &opening->position);

		return wrong ? wrong : open_phase(step);
	}
	return malformed(step);
}

static const struct message *finish(struct replay_step *step)
{
	const struct message *wrong = check_position(step);

	step->replay->is_over = true;
	return wrong;
}

static const struct message *unpin(struct replay_step *step)
{
	step->replay->seats[step->seat].key = NULL;
	return NULL;
}

static const struct message *replace(struct replay_step *step)
{
	const char *nick = json_text_at(step->entry, "nick");

	if (!nick)
		return malformed(step);
	step->replay->nicks.items[step->seat - 1] = nick;
	step->replay->seats[step->seat] = (struct replayed_seat){0};
	return step_set_left(step, false);
}

static const struct message *resign(struct replay_step *step)
{
	const struct message *wrong = step_resign(step);

	return wrong ? wrong : step_set_left(step, true);
}

static const struct message *readdress(struct replay_step *step)
{
	const struct message *wrong = step_readdress(step);

	return wrong ? wrong : step_set_left(step, false);
}

static const struct message *restore(struct replay_step *step)
{
	step->remark = "verify.remark.restore";
	return take_next_phase(step) ? NULL : malformed(step);
}

/* The record does not say which times moved with the clock, so the server gets the doubt. */
static const struct message *follow_clock(struct replay_step *step)
{
	struct replay *replay = step->replay;
	int64_t seconds = json_number_at(step->entry, "seconds");

	if (seconds < -LONGEST_JUMP || seconds > LONGEST_JUMP)
		return malformed(step);
	step->remark = "verify.remark.clock";
	if (seconds < 0)
		replay->opened_at = MAX(replay->opened_at + seconds, 0);
	FOR_EACH_SEAT (seat, step->match->match_setup.setup.seats)
		if (seconds > 0 && replay->seats[seat].attendance.away_until)
			replay->seats[seat].attendance.away_until += seconds;
	return NULL;
}

static const struct message *set_option(struct replay_step *step)
{
	const char *name = json_text_at(step->entry, "name");
	const char *value = json_text_at(step->entry, "value");

	if (!name)
		return malformed(step);
	if (value)
		facts_set(step->arena, &step->replay->settings, name, value);
	else
		facts_unset(&step->replay->settings, name);
	step->masters_remark = value ? "verify.remark.option" : "verify.remark.option-unset";
	return NULL;
}

static const struct message *resume(struct replay_step *step)
{
	if (text_equal(json_text_at(step->entry, "by"), "players"))
		step->remark = "verify.remark.players-resume";
	else
		step->by_master = true;
	return NULL;
}

enum {
	NAMES_SEAT = 1 << 0,
	IS_MASTERS = 1 << 1,
	MAY_FOLLOW_END = 1 << 2,
};

/* Any other kind leaves the game alone. If it did not, the next position will not match. */
static const struct kind {
	const char *name;
	unsigned traits;
	const struct message *(*replay)(struct replay_step *step);
	const char *masters_remark;
} kinds[] = {
	{"start", 0, start},
	{"orders", NAMES_SEAT, take_orders},
	{"resolve", 0, resolve},
	{"release", 0, release},
	{"report", IS_MASTERS | MAY_FOLLOW_END, step_correct_report, "verify.remark.report"},
	{"moderate", IS_MASTERS, moderate},
	{"correct", IS_MASTERS, correct},
	{"edition", 0, change_edition},
	{"rollback", IS_MASTERS, roll_back},
	{"finish", IS_MASTERS, finish},
	{"pin", NAMES_SEAT, step_pin},
	{"unpin", NAMES_SEAT | IS_MASTERS, unpin},
	{"join", 0, step_join},
	{"replace", NAMES_SEAT | IS_MASTERS, replace},
	{"resign", NAMES_SEAT | MAY_FOLLOW_END, resign, "verify.remark.removed"},
	{"readdress", NAMES_SEAT | IS_MASTERS | MAY_FOLLOW_END, readdress,
	 "verify.remark.readdress"},
	{"away", NAMES_SEAT, step_away},
	{"back", NAMES_SEAT | MAY_FOLLOW_END, step_back},
	{"abandoned", NAMES_SEAT, step_abandon},
	{"option", IS_MASTERS | MAY_FOLLOW_END, set_option},
	{"resume", MAY_FOLLOW_END, resume},
	{"roll", 0, step_roll},
	{"restore", 0, restore},
	{"clock", 0, follow_clock},
};

static const struct message *replay_kind(struct replay_step *step, const struct kind *kind)
{
	if (step->replay->is_over && !(kind->traits & MAY_FOLLOW_END))
		return MESSAGE(step->arena, "verify.after-end");
	if ((kind->traits & NAMES_SEAT) && !step->seat)
		return malformed(step);
	/* Leaving out "by" must not keep an intervention off the list. */
	step->by_master |= (kind->traits & IS_MASTERS) != 0;
	if (kind->masters_remark)
		step->masters_remark = kind->masters_remark;
	return kind->replay(step);
}

static const char *details_of(struct arena *arena, const json_t *entry)
{
	static const char *const plain[] = {"kind",     "phase",  "at",      "by",
					    "position", "signed", "changed", STRICT_MEMBER};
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
	struct replay_step step = {
		replay,
		arena,
		match,
		entry,
		seat >= 1 && seat <= match->match_setup.setup.seats ? (seat_t)seat : 0,
		text_equal(json_text_at(entry, "by"), "master"),
		json_number_at(entry, "at"),
		.masters_remark = "verify.remark.master"};
	const struct message *wrong = NULL;

	*remark = NULL;
	if (!kind || text_equal(kind, "start") == (match->state != NULL) || step.at < 0 ||
	    step.at > MAX_TIME)
		return malformed(&step);
	if (json_number_at(entry, "phase") != match->chance.phase_id)
		return MESSAGE(arena, "verify.phase", ARG_NUMBER("phase", match->chance.phase_id));
	replay->entries++;
	replay->is_strict |= json_flag_at(entry, STRICT_MEMBER);
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (text_equal(kinds[i].name, kind))
			wrong = replay_kind(&step, &kinds[i]);

	const struct message *failure = match_take_failure(arena);

	if (failure)
		return script_failed(&step, failure);
	if (!wrong && (step.by_master || step.remark))
		*remark = MESSAGE(
			arena, step.by_master ? step.masters_remark : step.remark,
			ARG_TEXT("name", json_text_at(entry, "name")),
			ARG_TEXT("value", json_text_at(entry, "value")),
			ARG_NUMBER("signed_for",
				   json_number_at(json_object_get(entry, "signed"), "phase")),
			ARG_NUMBER("turn", json_number_at(entry, "turn")),
			ARG_TEXT("for", json_text_at(entry, "for")), ARG_TEXT("kind", kind),
			ARG_NUMBER("seat", step.seat),
			ARG_TEXT("details", details_of(arena, entry)));
	return wrong;
}
