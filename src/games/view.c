#include "games/view.h"

struct pace view_pace(const struct game_views *views, const struct game_view *view, int seats)
{
	struct pace pace = {0};

	if (views->pace)
		return views->pace(view);
	FOR_EACH_SEAT (seat, seats)
		pace.awaited |= AUDIENCE_OF(seat);
	return pace;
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

struct voice view_voice(struct arena *arena, const struct game_views *views,
			const struct game_view *view)
{
	struct voice voice = {.open = {.audience = AUDIENCE_ALL}};
	audience_t team = views->team ? views->team(view) : 0;

	if (team)
		PUSH(arena, voice.channels, (struct earshot){.audience = team});
	return views->voice ? views->voice(arena, view) : voice;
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

const struct order_word *order_word_find(const struct game_views *views, const char *word)
{
	for (const struct order_word *known = views->order_words; known->word; known++)
		if (text_equal(known->word, word))
			return known;
	return NULL;
}
