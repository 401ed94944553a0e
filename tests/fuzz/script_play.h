/* Calls each function of a script that may be hostile. It may fail, but must then change nothing.
 */
#ifndef TURNPOST_TESTS_FUZZ_SCRIPT_PLAY_H
#define TURNPOST_TESTS_FUZZ_SCRIPT_PLAY_H

#include "games/api/failure.h"
#include "games/lua/scripts.h"
#include "i18n/format.h"
#include "render/picture/svg.h"
#include "started.h"

static inline bool has_failed(struct arena *arena)
{
	struct game_failure failure;

	return game_failure_take(arena, &failure) &&
	       *message_words(arena, game_failure_words(arena, failure), NULL);
}

static inline void check_words(struct arena *arena, const struct message *message)
{
	const char *words = message_words(arena, message, NULL);

	REQUIRE(g_utf8_validate(words, -1, NULL));
	if (message)
		REQUIRE(text_equal(
			words,
			message_words(arena,
				      message_from_store(arena, message_write(arena, message)),
				      NULL)));
}

static inline void check_view(struct arena *arena, const struct game_views *views,
			      const struct game_setup *setup, viewer_t viewer,
			      const struct game_view *view)
{
	struct facts facts = views->facts(arena, view);
	struct briefing briefing = views->describe(arena, view, DEPTH_RECENT);
	struct pictures pictures = view_pictures(arena, views, view, DEPTH_RECENT);
	struct menus menus = views->menus(arena, view);
	struct strings clicks = {0};
	struct draft draft;

	REQUIRE(views->read(arena, setup, viewer, &facts));
	REQUIRE(briefing.title && briefing.task);
	check_words(arena, briefing.title);
	FOR_EACH (secret, briefing.secrets)
		check_words(arena, *secret);
	FOR_EACH (section, briefing.position)
		FOR_EACH (row, section->rows)
			check_words(arena, row->value);
	FOR_EACH (picture, pictures)
		REQUIRE(*svg_document(arena, *picture, NULL));
	FOR_EACH (menu, menus)
		check_words(arena, menu->choices.items[0].label);
	view_talk_channels(arena, views, view);
	while (clicks.count < 3 && views->follow_clicks &&
	       views->follow_clicks(arena, view, clicks, &draft) && draft.next.count)
		PUSH(arena, clicks, draft.next.items[0].name);
}

static inline const char *snapshot_of(struct arena *arena, const struct game *game,
				      const struct started *started)
{
	struct facts facts = game->rules->write(arena, started->state), again;
	const char *text = facts_write(arena, &facts);

	REQUIRE(!facts_read(arena, text, &again));
	REQUIRE(text_equal(facts_write(arena, &again), text));
	return text;
}

static inline void play_script(struct arena *arena, const struct game *game,
			       struct started *started)
{
	struct stream random = chance_stream(&started->chance, "fuzz");

	for (seat_t seat = 1; seat <= MIN(started->setup.seats, 2); seat++) {
		const struct game_view *view = game->rules->view(arena, started->state, seat);
		const char *before = snapshot_of(arena, game, started);

		check_view(arena, game->views, &started->setup, seat, view);
		if (send_orders(arena, game, started, seat,
				game->views->bot(arena, view, &random)) == ORDERS_REFUSED)
			REQUIRE(text_equal(snapshot_of(arena, game, started), before));
	}
	has_failed(arena);

	const char *before = snapshot_of(arena, game, started);

	pass_deadline(arena, game, started);

	const char *after = snapshot_of(arena, game, started);

	REQUIRE(!has_failed(arena) || text_equal(after, before));
}

#endif
