/* Facts back into a view. They may have been typed by anyone. */
#include "games/lastjump/fact_values.h"

#define QUOTED_LENGTH 80

static bool take_key(struct words *key, enum key_shape shape, struct reading *reading)
{
	switch (shape) {
	case KEY_SEAT:
		return lj_take_seat(key, &reading->seat);
	case KEY_ROOM:
		return lj_take_place(key, ROOMS, &reading->room);
	case KEY_ROUTE:
		return lj_take_number(key, 1, MAX_ROUTES, &reading->number);
	case KEY_VOTE:
		return lj_take_vote(key, &reading->vote);
	case KEY_VOTE_SEAT:
		return lj_take_vote(key, &reading->vote) && lj_take_seat(key, &reading->seat);
	case KEY_ROOM_DAY:
		return lj_take_place(key, ROOMS, &reading->room) &&
		       lj_take_number(key, 1, MAX_TRACK, &reading->number);
	case KEY_PLAIN:
		break;
	}
	return true;
}

static const struct message *read_fact(struct arena *arena, struct lj_view *view,
				       const struct fact *fact)
{
	const struct settings *settings = &view->board.settings;
	struct words key = {text_words(arena, fact->key), .seats = settings->seats};
	struct words value = {text_words(arena, fact->value), .seats = settings->seats};
	struct reading reading = {arena, view, &view->board, .text = fact->value, .value = &value};
	const struct fact_kind *kind = lj_fact_kinds;

	while (kind->word && !lj_take_word(&key, kind->word))
		kind++;
	if (kind->word && take_key(&key, kind->shape, &reading) && !lj_next_word(&key) &&
	    kind->read(&reading) && !lj_next_word(&value))
		return NULL;

	struct argument quoted = ARG_TEXT("key", text_shorten(arena, fact->key, QUOTED_LENGTH));

	if (!kind->word)
		return MESSAGE(arena, "lastjump.fact.unknown", quoted);
	return MESSAGE(arena, "lastjump.fact.malformed", quoted,
		       ARG_TEXT("value", text_shorten(arena, fact->value, QUOTED_LENGTH)),
		       ARG_MESSAGE("form", MESSAGE(arena, kind->form, ARG_TEXT("word", kind->word),
						   ARG_NUMBER("days", settings->days))),
		       ARG_NUMBER("seats", settings->seats));
}

static const char *missing_key(struct arena *arena, const struct lj_view *view,
			       const struct facts *facts)
{
	for (const struct fact_kind *kind = lj_fact_kinds; kind->word; kind++) {
		bool by_seat = kind->shape == KEY_SEAT;

		if (kind->presence == WHEN_SO ||
		    (kind->presence == IN_THE_STATE && view->viewer != VIEWER_GM))
			continue;
		FOR_EACH_SEAT (seat, by_seat ? view->board.settings.seats : 1) {
			const char *key = by_seat ? text_format(arena, "%s %d", kind->word, seat)
						  : kind->word;

			if (!facts_get(facts, key))
				return key;
		}
	}
	return NULL;
}

const struct message *lj_view_read(struct arena *arena, const struct game_setup *setup,
				   viewer_t viewer, const struct facts *facts, struct lj_view *view)
{
	*view = (struct lj_view){viewer, lj_blank_board(setup)};

	const char *missing = missing_key(arena, view, facts);

	if (missing)
		return MESSAGE(arena, "lastjump.fact.missing", ARG_TEXT("key", missing));

	/* Bombs are counted from the day, so it is read first. */
	const struct message *wrong =
		read_fact(arena, view, &(struct fact){"day", facts_get(facts, "day")});

	for (size_t i = 0; !wrong && i < facts->count; i++)
		wrong = read_fact(arena, view, &facts->items[i]);
	return wrong;
}
