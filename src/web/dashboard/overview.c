#include "web/dashboard/overview.h"

#include "web/dashboard/control_form.h"
#include "web/dashboard/desk.h"
#include "web/dashboard/game_orders.h"
#include "web/dashboard/roster.h"
#include "web/dashboard/timeline.h"

#define LATEST_SHOWN 6

static void put_settings(json_t *values, const struct facts *settings)
{
	FOR_EACH (setting, *settings) {
		json_t *item = put_item(values, "settings");

		put_text(item, "name", setting->key);
		put_text(item, "value", setting->value);
	}
}

static void put_documents(const struct exchange *exchange, json_t *values)
{
	const struct table *table = exchange->table;
	const struct option_spec *spec = options_find_document(table->game->options);
	const char *value = spec ? facts_get(&table->setup.options, spec->name) : NULL;

	if (value && (!table_is_blind(table, exchange->member) ||
		      option_is_shipped(exchange->arena, spec, value)))
		put_text(values, "option_text", option_document(exchange->arena, spec, value));
}

/* All that changes by itself. The stamp is a hash of it, and so tells nothing more. */
static json_t *live_values(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	json_t *values = desk_values(exchange, "");
	struct facts options = options_public(exchange->arena, &table->setup.options);
	struct moments latest =
		timeline_load(exchange, (struct log_window){table->row.id, .count = LATEST_SHOWN});

	roster_put_needs(values, table, exchange->member);
	roster_put_seats(values, table, exchange->member);
	FOR_EACH (moment, latest)
		timeline_put_moment(exchange, values, moment);
	put_settings(values, &options);
	put_settings(values, &table->settings);
	put_text(values, "stamp", stamp_of(exchange->arena, json_write(exchange->arena, values)));
	return values;
}

json_t *overview_values(const struct exchange *exchange, const json_t *draft)
{
	json_t *values = live_values(exchange);

	game_orders_put(exchange, values, draft);
	control_forms_put(exchange, values, draft);
	put_documents(exchange, values);
	put_text(values, "typed", json_text_at(draft, "typed"));
	return values;
}

struct response show_overview(struct exchange *exchange)
{
	return respond_page(exchange, MHD_HTTP_OK, OVERVIEW_TEMPLATE,
			    overview_values(exchange, NULL));
}

struct response show_overview_stamp(struct exchange *exchange)
{
	return respond_text(json_text_at(live_values(exchange), "stamp"));
}
