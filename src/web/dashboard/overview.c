#include "web/dashboard/overview.h"

#include "web/dashboard/control_form.h"
#include "web/dashboard/desk.h"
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

/* All that changes by itself. The stamp is a hash of it, and so tells nothing more. */
static json_t *live_values(const struct exchange *exchange)
{
	const struct table *table = exchange->table;
	json_t *values = desk_values(exchange, "");
	struct moments latest =
		timeline_load(exchange, (struct log_window){table->row.id, .count = LATEST_SHOWN});

	roster_put_needs(values, table, exchange->member);
	roster_put_seats(values, table, exchange->member);
	FOR_EACH (moment, latest)
		timeline_put_moment(exchange, values, moment);

	struct facts options = options_public(exchange->arena, &table->setup.options);

	put_settings(values, &options);
	put_settings(values, &table->settings);
	put_text(values, "stamp", stamp_of(exchange->arena, json_write(exchange->arena, values)));
	return values;
}

json_t *overview_values(const struct exchange *exchange, const json_t *draft)
{
	json_t *values = live_values(exchange);

	control_forms_put(exchange, values, draft);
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
