#include "table/talk/conversations.h"

#include "table/core/masters.h"
#include "table/core/settings.h"
#include "table/core/talk_channels.h"

/* One member's standing in talk, worked out once for all their conversations. */
struct voice {
	const struct table *table;
	struct arena *arena;
	const struct member *member;
	seat_t own;                            /* their seat, or 0 */
	audience_t reach;                      /* who may hear them at all */
	LIST_OF(struct talk_channel) channels; /* under their conversations' names */
	const struct message *why_no_table_talk,
		*why_no_whispers; /* by the game's rules, for now */
};

static const char *name_with_seats(struct arena *arena, const char *start, audience_t seats)
{
	struct buffer name = {arena};

	buffer_add(&name, start);
	FOR_EACH_SEAT_IN (seat, seats)
		buffer_format(&name, "-%d", seat);
	return buffer_text(&name);
}

const char *conversation_private_name(struct arena *arena, audience_t seats)
{
	return name_with_seats(arena, "private", seats);
}

const char *conversation_unsigned_name(struct arena *arena, audience_t seats, bool for_writing)
{
	return name_with_seats(arena, for_writing ? "unsigned-to" : "unsigned", seats);
}

bool conversation_is_unsigned(const char *name)
{
	return name &&
	       (text_equal(name, NEWSPAPER_CONVERSATION) || text_starts(name, "unsigned-to-"));
}

audience_t conversation_seats(const struct table *table, const char *name)
{
	struct strings parts = text_split(table->arena, name, '-');
	audience_t seats = {0};
	int64_t seat;

	FOR_EACH (part, parts)
		if (text_number(*part, 1, table->row.seats, &seat))
			audience_add(&seats, seat);
	return seats;
}

const char *conversation_notes_name(struct arena *arena, seat_t seat)
{
	return text_format(arena, "notes-%d", seat);
}

const char *conversation_team_name(struct arena *arena, const struct talk_channel *channel)
{
	if (channel->conversation)
		return channel->conversation;
	return channel->name ? text_format(arena, "team-%s", channel->name) : "team";
}

static struct talk_channel open_channel(const struct table *table, const struct member *member)
{
	return member->seat && table->row.stage == STAGE_RUNNING
		       ? talk_channels_of_seat(table, member->seat).open
		       : (struct talk_channel){.audience = AUDIENCE_ALL};
}

const char *conversation_open_name(const struct table *table, const struct member *member)
{
	const char *name = open_channel(table, member).name;

	return name ? name : TABLE_CONVERSATION;
}

static const struct talk_channel *channel_named(const struct voice *voice, const char *name)
{
	FOR_EACH (channel, voice->channels)
		if (text_equal(channel->name, name))
			return channel;
	return NULL;
}

static void add_channel(struct voice *voice, struct talk_channel channel, const char *name)
{
	channel.name = name;
	if (voice->member->role == ROLE_MASTER || voice->table->row.stage != STAGE_RUNNING)
		channel.why_closed = NULL;
	if (!channel_named(voice, name))
		PUSH(voice->arena, voice->channels, channel);
}

/* Returns who may hear the seat. */
static audience_t add_channels(struct voice *voice, struct talk_channels channels)
{
	FOR_EACH (channel, channels.channels)
		add_channel(voice, *channel, conversation_team_name(voice->arena, channel));
	if (voice->table->row.stage == STAGE_RUNNING && voice->member->role == ROLE_PLAYER) {
		voice->why_no_table_talk = channels.open.why_closed;
		voice->why_no_whispers = channels.why_no_whispers;
	}
	if (voice->table->row.stage != STAGE_RUNNING || !channels.open.name)
		return AUDIENCE_ALL;
	add_channel(voice, channels.open, channels.open.name);
	return channels.open.audience;
}

static const struct message *why_no_lobby_talk(const struct table *table)
{
	const struct message *why = press_forbids(table, PRESS_PUBLIC);

	return why || !table_is_anonymous(table) ? why
						 : MESSAGE(table->arena, "anonymous.no-lobby-talk");
}

static struct voice voice_of(const struct table *table, const struct member *member)
{
	struct voice voice = {table, table->arena, member, member->seat};

