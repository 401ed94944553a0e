#include "table/voices.h"

/* The seat's notice is also our only note of the change, since a phase keeps no other history. */
static const char *const notices[] = {
	[VOICE_REGAINED] = "event.voice-regained",
	[VOICE_NEW_CHANNEL] = "event.new-channel",
};

struct voice voice_of_seat(const struct table *table, seat_t seat)
{
	return view_voice(table->arena, table->game->views, table_view(table, seat));
}

struct voices voices_at(const struct table *table)
{
	struct voices voices = {0};

	FOR_EACH_SEAT (seat, table->row.seats)
		voices.of_seat[seat] = voice_of_seat(table, seat);
	return voices;
}

static bool has_channel(struct voice voice, const char *name)
{
	FOR_EACH (channel, voice.channels)
		if (text_equal(channel->name, name))
			return true;
	return false;
}

/* A seat that had no channel has written for none. */
static bool has_new_channel(struct voice before, struct voice after)
{
	FOR_EACH (channel, after.channels)
		if (before.channels.count && !has_channel(before, channel->name))
			return true;
	return false;
}

void voices_announce_changes(struct table *table, const struct voices *before)
{
	if (table->game->rules->is_over(table->state))
		return;
	FOR_EACH_SEAT (seat, table->row.seats) {
		struct voice was = before->of_seat[seat], is = voice_of_seat(table, seat);

		if (is.open.audience & ~was.open.audience & AUDIENCE_ALL)
			table_announce(table, AUDIENCE_OF(seat),
				       MESSAGE(table->arena, notices[VOICE_REGAINED],
					       ARG_SEAT("seat", seat)));
		if (has_new_channel(was, is))
			table_announce(table, AUDIENCE_OF(seat),
				       MESSAGE(table->arena, notices[VOICE_NEW_CHANNEL],
					       ARG_SEAT("seat", seat)));
	}
}

bool voice_may_have_changed(const struct table *table, seat_t seat, enum voice_change change,
			    int64_t phase_id)
{
	if (!table->game->views->voice)
		return false;

	struct messages heard =
		events_since_phase(table->visit->db, table->row.id, phase_id, viewer_hearing(seat));

	/* A restore forgets who has died since the backup, so it may have revived anyone. */
	FOR_EACH (event, heard)
		if (text_equal((*event)->id, notices[change]) ||
		    (change == VOICE_REGAINED && text_equal((*event)->id, "event.restored")))
			return true;
	return false;
}
