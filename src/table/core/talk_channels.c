#include "table/core/talk_channels.h"

#include "base/look_alike.h"
#include "table/core/reading.h"
#include "table/core/settings.h"
#include "table/parse/talk/alliance_line.h"

const struct message *press_forbids(const struct table *table, enum press needed)
{
	static const char *const reasons[] = {[PRESS_OFF] = "press.is-off",
					      [PRESS_PUBLIC] = "press.is-public",
					      [PRESS_PRIVATE] = "press.is-signed"};
	enum press press = table_press(table);

	return press < needed ? MESSAGE(table->arena, reasons[press]) : NULL;
}

const struct message *press_forbids_master(const struct table *table, enum press needed)
{
	return table->row.seats && table_press(table) < needed && table_playing_master(table)
		       ? MESSAGE(table->arena, "press.master-plays")
		       : NULL;
}

struct talk_channels talk_channels_of_seat(const struct table *table, seat_t seat)
{
	struct talk_channels all =
		view_talk_channels(table->arena, table->game->views, table_view(table, seat));
	const struct message *no_private = press_forbids(table, PRESS_PRIVATE);

	if (!no_private)
		return all;
	all.why_no_whispers = no_private;
	FOR_EACH (channel, all.channels)
		channel->why_closed = no_private;
	if (table_press(table) == PRESS_OFF)
		all.open.why_closed = no_private;
	return all;
}

static struct alliances alliances_meeting(const struct table *table, audience_t hearing)
{
	return table->state && table_offers(table, ALLIANCES_SETTING)
		       ? alliances_load(table->transaction->db, table->row.id, hearing)
		       : (struct alliances){0};
}

struct alliances alliances_known_to(const struct table *table, const struct member *member)
{
	return alliances_meeting(table, table_hearing(table, member));
}

bool players_form_alliances(const struct table *table)
{
	return text_equal(table_switch(table, ALLIANCES_SETTING), "players");
}

const char *alliance_conversation(struct arena *arena, seat_t founder, const char *name)
{
	return text_format(arena, "alliance-%d-%s", founder, alliance_name_key(arena, name));
}

const struct message *alliance_label(struct arena *arena, const struct alliance *alliance)
{
	return MESSAGE(arena, alliance->founder ? "alliance.label" : "alliance.masters-label",
		       ARG_TEXT("name", alliance->name), ARG_TEXT("founder", alliance->founder));
}

static const char *full_name(struct arena *arena, const struct alliance *alliance)
{
	return alliance->founder ? text_format(arena, "%s (%s)", alliance->name, alliance->founder)
				 : alliance->name;
}

enum naming alliance_naming(struct arena *arena, const struct alliance *alliance, const char *typed)
{
	const char *key = alliance_name_key(arena, typed);

	if (text_equal(key, alliance_name_key(arena, full_name(arena, alliance))) ||
	    text_equal(key, alliance->conversation))
		return NAMED_IN_FULL;
	return text_equal(key, alliance_name_key(arena, alliance->name)) ? NAMED_IN_SHORT
									 : NOT_NAMED;
}

struct talk_channel alliance_channel(const struct table *table, const struct alliance *alliance)
{
	return (struct talk_channel){full_name(table->arena, alliance),
				     alliance_label(table->arena, alliance),
				     audience_minus(alliance->members, table->phase_info.out),
				     .conversation = alliance->conversation};
}

static bool names_clash(struct arena *arena, const char *one, const char *other)
{
	return names_look_alike(arena, alliance_name_key(arena, one),
				alliance_name_key(arena, other));
}

static bool has_namesake(struct arena *arena, const struct alliance *alliance,
			 struct alliances known, struct talk_channels of_game)
{
	FOR_EACH (other, known)
		if (other != alliance && names_clash(arena, other->name, alliance->name))
			return true;
	FOR_EACH (channel, of_game.channels)
		if (!channel->conversation && names_clash(arena, channel->name, alliance->name))
			return true;
	return false;
}

struct talk_channels talk_channels_with_alliances(const struct table *table, seat_t seat)
{
	struct talk_channels all = talk_channels_of_seat(table, seat), own = all;
	struct alliances known = alliances_meeting(table, AUDIENCE_OF(seat));

	if (!known.count)
		return all;
	all.channels.items = NULL;
	all.channels.count = 0;
	FOR_EACH (channel, own.channels) {
		if (!channel->name)
			channel->name = channel->conversation = "team";
		PUSH(table->arena, all.channels, *channel);
	}
	FOR_EACH (alliance, known) {
		struct talk_channel channel = alliance_channel(table, alliance);

		if (!has_namesake(table->arena, alliance, known, own))
			channel.name = alliance->name;
		channel.why_closed = all.why_no_whispers;
		if (audience_has(channel.audience, seat))
			PUSH(table->arena, all.channels, channel);
	}
	return all;
}

struct seat_channels talk_channels_at(const struct table *table)
{
	struct seat_channels seat_channels = {
		NEW_ARRAY(table->arena, struct talk_channels, table->row.seats + 1)};

	FOR_EACH_SEAT (seat, table->row.seats)
		seat_channels.of_seat[seat] = talk_channels_of_seat(table, seat);
	return seat_channels;
}