	if (member->role == ROLE_WATCHER || member->standing != STANDING_ACTIVE || table->fault)
		return voice;
	if (member->role == ROLE_PLAYER) {
		voice.reach = member->seat ? add_channels(&voice, talk_channels_with_alliances(
									  table, member->seat))
					   : AUDIENCE_ALL;
		if (!member->seat)
			voice.why_no_table_talk = why_no_lobby_talk(table);
		return voice;
	}
	voice.why_no_table_talk = press_forbids_master(table, PRESS_PUBLIC);
	voice.reach = master_audience(table, member);
	if (table_is_blind(table, member))
		return voice;
	FOR_EACH_SEAT (seat, table->row.seats)
		add_channels(&voice, talk_channels_of_seat(table, seat));

	struct alliances alliances = alliances_known_to(table, member);

	FOR_EACH (alliance, alliances)
		add_channel(&voice, alliance_channel(table, alliance), alliance->conversation);
	return voice;
}

static struct readers readers_of(const struct table *table, audience_t audience)
{
	struct readers readers = {audience};

	/* Rows stay when their members leave, so the count never falls. */
	if (!audience_is_empty(audience) && !audience_is_public(audience))
		FOR_EACH (member, table->members)
			readers.holders += (*member)->role == ROLE_MASTER ||
					   audience_has(audience, (*member)->seat);
	return readers;
}

bool readers_cover(const struct table *table, struct readers expected, audience_t audience)
{
	return audience_is_public(expected.audience) ||
	       (audience_within(audience, expected.audience) &&
		readers_of(table, expected.audience).holders == expected.holders);
}

const char *readers_write(struct arena *arena, struct readers readers)
{
	return text_format(arena, "%s-%d", audience_write(arena, readers.audience),
			   readers.holders);
}

bool readers_read(struct arena *arena, const char *text, struct readers *readers)
{
	struct strings parts = text_split(arena, text ? text : "", '-');
	audience_t audience;
	int64_t holders;

	if (parts.count != 2 || !audience_read(parts.items[0], &audience) ||
	    !text_number(parts.items[1], 0, INT32_MAX, &holders))
		return false;
	*readers = (struct readers){audience, (int)holders};
	return true;
}

static void open_to(const struct voice *voice, struct conversation *conversation,
		    audience_t audience)
{
	audience_t others = audience_without(audience_seats(audience), voice->own);
	bool has_others = !audience_is_empty(others);
	bool master_reads =
		voice->member->role != ROLE_MASTER &&
		(audience_has(audience, VIEWER_GM) || table_has_seeing_master(voice->table));

	conversation->readers = readers_of(voice->table, audience);
	conversation->who_reads = MESSAGE(
		voice->arena,
		audience_is_public(audience)
			? (voice->table->game->rules->reseat ? "readers.all-and-newcomers"
							     : "readers.all")
		: master_reads ? (has_others ? "readers.seats-and-master" : "readers.master")
			       : (has_others ? "readers.seats" : "readers.nobody"),
		ARG_SEATS("seats", others));
}

static void close_for(const struct voice *voice, struct conversation *conversation, const char *why,
		      audience_t seats)
{
	conversation->who_reads =
		MESSAGE(voice->arena, audience_is_empty(voice->reach) ? "readers.no-voice" : why,
			ARG_SEATS("seat", seats));
}

static void describe_table(const struct voice *voice, struct conversation *conversation)
{
	conversation->title = MESSAGE(voice->arena, "conversation.table");
	if (voice->why_no_table_talk)
		conversation->who_reads = voice->why_no_table_talk;
	else if (audience_is_public(voice->reach))
		open_to(voice, conversation, AUDIENCE_ALL);
	else
		close_for(voice, conversation,
			  voice->own ? "readers.silenced" : "refusal.master-silenced",
			  AUDIENCE_NONE);
}

static bool has_newspaper(const struct table *table)
{
	return table->state && table_offers(table, NEWSPAPER_SETTING);
}

/* Whoever may speak at the table may write for it, until the end shows who wrote what. */
static void describe_newspaper(const struct voice *voice, struct conversation *conversation)
{
	if (has_newspaper(voice->table) && voice->table->row.stage == STAGE_RUNNING)
		describe_table(voice, conversation);
	else
		close_for(voice, conversation, "newspaper.closed", AUDIENCE_NONE);
	conversation->kind = CONVERSATION_NEWSPAPER;
	conversation->title = MESSAGE(voice->arena, "conversation.newspaper");
	if (!audience_is_empty(conversation->readers.audience))
		conversation->who_reads = MESSAGE(
			voice->arena, voice->own ? "readers.unsigned" : "readers.unsigned-master");
}

static audience_t out_of_reach(const struct voice *voice, audience_t seats)
{
	return audience_is_public(voice->reach) ? AUDIENCE_NONE
						: audience_minus(seats, voice->reach);
}

