#include "games/api/view.h"

#include <string.h>

struct phase_info view_phase_info(const struct game_views *views, const struct game_view *view,
				  int seats)
{
	struct phase_info phase_info = {0};

	if (views->phase_info)
		return views->phase_info(view);
	FOR_EACH_SEAT (seat, seats)
		audience_add(&phase_info.awaited, seat);
	return phase_info;
}

struct strings view_sheet(struct arena *arena, const struct game_views *views,
			  const struct game_view *view)
{
	return views->sheet ? views->sheet(arena, view) : (struct strings){0};
}

struct pictures view_pictures(struct arena *arena, const struct game_views *views,
			      const struct game_view *view, enum depth depth)
{
	return views->draw ? views->draw(arena, view, depth) : (struct pictures){0};
}

struct sections view_vote_counts(struct arena *arena, const struct game_views *views,
				 const struct game_view *view)
{
	return views->vote_counts ? views->vote_counts(arena, view) : (struct sections){0};
}

struct talk_channels view_talk_channels(struct arena *arena, const struct game_views *views,
					const struct game_view *view)
{
	struct talk_channels talk_channels = {.open = {.audience = AUDIENCE_ALL}};
	audience_t team = views->team ? views->team(view) : AUDIENCE_NONE;

	if (!audience_is_empty(team))
		PUSH(arena, talk_channels.channels, (struct talk_channel){.audience = team});
	return views->talk_channels ? views->talk_channels(arena, view) : talk_channels;
}

struct strings view_names(struct arena *arena, const struct game_views *views,
			  const struct game_view *view)
{
	return views->names ? views->names(arena, view) : (struct strings){0};
}

struct strings view_nicks(struct arena *arena, const struct game_views *views,
			  const struct game_view *view, struct strings nicks)
{
	struct strings names = view_names(arena, views, view), usable = {0};

	FOR_EACH (nick, nicks)
		if (views->names_seats)
			PUSH(arena, usable,
			     strings_contain(names, text_lower(arena, *nick)) ? "" : *nick);
	return usable;
}

audience_t view_order_audience(struct arena *arena, const struct game_views *views,
			       const struct game_view *view, const char *order)
{
	return views->order_audience ? views->order_audience(arena, view, order) : AUDIENCE_NONE;
}

const char *view_mark_seats(struct arena *arena, const struct game_views *views,
			    const struct game_view *view, struct strings nicks, const char *orders)
{
	struct strings names = view_names(arena, views, view);
	struct buffer marked = {arena};
	const struct order_word *verb = NULL;
	const char *at = orders;
	int64_t seat;

	if (views->forms)
		return nicks.count ? order_forms_mark_seats(arena, views->forms, orders) : orders;
	/* What follows a colon is a player's own text. */
	for (size_t place = 0; *at && *at != ':'; place++) {
		const char *word = text_slice(arena, at, strcspn(at, " ;:"));
		size_t length = strlen(word) + strspn(at + strlen(word), " ;");

		verb = place ? verb : order_word_find(views, word);
		/* A ballot's answer may be a number, or the same as a nickname. */
		if (verb &&
		    (verb->seats == ALL_ARE_SEATS ||
		     (verb->seats == FIRST_IS_SEAT && place == 1)) &&
		    text_number(word, 1, nicks.count, &seat) && !strings_contain(names, word) &&
		    !strings_contain(names, text_lower(arena, nicks.items[seat - 1])))
			buffer_add(&marked, "@");
		buffer_add_bytes(&marked, at, length);
		place = memchr(at, ';', length) ? SIZE_MAX : place;
		at += length;
	}
	buffer_add(&marked, at);
	return buffer_text(&marked);
}

const struct order_word *order_word_find(const struct game_views *views, const char *word)
{
	for (const struct order_word *known = views->order_words; known->word; known++)
		if (text_equal(known->word, word))
			return known;
	return NULL;
}
