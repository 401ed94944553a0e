#include "web/pages/ranking_form.h"

#include "proof/seating.h"
#include "table/entry/preferences.h"
#include "web/http/layout.h"

static const char *field_name(struct arena *arena, size_t place)
{
	return text_format(arena, "rank%zu", place);
}

json_t *ranking_form_values(const struct exchange *exchange, bool was_sent)
{
	struct arena *arena = exchange->arena;

	if (exchange->member->role != ROLE_PLAYER || preferences_closed(exchange->table))
		return NULL;

	struct strings names = table_seat_names(exchange->table);
	struct ranking stored = ranking_read(arena, exchange->member->ranking);
	json_t *values = json_in(arena, json_object());

	for (size_t place = 1; place <= names.count; place++) {
		json_t *field = put_item(values, "places");
		const char *picked = was_sent ? exchange_field(exchange, field_name(arena, place))
				     : place <= stored.count
					     ? text_format(arena, "%d", stored.items[place - 1])
					     : "";

		put_text(field, "name", field_name(arena, place));
		put_words(arena, field, "label",
			  MESSAGE(arena, "web.prefer.place", ARG_NUMBER("number", place)));
		put_option(field, "", NOTHING_PICKED, picked);
		FOR_EACH (name, names)
			put_option(field, text_format(arena, "%td", name - names.items + 1),
				   message_words(arena, MESSAGE(arena, *name), NULL), picked);
	}
	return values;
}

const char *ranking_form_read(const struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	int64_t count = (int64_t)table_seat_names(exchange->table).count, seat;
	struct ranking ranking = {0};

	for (int64_t place = 1; place <= count; place++)
		if (text_number(exchange_field(exchange, field_name(arena, place)), 1, count,
				&seat))
			PUSH(arena, ranking, (seat_t)seat);
	return text_format(arena, "prefer %s",
			   ranking.count ? ranking_write(arena, ranking) : "none");
}