static bool can_reach(const struct voice *voice, audience_t seats)
{
	return audience_is_empty(out_of_reach(voice, seats));
}

static void describe_private(const struct voice *voice, struct conversation *conversation,
			     audience_t seats)
{
	audience_t others = audience_without(seats, voice->own);

	conversation->kind = CONVERSATION_PRIVATE;
	conversation->title =
		MESSAGE(voice->arena, "conversation.seats",
			ARG_SEATS("seats", audience_is_empty(others) ? seats : others));
	if (!voice->own)
		close_for(voice, conversation, "readers.overheard", AUDIENCE_NONE);
	else if (voice->why_no_whispers)
		conversation->who_reads = voice->why_no_whispers;
	else if (audience_size(seats) > voice->table->game->max_seats)
		close_for(voice, conversation, "readers.too-many", AUDIENCE_NONE);
	else if (!audience_is_empty(others) && audience_within(others, seats_left(voice->table)))
		close_for(voice, conversation, "readers.left", others);
	else if (!can_reach(voice, seats))
		close_for(voice, conversation, "refusal.out-of-earshot",
			  out_of_reach(voice, others));
	else
		open_to(voice, conversation, seats);
}

/* Whoever may write to those seats in private may do so unsigned, until the end shows who wrote
 * what. */
static void describe_unsigned_out(const struct voice *voice, struct conversation *conversation,
				  audience_t seats)
{
	const struct message *why_not = press_forbids(voice->table, PRESS_UNSIGNED);

	if (voice->table->row.stage != STAGE_RUNNING)
		close_for(voice, conversation, "unsigned.closed", AUDIENCE_NONE);
	else if (why_not)
		conversation->who_reads = why_not;
	else
		describe_private(voice, conversation,
				 audience_seats(audience_with(seats, voice->own)));
	conversation->kind = CONVERSATION_UNSIGNED_OUT;
	conversation->title =
		MESSAGE(voice->arena, "conversation.unsigned-out", ARG_SEATS("seats", seats));
	if (!audience_is_empty(conversation->readers.audience))
		conversation->who_reads =
			MESSAGE(voice->arena, "readers.unsigned-letter", ARG_SEATS("seats", seats));
}

static void describe_unsigned_in(const struct voice *voice, struct conversation *conversation,
				 audience_t seats)
{
	conversation->kind = CONVERSATION_UNSIGNED_IN;
	conversation->title =
		MESSAGE(voice->arena, "conversation.unsigned-in", ARG_SEATS("seats", seats));
	close_for(voice, conversation, "unsigned.no-reply", AUDIENCE_NONE);
}

/* Whether a seat can write to an anonymous one must not tell which is theirs. */
static audience_t seats_master_may_have(const struct table *table, const struct member *master)
{
	return table_is_anonymous(table) ? audience_up_to(table->row.seats)
					 : AUDIENCE_OF(master_own_seat(table, master));
}

/* A game master who plays must hear no more than their seat may, and say no more either. */
static void describe_notes(const struct voice *voice, struct conversation *conversation,
			   seat_t seat)
{
	const struct member *playing = table_playing_master(voice->table);
	audience_t readers = audience_without(audience_with(AUDIENCE_MASTERS, seat), VIEWER_PUBLIC);
	const struct message *why_not = press_forbids_master(voice->table, PRESS_PRIVATE);

	conversation->kind = CONVERSATION_NOTES;
	if (voice->member->role == ROLE_MASTER) {
		conversation->title =
			MESSAGE(voice->arena, seat ? "conversation.notes-of" : "conversation.lobby",
				ARG_SEAT("seats", seat));
		if (why_not)
			conversation->who_reads = why_not;
		else if (!seat || !can_reach(voice, AUDIENCE_OF(seat)))
			close_for(voice, conversation,
				  seat ? "refusal.out-of-earshot" : "readers.lobby-notes",
				  AUDIENCE_OF(seat));
		else
			open_to(voice, conversation, readers);
		return;
	}
	conversation->title = MESSAGE(voice->arena, "conversation.master");
	if (why_not)
		conversation->who_reads = why_not;
	else if (audience_is_empty(voice->reach) ||
		 (playing && !can_reach(voice, seats_master_may_have(voice->table, playing))))
		close_for(voice, conversation, "refusal.master-plays", AUDIENCE_NONE);
	else
		open_to(voice, conversation, readers);
}

