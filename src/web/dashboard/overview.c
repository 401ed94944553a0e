#include "web/dashboard/overview.h"

#include "games/api/builder.h"
#include "table/core/settings.h"
#include "web/dashboard/common.h"
#include "web/dashboard/control_form.h"
#include "web/dashboard/engine_card.h"
#include "web/dashboard/game_orders.h"
#include "web/dashboard/roster.h"
#include "web/dashboard/timeline.h"
#include "web/oversight/needs.h"
#include "web/setup/option_form.h"

#define LATEST_SHOWN 6

static void put_settings(struct arena *arena, json_t *values, const struct option_spec *specs,
			 const struct facts *settings)
{
	FOR_EACH (setting, *settings) {
		const struct option_spec *spec = options_find(specs, setting->key);

		if (spec && spec->kind == OPTION_FIXED)
			continue;

		json_t *item = put_item(values, "settings");

		put_text(item, "name", setting->key);
		put_text(item, "value", setting->value);
		put_text(item, "label", spec ? option_label(arena, spec) : setting->key);
		put_text(item, "words",
			 spec ? option_value_label(arena, spec, setting->value) : setting->value);
	}
}

static void put_documents(const struct exchange *exchange, json_t *values)
{
	const struct table *table = exchange->table;
	const struct option_spec *spec = options_find_document(table->game->options);
	const struct facts *options = &table->setup.options;
	const struct game_builder *builder = table->game->builder;
	const char *cast =
		builder ? options_secret_line(exchange->arena, options, builder->cast_option)
			: NULL;
	bool is_blind = table_is_blind(table, exchange->member);

	put_text(values, "cast", is_blind ? NULL : cast);
	/* A cast takes the place of the usual document. */
	if (!spec || (cast && option_is(options, spec->name, spec->fallback)))
		return;
	if (!is_blind || options_name_document(spec, options))
		put_text(values, "option_text", options_document(exchange->arena, spec, options));
}

static void put_section(const struct exchange *exchange, json_t *values, const char *list,
			const struct section *section)
{
	json_t *item = put_item(values, list);

	dashboard_put_words(exchange, item, "heading", section->heading);
	put_flag(item, "is_urgent", section->is_urgent);
	FOR_EACH (row, section->rows) {
		json_t *line = put_item(item, "rows");

		dashboard_put_words(exchange, line, "label", row->label);
		dashboard_put_words(exchange, line, "value", row->value);
	}
}

static void put_play(const struct exchange *exchange, json_t *values)
{
	const struct table *table = exchange->table;
	const struct game_view *view = dashboard_view(table, exchange->member);

	if (!view || table->row.awaits_review)
		return;

	const struct game_views *views = table->game->views;
	struct briefing briefing = views->describe(exchange->arena, view, DEPTH_RECENT);
	struct sections counts = view_vote_counts(exchange->arena, views, view);

	/* One that a game master has ended still says what silence would bring. */
	if (table->row.stage == STAGE_OVER)
		dashboard_put_words(exchange, values, "ending",
				    briefing.silence ? MESSAGE(exchange->arena, "event.finished")
						     : briefing.task);
	FOR_EACH (section, briefing.position)
		if (section->is_urgent)
			put_section(exchange, values, "reports", section);
	FOR_EACH (section, counts)
		if (table->row.stage == STAGE_RUNNING)
			put_section(exchange, values, "ballots", section);
}

static void put_unanswered(const struct exchange *exchange, json_t *values)
{
	struct messages actions = needs_unanswered(exchange->table, exchange->member);

	put_flag(values, "has_unanswered", actions.count);
	for (size_t i = actions.count; i--;)
		dashboard_put_lines(
			exchange, put_item(values, "unanswered"),
			dashboard_words(exchange->table, exchange->member, actions.items[i]));
}

static void put_controls(const struct exchange *exchange, json_t *values, const json_t *draft)
{
	json_object_del(values, "groups");
	if (!exchange->table->row.awaits_review)
		game_orders_put(exchange, values, draft);
	control_forms_put(exchange, values, draft);
}

/* All that changes by itself. The stamp is a hash of it, and so tells nothing more. */
static json_t *live_values(const struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const struct table *table = exchange->table;
	json_t *values = dashboard_values(exchange, "");
	struct facts options = options_public(exchange->arena, &table->setup.options);
	struct moments latest = timeline_load_latest(
		exchange, (struct log_window){table->row.id, .count = LATEST_SHOWN});

	needs_put(values, table, exchange->member);
	put_unanswered(exchange, values);
	put_play(exchange, values);
	engine_card_put(exchange, values,
			text_format(exchange->arena, "/games/%s/dashboard", table->row.name));
	roster_put_seats(values, table, exchange->member);
	roster_put_guests(values, table, exchange->member);
	FOR_EACH (moment, latest)
		timeline_put_moment(exchange, values, moment);
	put_settings(arena, values, table->game->options, &options);
	put_settings(arena, values, table_options, &table->settings);
	put_controls(exchange, values, NULL);
	put_text(values, "stamp", stamp_of(arena, json_write(arena, values)));
	return values;
}

json_t *overview_values(const struct exchange *exchange, const json_t *draft)
{
	json_t *values = live_values(exchange);

	if (draft)
		put_controls(exchange, values, draft);
	put_documents(exchange, values);
	put_text(values, "typed", json_text_at(draft, "typed"));
	put_flag(values, "has_controls", true);
	return values;
}

bool overview_refills_control(const json_t *values)
{
	size_t group_index, index;
	json_t *group, *control;

	json_array_foreach (json_object_get(values, "groups"), group_index, group)
		json_array_foreach (json_object_get(group, "controls"), index, control)
			if (json_flag_at(control, "is_refilled"))
				return true;
	return false;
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
