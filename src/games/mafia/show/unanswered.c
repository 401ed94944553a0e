/* The free-text actions that the moderator has yet to answer. */
#include "games/mafia/view.h"

static const char *seat_and_ability(struct arena *arena, const struct message *action)
{
	return message_write(arena,
			     MESSAGE(arena, "mafia.event.action", *message_argument(action, "seat"),
				     *message_argument(action, "ability")));
}

struct messages mf_unanswered(struct arena *arena, struct messages news)
{
	struct messages open = {0};
	struct strings overtaken = {0};
	audience_t answered = {0};

	for (size_t i = news.count; i--;) {
		const struct message *event = news.items[i];
		bool is_action = text_equal(event->id, "mafia.event.action");

		if (text_equal(event->id, "mafia.event.answer"))
			answered = audience_union(answered,
						  argument_seats(message_argument(event, "seat")));
		if (!is_action && !text_equal(event->id, "mafia.event.action-dropped"))
			continue;

		const char *use = seat_and_ability(arena, event);

		if (strings_contain(overtaken, use))
			continue;
		PUSH(arena, overtaken, use);
		if (is_action &&
		    !audience_meets(answered, argument_seats(message_argument(event, "seat"))))
			PUSH(arena, open, event);
	}
	return open;
}