static void describe_channel(const struct voice *voice, struct conversation *conversation,
			     const struct message *label)
{
	const struct talk_channel *channel = channel_named(voice, conversation->name);

	conversation->kind = CONVERSATION_CHANNEL;
	conversation->label = channel ? channel->label : label;
	conversation->title = MESSAGE(
		voice->arena, conversation->label ? "conversation.channel" : "conversation.team",
		ARG_MESSAGE("channel", conversation->label));
	if (channel && channel->why_closed)
		conversation->who_reads = channel->why_closed;
	else if (channel)
		open_to(voice, conversation,
			voice->own ? audience_with(channel->audience, voice->own)
				   : channel->audience);
	else
		close_for(voice, conversation, "readers.channel-closed", AUDIENCE_NONE);
}

/* Fails for what is no conversation of theirs, unless they have `heard` it, which may be NULL. */
static bool describe(const struct voice *voice, const char *name,
		     const struct conversation_row *heard, struct conversation *conversation)
{
	audience_t seats = conversation_seats(voice->table, name);
	seat_t first = audience_first_seat(seats);

	*conversation = (struct conversation){.name = name};
	if (text_equal(name, TABLE_CONVERSATION)) {
		describe_table(voice, conversation);
		return true;
	}
	if (text_equal(name, NEWSPAPER_CONVERSATION)) {
		describe_newspaper(voice, conversation);
		return heard || has_newspaper(voice->table);
	}
	if (first && text_equal(name, conversation_private_name(voice->arena, seats))) {
		describe_private(voice, conversation, seats);
		return heard || audience_has(seats, voice->own);
	}
	if (first && text_equal(name, conversation_unsigned_name(voice->arena, seats, true))) {
		describe_unsigned_out(voice, conversation, seats);
		return heard || voice->own;
	}
	if (first && text_equal(name, conversation_unsigned_name(voice->arena, seats, false))) {
		describe_unsigned_in(voice, conversation, seats);
		return heard;
	}
	if (text_equal(name, conversation_notes_name(voice->arena, first))) {
		describe_notes(voice, conversation, first);
		return voice->member->role == ROLE_MASTER ||
		       (voice->member->role == ROLE_PLAYER && first == voice->own);
	}
	describe_channel(voice, conversation, heard ? heard->label : NULL);
	return heard || channel_named(voice, name);
}

static struct conversation_rows heard_by(const struct voice *voice)
{
	return conversations_heard(voice->table->transaction->db, voice->table->row.id,
				   table_hearing(voice->table, voice->member));
}

static const struct conversation_row *row_named(struct conversation_rows rows, const char *name)
{
	FOR_EACH (row, rows)
		if (text_equal(row->name, name))
			return row;
	return NULL;
}

bool conversation_find(const struct table *table, const struct member *member, const char *name,
		       struct conversation *found)
{
	struct voice voice = voice_of(table, member);

	return describe(&voice, name, NULL, found) ||
	       describe(&voice, name, row_named(heard_by(&voice), name), found);
}

static void add_conversation(const struct voice *voice, struct conversations *all, const char *name,
			     const struct conversation_row *heard)
{
	struct conversation conversation;

	if (!describe(voice, name, heard, &conversation))
		return;
	conversation.post_count = heard ? heard->post_count : 0;
	conversation.last_post = heard ? heard->last_post : 0;
	PUSH(voice->arena, *all, conversation);
}

struct conversations conversations_of(const struct table *table, const struct member *member)
{
	struct voice voice = voice_of(table, member);
	struct conversation_rows heard = heard_by(&voice);
	struct conversations all = {0};
	struct strings standing = {0};

	PUSH(voice.arena, standing, TABLE_CONVERSATION);
	PUSH(voice.arena, standing, NEWSPAPER_CONVERSATION);
	FOR_EACH (channel, voice.channels)
		PUSH(voice.arena, standing, channel->name);
	if (member->role == ROLE_PLAYER)
		PUSH(voice.arena, standing, conversation_notes_name(voice.arena, member->seat));
	FOR_EACH (name, standing)
		add_conversation(&voice, &all, *name, row_named(heard, *name));
	FOR_EACH (row, heard)
		if (!strings_contain(standing, row->name))
			add_conversation(&voice, &all, row->name, row);
	return all;
}

int64_t conversation_route(const struct table *table, const struct member *member,
			   const struct conversation *conversation)
{
	struct db *db = table->transaction->db;
	struct reply_route route = {table->row.phase_id, conversation->name, conversation->readers};
	int64_t number = reply_route_find(db, member->id, &route);

	return number ? number : reply_route_add(db, member->id, &route);
}