static const struct talk_channel *channel_named(struct talk_channels talk_channels,
						const char *name)
{
	FOR_EACH (channel, talk_channels.channels)
		if (text_equal(channel->name, name))
			return channel;
	return NULL;
}

static bool has_new_channel(struct talk_channels before, struct talk_channels after)
{
	FOR_EACH (channel, after.channels)
		if (!channel_named(before, channel->name))
			return true;
	return false;
}

static bool team_has_grown(struct talk_channels before, struct talk_channels after)
{
	FOR_EACH (channel, after.channels) {
		const struct talk_channel *was = channel_named(before, channel->name);

		if (was && !audience_within(channel->audience, was->audience))
			return true;
	}
	return false;
}

static void note(struct table *table, struct widening widening)
{
	if (!audience_is_empty(widening.say) || !audience_is_empty(widening.team) ||
	    !audience_is_empty(widening.moved) || !audience_is_empty(widening.holder) ||
	    !audience_is_empty(widening.silenced))
		widening_add(table->transaction->db, table->row.id, table->row.phase_id, widening);
}

void talk_channels_announce_changes(struct table *table, const struct seat_channels *before)
{
	bool is_over = table->game->rules->is_over(table->state);
	struct widening widening = {0};

	FOR_EACH_SEAT (seat, table->row.seats) {
		struct talk_channels was = before->of_seat[seat],
				     is = talk_channels_of_seat(table, seat);
		audience_t gained = audience_is_public(was.open.audience)
					    ? AUDIENCE_NONE
					    : audience_minus(is.open.audience, was.open.audience);

		if (!audience_is_empty(gained))
			audience_add(&widening.say, seat);
		if (audience_is_public(was.open.audience) && !audience_is_public(is.open.audience))
			audience_add(&widening.silenced, seat);
		if (audience_is_public(gained) && !is_over)
			ANNOUNCE(table, AUDIENCE_OF(seat), "event.voice-regained",
				 ARG_SEAT("seat", seat));
		/* A seat that leaves its channel may come back to it, and find others there. */
		if (team_has_grown(was, is) || (was.channels.count && !is.channels.count))
			audience_add(&widening.team, seat);
		if (!was.channels.count || !has_new_channel(was, is) || is_over)
			continue;
		audience_add(&widening.moved, seat);
		ANNOUNCE(table, AUDIENCE_OF(seat), "event.new-channel", ARG_SEAT("seat", seat));
	}
	note(table, widening);
}

void talk_channels_note_restore(struct table *table)
{
	bool can_silence = table->fault || table->game->views->talk_channels;

	note(table, (struct widening){.say = can_silence ? AUDIENCE_SEATS : AUDIENCE_NONE,
				      .team = AUDIENCE_SEATS,
				      .holder = AUDIENCE_SEATS});
}

void talk_channels_note_out(struct table *table, audience_t seats)
{
	note(table, (struct widening){.silenced = seats, .team = seats});
}

void talk_channels_note_new_holder(struct table *table, seat_t seat)
{
	note(table, (struct widening){.holder = audience_seats(AUDIENCE_OF(seat))});
}

void talk_channels_note_joining(struct table *table, audience_t seats, audience_t members)
{
	struct alliances others = alliances_meeting(table, seats);
	struct widening widening = {.team = members};

	FOR_EACH (other, others)
		widening.moved =
			audience_union(widening.moved, audience_common(other->members, seats));
	note(table, widening);
}

void talk_channels_note_leaving(struct table *table, audience_t seats)
{
	note(table, (struct widening){.moved = seats});
}

/* For a phase that the game has not had, such as the lobby, they are those of no seat. */
static struct talk_channels channels_as_phase_opened(const struct table *table, seat_t seat,
						     int64_t phase_id)
{
	const struct game_state *state = table_opening_state(table, phase_id);

	return state ? view_talk_channels(table->arena, table->game->views,
					  table->game->rules->view(table->arena, state, seat))
		     : (struct talk_channels){.open = {.audience = AUDIENCE_ALL}};
}

struct widening talk_channels_widened(const struct table *table, seat_t seat, int64_t phase_id)
{
	const struct game_views *views = table->game->views;
	struct widening widening = widenings_since(table->transaction->db, table->row.id, phase_id);

	if (!seat || !(views->talk_channels || views->team))
		return widening;

	struct talk_channels is = talk_channels_of_seat(table, seat);

	/* `finish` opens no phase, and lets everyone hear a seat that the rules have silenced. */
	if (table->row.stage == STAGE_OVER && !audience_is_public(is.open.audience))
		audience_add(&widening.say, seat);
	if (phase_id == table->row.phase_id)
		return widening;

	struct talk_channels was = channels_as_phase_opened(table, seat, phase_id);

	if (!audience_within(is.open.audience, was.open.audience))
		audience_add(&widening.say, seat);
	widening.say = audience_union(widening.say, widening.silenced);
	if (team_has_grown(was, is))
		audience_add(&widening.team, seat);
	if (has_new_channel(was, is))
		audience_add(&widening.moved, seat);
	return widening;
}
